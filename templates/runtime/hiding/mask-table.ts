import type { JsonObject } from "../../model/json.ts";
import { MARK } from "../http/secrets.ts";
import { mask } from "./mask.ts";
import type { Rules } from "./rules.ts";

const SEPARATORS = [",", "\t", ";", "|"];
/** A title or a comment may stand above the header. */
const ROWS_TO_HEADER = 5;

/** A cell as it is written, and the separator or line break after it. */
type Cell = [text: string, end: string];

function rowsOf(text: string, separator: string): Cell[][] {
  const cell = new RegExp(`((?: *"[^"]*(?:""[^"]*)*")?[^${separator}\\r\\n]*)([${separator}]|\\r\\n?|\\n|$)`, "g");
  const rows: Cell[][] = [[]];
  for (const [, written = "", end = ""] of text.matchAll(cell)) {
    rows.at(-1)?.push([written, end]);
    if (end === "") break;
    if (end !== separator) rows.push([]);
  }
  return rows;
}

const contentOf = ([text]: Cell): string => text.trim().replace(/^"(.*)"$/s, "$1");

/** The separator, and the place of the header: the first row that has several cells or names a hidden field. */
function layoutOf(text: string, rules: Rules, isDeclared: boolean): { separator: string; top: number } | undefined {
  const isHeader = ([name = "", ...others]: string[]): boolean =>
    !/^(?:sep=|# )/.test(name) && (others.length > 0 || (/^[\w.-]+$/.test(name) && !!rules(name, name)));
  const layouts = SEPARATORS.flatMap((separator) => {
    const rows = rowsOf(text.slice(0, 20_000), separator).slice(0, ROWS_TO_HEADER);
    const top = rows.findIndex((row) => isHeader(row.map(contentOf)));
    const names = rows[top]?.map(contentOf) ?? [];
    const isEven = top === 0 && names.length > 1 && names.length === rows[1]?.length;
    const isTable = isDeclared ? top >= 0 : isEven && names.every((name) => !/[:=({[]/.test(name));
    return isTable ? [{ separator, top, width: names.length }] : [];
  });
  return layouts.sort((a, b) => a.top - b.top || b.width - a.width)[0];
}

/** Masks the columns of CSV, TSV and the like by their header. Undeclared text is a table if it begins like one. */
export function maskTable(text: string, rules: Rules, isDeclared: boolean): string {
  const { separator, top = 0 } = layoutOf(text, rules, isDeclared) ?? {};
  if (!separator) return text;
  const rows = rowsOf(text, separator);
  const names = (rows[top] ?? []).map(contentOf);
  const records = rows.slice(top + 1);
  for (const row of records) {
    const given = row.slice(0, names.length).map((cell, at) => [names[at], contentOf(cell) || null]);
    // Of two columns with one name, a filled cell decides.
    const record: JsonObject = Object.fromEntries(given.toSorted((a, b) => Number(!!a[1]) - Number(!!b[1])));
    const masked = mask(record, { rules }) as JsonObject;
    if (masked === record) continue;
    for (const [at, cell] of row.entries()) {
      const name = names[at];
      if (name !== undefined && masked[name] !== record[name]) cell[0] = MARK;
    }
  }
  return rows.flat(2).join("");
}
