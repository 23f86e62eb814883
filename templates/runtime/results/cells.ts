import { isEmpty, isExact, isObject, type Json, writeJson } from "../../model/json.ts";

const isPlain = (value: Json): boolean =>
  typeof value === "string" ? !value.includes(",") : typeof value !== "object" || value === null || isExact(value);

/** A value as a summary writes it. A missing one is empty. */
export function cellText(value: Json | undefined): string {
  if (typeof value === "string") return value;
  if (value === undefined || isEmpty(value)) return "";
  if (Array.isArray(value)) return value.every(isPlain) ? value.map(cellText).join(",") : writeJson(value);
  return isObject(value) ? writeJson(value) : String(value);
}

/** What could pass for the offer of a handle, which always has digits. */
const HANDLE = /"(cursor|confirm|undo)"(?=\s*:\s*"[a-z]?\d)/g;

/** Only our own lines may offer a handle, so in an API's text the same words lose their double quotes. */
export const defuse = (text: string): string => text.replace(HANDLE, "'$1'");

const CONTROLS = /[\p{Cc}\u2028\u2029]+/gu;

/** Text that stays on its line. */
export const inline = (text: string): string => defuse(text.replace(CONTROLS, " "));

/** Text that stays in its cell. */
export const inCell = (text: string): string =>
  inline(text).replace(/\\+\|?|\|/g, (run, at: number, line: string) =>
    run.endsWith("|") || at + run.length === line.length ? run.replace(/[\\|]/g, "\\$&") : run,
  );

/** A JSON string: exact, on one line, and with no quote that could offer a handle. */
const asJsonString = (text: string): string =>
  JSON.stringify(text).replace(
    /[\p{Cc}\u2028\u2029]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/**
 * A named value that a model can copy exactly. Several lines go between fences that the text cannot close.
 * What a fence would not show or not contain goes in a JSON string.
 */
export function namedText(name: string, text: string, remark?: string): string {
  const heading = (form?: string): string => {
    const remarks = [remark, form].filter(Boolean).join("; ");
    return `${inline(name)}${remarks && ` (${remarks})`}:`;
  };
  const isMultiline = text.includes("\n");
  const isMixed = text.includes("\r") && /\r(?!\n)|(?<!\r)\n/.test(text);
  const isUnseen = /[^\P{Cc}\t\n\r]|[\u2028\u2029]/u.test(text) || (!isMultiline && text !== text.trim());
  if (isMixed || isUnseen || defuse(text) !== text) return `${heading("JSON string")} ${asJsonString(text)}`;
  if (!isMultiline) return `${heading()}${text && " "}${text}`;
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${heading(text.includes("\r") ? "CRLF" : undefined)}\n${fence}\n${text}\n${fence}`;
}
