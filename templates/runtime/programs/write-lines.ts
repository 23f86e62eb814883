import type { Write } from "./journal.ts";

/** Fewer like lines than this read better in full. */
const LEAST_TO_JOIN = 3;
const PIECES = /([^\p{L}\p{N}_.%-]+)/u;

/** Lines that differ in one word only become one, as in `DELETE /notes/{3, 5, 8}`. Nothing is left out. */
export function joinAlike(lines: string[]): string[] {
  const pieces = lines.map((line) => line.split(PIECES));
  const joined: string[] = [];
  for (let from = 0; from < lines.length; ) {
    const first = pieces[from] as string[];
    const at = first.findIndex((piece, place) => piece !== pieces[from + 1]?.[place]);
    const isAlike = (other?: string[]): boolean =>
      at % 2 === 0 &&
      other?.length === first.length &&
      other.every((piece, place) => place === at || piece === first[place]);
    let to = from + 1;
    while (isAlike(pieces[to])) to++;
    if (to - from < LEAST_TO_JOIN) joined.push(lines[from++] as string);
    else {
      const words = pieces.slice(from, to).map((other) => other[at]);
      joined.push(first.with(at, `{${words.join(", ")}}`).join(""));
      from = to;
    }
  }
  return joined;
}

/** `3 issue.update, 1 label.delete` */
export function countByAction(writes: { action: string }[]): string {
  const counts = new Map<string, number>();
  for (const { action } of writes) counts.set(action, (counts.get(action) ?? 0) + 1);
  return [...counts].map(([action, count]) => `${count} ${action}`).join(", ");
}

const HEADINGS: Record<Write["outcome"], string> = {
  done: "Sent",
  partly: "Took effect in part",
  unknown: "May have gone through",
  failed: "Failed",
  skipped: "Nothing to do",
};

/** What became of a program's writes. When it `stopped` early, those that went through are named one by one. */
export function writeLines(writes: Write[], stopped: boolean): string[] {
  return Object.entries(HEADINGS).flatMap(([outcome, heading]) => {
    const some = writes.filter((write) => write.outcome === outcome);
    if (some.length === 0 || (stopped && outcome === "failed" && some.length === 1)) return [];
    if (outcome === "skipped" || (outcome === "done" && !stopped)) return `${heading}: ${countByAction(some)}.`;
    const lines = some.toSorted((a, b) => a.action.localeCompare(b.action)).map(({ line }) => line);
    return [`${heading}:`, ...joinAlike(lines)];
  });
}
