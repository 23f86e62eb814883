import type { Schema } from "./schema.ts";

const SAYS_BASE64 =
  /base[- ]?64(-?url)?(-safe)?\)?[- ](encod(ed|ing)|string|format|representation|version|content|data|image)|\b(in|as|using|with|be) (an? )?base[- ]?64/i;
const CONDITIONAL = /\b(or|either|if|unless|when|optional(ly)?|may|can|not|whether|ur[il]s?(?![- ]safe))\b/i;
/** Text must go through more than base64 to become one of these. */
const PREPARED = /compress|zip|archive|encrypt|image/i;
const CONTENT = /\b(contents?|files?|data|body|text|message|script|payload|document)\b/i;

/** Whether a string holds base64: `always`, or `perhaps` where the description allows another form or names no content. */
export function base64Use({ type, format, description = "", enum: choices }: Schema): "always" | "perhaps" | undefined {
  if (type !== "string" || choices) return undefined;
  if (format === "byte" || format === "base64" || format === "base64url") return "always";
  if (!SAYS_BASE64.test(description)) return undefined;
  // "New or changed content, in base64" sets no condition, whereas "In base64, or a URL" does.
  const clauses = description.split(/[.,;:]\s/);
  const at = clauses.findIndex((clause) => SAYS_BASE64.test(clause));
  const hasCondition =
    CONDITIONAL.test(clauses.slice(at).join(" ")) || /\b(if|when|unless|either)\b/i.test(description);
  return !hasCondition && CONTENT.test(description) && !PREPARED.test(description) ? "always" : "perhaps";
}

/** The digits of a text that has the form of base64, on one line or wrapped. */
export function base64Digits(text: string): string | undefined {
  const lines = text.split(/\r?\n/);
  const isWrapped = lines.slice(0, lines.at(-1) === "" ? -2 : -1).every((line) => line.length >= 60);
  const digits = lines.join("");
  return isWrapped && /^[\w+/-]+={0,2}$/.test(digits) && digits.length % 4 !== 1 ? digits : undefined;
}

/** The text that base64 holds. Undefined if it is no base64, or holds anything but UTF-8 text. */
export function textInBase64(encoded: string): string | undefined {
  const digits = base64Digits(encoded);
  if (digits === undefined) return undefined;
  const bytes = Buffer.from(digits, "base64");
  const text = bytes.toString();
  const isExact =
    Buffer.from(text).toString("base64url") === digits.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "");
  return isExact && !/[^\P{Cc}\t\n\r\f]/u.test(text) ? text : undefined;
}
