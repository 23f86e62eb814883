import pluralize from "pluralize";
import { memoised } from "./memo.ts";
import { ABBREVIATIONS } from "./vocabulary.ts";

export const singular = memoised((word: string): string => {
  // Short words ending in s are mostly initials (sms, dns).
  if (!/^(?:.{3,}|id|ip|ad|on)s$/.test(word) || /(?:is|ics)$/.test(word)) return word;
  return word === "cookies" ? "cookie" : pluralize.singular(word);
});

export const isPlural = (word: string): boolean => singular(word) !== word;

export const abbreviate = (word: string): string => {
  const short = ABBREVIATIONS.get(singular(word));
  return short === undefined ? word : isPlural(word) ? pluralize.plural(short) : short;
};

/** One spelling for all forms of a noun: `repositories`, `repository` and `repos` give `repo`. */
export const nounKey = memoised((word): string => ABBREVIATIONS.get(singular(word)) ?? singular(word));
