import { distance } from "fastest-levenshtein";

const plain = (name: string): string => name.toLowerCase().replace(/[_\s-]/g, "");

/** The candidate that `name` is most likely a slip for, if any is near enough. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = plain(name.slice(0, 200));
  let best: string | undefined;
  let least = Math.max(2, wanted.length * 0.4);
  for (const candidate of candidates) {
    const gap = distance(wanted, plain(candidate));
    if (gap < least) [best, least] = [candidate, gap];
  }
  return best;
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const best = nearest(name, candidates);
  return best === undefined ? "" : ` Did you mean ${best}?`;
}
