import type { Facts } from "./task.ts";

const squeezed = (text: string): string => text.replace(/(\\[nrt]|[\s\\])+/g, " ").trim();

/** A number must stand alone, so that 12 is not found in 3120. */
function shows(text: string, value: unknown): boolean {
  if (Array.isArray(value)) return value.every((item) => shows(text, item));
  if (value === null || value === undefined) throw new Error("A task needs a fact that the API does not have.");
  if (typeof value !== "number") return text.includes(squeezed(String(value)));
  return new RegExp(`(?<![\\w.-])${String(value).replace(".", "\\.")}(?![\\w-]|\\.\\d)`).test(text);
}

/** The pieces of a result in which one item's facts must stand together: in a table, its row and the `all:` line. */
function piecesOf(result: string, isList: boolean): string[] {
  if (!isList || !/^ *-(\|-)*$/m.test(result)) return [squeezed(result)];
  const [shared = ""] = result.match(/^ *all: .*/m) ?? [];
  return result.split("\n").map((line) => squeezed(`${line} ${shared}`));
}

/** The fields that results fail to show, and whether some item is absent although others are complete. */
export function missingFacts(facts: Facts, results: string[]): { fields: string[]; rows: boolean } {
  const pieces = results.flatMap((result) => piecesOf(result, facts.length > 1));
  const gaps = facts.map(
    (item) =>
      pieces
        .map((piece) => Object.keys(item).filter((field) => !shows(piece, item[field])))
        .sort((a, b) => a.length - b.length)[0],
  );
  // An item's first fact names it.
  const isAbsent = (gap: string[]): boolean => gap.includes(Object.keys(facts[0])[0]);
  const rows = gaps[0].length === 0 && gaps.some(isAbsent);
  const telling = rows ? gaps : gaps.filter((gap, at) => at === 0 || !isAbsent(gap));
  return { fields: [...new Set(telling.flat())], rows };
}
