import type { KeyScheme } from "../../../templates/model/plan/scheme.ts";
import { wordsOf } from "../../../templates/model/words.ts";

// OpenAPI cannot say that a key needs a prefix, or that a scheme is no login, so documents say it in words.

const QUOTE = "[\"'`“”‘’]";
const WORD = "([A-Za-z][A-Za-z-]{1,24})";
const FAMILIAR = /^(?:bearer|token|basic|jwt|oauth|key|api-?key)$/i;
const STAND_IN = "(?:\\$?[<{[]|&lt;|[A-Z]{2,}_[A-Z]|[xX]{3})";

/** `Authorization: Token <key>`, `"Token token={key}"` */
const SHOWN = new RegExp(`(${QUOTE}\\b|Authorization: )?\\b${WORD}( \\w+=| )${STAND_IN}`, "g");
/** `prepended with "token"`, `the word "Key" followed by a space` */
const TOLD = new RegExp(
  `(?:[Pp]refix|[Pp]repend|[Pp]receded)[^.]{0,30}?${QUOTE}${WORD} ?${QUOTE}|${QUOTE}${WORD} ?${QUOTE},? (?:prefix|followed by)`,
);
const DENIED = /\b(?:without|no|not|don't|never)\b[^.]{0,30}\b(?:prefix|prepend|bearer)/i;

/** The prefix of a key in the Authorization header, where the scheme's description or name gives it away. */
export function inferPrefix(name: string, scheme: KeyScheme, description = ""): string | undefined {
  if (scheme.in !== "header" || scheme.name.toLowerCase() !== "authorization") return undefined;
  const prose = description.slice(0, 4000);
  if (DENIED.test(prose)) return undefined;
  const [phrase = "", before, after] = TOLD.exec(prose) ?? [];
  const told = before ?? after;
  // `prefixed with "sk"` may describe the key itself.
  if (told && (FAMILIAR.test(told) || phrase.includes(`${told} `) || /\bspace\b/.test(prose))) return told;
  // In running text, only a word that is plainly no English one is taken for a prefix.
  const shown = [...prose.matchAll(SHOWN)].find(
    ([, setOff, word = ""]) => setOff || /^(?:Bearer|OAuth|[A-Z][a-z]+-?[A-Z]\w+)$/.test(word),
  );
  if (shown) return `${shown[2]}${shown[3]}`.trim();
  return wordsOf(`${name} ${prose}`).includes("bearer") ? "Bearer" : undefined;
}

const EXTRA_NAME = /\b(?:sudo|t?otp|2fa|mfa|impersonat\w+|on behalf|(?:run|act) as)\b/;
const EXTRA_PROSE =
  /\b(?:must|only|always)\b[^.]{0,30}\b(?:(?:in combination|in conjunction|together) with|in addition to|alongside)\b|\bto impersonate\b/i;

/** A second factor, or a user to act as: it goes beside a login and is none by itself. */
export const isExtra = (name: string, scheme: KeyScheme, description = ""): boolean =>
  EXTRA_NAME.test(wordsOf(`${name} ${scheme.name}`).join(" ")) || EXTRA_PROSE.test(description);

export const isDiscouraged = (description = ""): boolean => /\b(?:deprecated|legacy|obsolete)\b/i.test(description);
