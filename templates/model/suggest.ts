import { distance } from "fastest-levenshtein";
import { bareName } from "./words.ts";

const letters = (name: string): string => [...name].sort().join("");

/** The candidate that `name` is most likely a slip for, if any is near enough. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = bareName(name.slice(0, 200));
  let best: string | undefined;
  let least = Math.max(2, wanted.length * 0.4);
  for (const candidate of candidates) {
    // Two swapped letters are one slip, and not two.
    const edits = distance(wanted, bareName(candidate));
    const gap = edits === 2 && letters(wanted) === letters(bareName(candidate)) ? 1 : edits;
    if (gap < least) [best, least] = [candidate, gap];
  }
  return best;
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const best = nearest(name, candidates);
  return best === undefined ? "" : ` Did you mean ${best}?`;
}
