import { isExact, isObject, type Json, writeJson } from "../../model/json.ts";

export const isEmpty = (value: Json | undefined): boolean =>
  value === undefined ||
  value === null ||
  value === "" ||
  (Array.isArray(value) ? value.every(isEmpty) : isObject(value) && Object.keys(value).length === 0);

const isPlain = (value: Json): boolean =>
  typeof value === "string" ? !value.includes(",") : typeof value !== "object" || value === null || isExact(value);

/** A value as a summary writes it. A missing one is empty. */
export function cellText(value: Json | undefined): string {
  if (typeof value === "string") return value;
  if (value === undefined || isEmpty(value)) return "";
  if (Array.isArray(value)) return value.every(isPlain) ? value.map(cellText).join(",") : writeJson(value);
  return isObject(value) ? writeJson(value) : String(value);
}

/** Only our own lines may offer a handle, so in an API's text the same words lose their double quotes. */
export const defuse = (text: string): string => text.replace(/"(cursor|confirm|undo)"(?=\s*:)/g, "'$1'");

const BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
const CONTROLS = /[\p{Cc}\u2028\u2029]+/gu;

/** Text that stays on its line. */
export const inline = (text: string): string => defuse(text.replace(CONTROLS, " "));

/** Text that stays in its cell. */
export const inCell = (text: string): string =>
  inline(text).replace(/\\+\|?|\|/g, (run, at: number, line: string) =>
    run.endsWith("|") || at + run.length === line.length ? run.replace(/[\\|]/g, "\\$&") : run,
  );

/** Text that stays under its key: every later line is indented. */
export const indented = (text: string): string =>
  defuse(text)
    .split(BREAK)
    .map((line, at) => (at > 0 && line ? " " : "") + line.replace(/[^\P{Cc}\t]/gu, " "))
    .join("\n");
