import { memoised } from "./memo.ts";

function split(text: string): string[] {
  const spaced = text.replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu}{2})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Names recur, and longer texts seldom do. */
const LONGEST_NAME = 80;
const splitName = memoised(split);

/** The lower-case words of an identifier or a sentence: `getHTTPStatus` gives get, http, status; `OAuth` is one word. */
export const wordsOf = (text: string): string[] => (text.length > LONGEST_NAME ? split(text) : [...splitName(text)]);

/** One spelling for every way to write a name: `createdAt` and `Created-At` both give `created_at`. */
export const plainName = memoised((name) => wordsOf(name).join("_"));

/** The plain name run together, for names whose words may not be parted: `pagesize` is `page_size`. */
export const bareName = memoised((name) => wordsOf(name).join(""));

/** Letters, digits and underscores only, as tool names and environment variables need. */
export const snakeCase = (text: string): string =>
  wordsOf(
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[^ -~]/g, " "),
  ).join("_");

/** One line of at most `length` characters, cut between words. */
export function clip(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= length) return line;
  const space = line.lastIndexOf(" ", length - 1);
  return `${line.slice(0, space > length / 2 ? space : length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Orders by code unit, so that no locale changes the outcome. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
