import { memoised } from "../../../templates/model/memo.ts";
import { nounKey } from "../../../templates/model/nouns.ts";
import { snakeCase } from "../../../templates/model/words.ts";

// Spellings whose capitals are not the starts of words.
const COMPOUND = /OAuth|GraphQL|OpenID|OpenAPI|IPv[46]|(?<=[A-Z]{2})s(?![a-z])/g;

/** The ASCII words of a text. Other scripts cannot stand in a name, so they give none. */
export const nameWords = (text: string): string[] => [...split(text.slice(0, 300))];

const split = memoised((text: string): string[] => {
  const plain = text
    .replace(/['’]s\b/g, "")
    .replace(/(?<=[a-z])A(?=[A-Z][a-z]{2})/g, " a ")
    .replace(COMPOUND, (word) => word[0] + word.slice(1).toLowerCase());
  return snakeCase(plain)
    .replace(/(?<=^|_)(re|un)_/g, "$1")
    .split("_")
    .filter(Boolean);
});

export const isVersion = (word: string): boolean => /^(?:v\d+(?:(?:p|alpha|beta)\d*)*|\d+)$/.test(word);

/** Joins as many leading words as fit. */
export function fitWords(words: string[], length: number): string {
  const name = words.join("_");
  if (name.length <= length) return name;
  const cut = name.lastIndexOf("_", length);
  return name.slice(0, cut > 0 ? cut : length);
}

/** Of two neighbouring forms of one noun, only the second. */
export const withoutRepeats = (words: string[]): string[] =>
  words.filter((word, at) => nounKey(word) !== nounKey(words[at + 1] ?? ""));
