import { isObject, type Json, toText } from "../../model/json.ts";
import { textInBase64 } from "../../model/plan/base64.ts";
import { escapeAll } from "./percent.ts";

/** Stands wherever a credential or a hidden value was taken out. */
export const MARK = "[redacted]";
const TOKENS_REMEMBERED = 8;

export interface Secrets {
  /** `lead` is what precedes the secret on the wire, such as `key=`. With it, even a short secret is recognised. */
  add(secret: string, lead?: string): void;
  /** For a secret that others will replace: only the last few are remembered. */
  addToken(token: string): void;
  redact(text: string): string;
  /** Also removes short secrets that stand as words. Right for an API's refusal, too eager for its data. */
  redactClosely(text: string): string;
  redactJson(value: Json): Json;
  /** Whether anything was ever taken out. Until then, a mark in a reply is the API's own text. */
  hasRedacted(): boolean;
}

/** `test` or `1234` turns up in ordinary data by chance. */
export const isCommonplace = (secret: string): boolean => /^(?:.{0,4}|\p{L}{5,7}|\d{5,7})$/u.test(secret);

/** Long and random enough that no other word holds it by chance. */
const isUnmistakable = (secret: string): boolean =>
  !secret.includes("@") && (secret.length >= 24 || (secret.length >= 16 && /\d/.test(secret) && /\p{L}/u.test(secret)));

/** The ways in which an API may echo a secret as text. */
function spellings(secret: string): string[] {
  const escaped = escapeAll(secret);
  const loosely = escaped.replace(/%(?:2[1789A])/g, decodeURIComponent);
  const inUrls = [escaped, loosely, escaped.replaceAll("%2F", "/"), escaped.replaceAll("%20", "+"), escapeAll(escaped)];
  const lowered = escaped.replace(/%../g, (triplet) => triplet.toLowerCase());
  const plain = [secret, JSON.stringify(secret).slice(1, -1)].flatMap((text) => [text, text.replaceAll("/", "\\/")]);
  return [...plain, secret.replaceAll("&", "&amp;"), ...inUrls, lowered];
}

/** Inside a longer base64 text, the digits depend on where the secret starts, and its neighbours blur the ends. */
export function base64Spellings(secret: string): string[] {
  const embedded = [0, 1, 2].map((shift) => {
    const bytes = Buffer.from(" ".repeat(shift) + secret);
    return bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  return [Buffer.from(secret).toString("base64"), ...embedded]
    .filter((digits) => digits.length >= 8)
    .flatMap((digits) => [digits, escapeAll(digits), digits.replaceAll("+", "-").replaceAll("/", "_")])
    .flatMap((digits) => [digits, digits.replaceAll("/", "\\/")]);
}

/** Finds a spelling unless it is part of a longer word or address. An escape such as `%20` or `\n` ends a word. */
function asWord(spelling: string): RegExp {
  const [lead, trail] = /@|%40/.test(spelling) ? ["[._+-]?", "[.-]?"] : ["", ""];
  const letter = "[\\p{Script=Latin}\\d]";
  const before = `(?:(?<!${letter}${lead})|(?<=%(?:25)?[\\dA-Fa-f]{2}|\\\\[nrt]|\\\\u[\\dA-Fa-f]{4})|(?!${letter}))`;
  const after = `(?:(?!${trail}${letter})|(?<!${letter}))`;
  return new RegExp(before + spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + after, "gu");
}

type Form = [spelling: string, pattern: string | RegExp];

const formsOf = (secret: string): Form[] => [
  ...spellings(secret).map((text): Form => [text, isUnmistakable(secret) ? text : asWord(text)]),
  ...base64Spellings(secret).map((digits): Form => [digits, digits]),
];

/** `inherited` are removed as well: a caller's own secrets come on top of the server's. */
export function keepSecrets(inherited?: Secrets): Secrets {
  const lasting = new Set<string>();
  const short = new Set<string>();
  let tokens: string[] = [];
  let known: Form[] | undefined;
  let redacted = false;
  function redact(text: string): string {
    // Longest first, so that a secret inside another leaves no remnant of the outer one.
    known ??= [...new Map([...lasting, ...tokens].flatMap(formsOf))].sort(([a], [b]) => b.length - a.length);
    const clean = known.reduce(
      (rest, [spelling, pattern]) => (rest.includes(spelling) ? rest.replaceAll(pattern, MARK) : rest),
      text,
    );
    redacted ||= clean !== text;
    return inherited ? inherited.redact(clean) : clean;
  }
  function redactJson(value: Json): Json {
    if (Array.isArray(value)) return value.map(redactJson);
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [redact(key), redactJson(member)]));
    const text = toText(value);
    // A file's text in base64 stays valid base64, and its line breaks cannot shelter a secret.
    const inner = text.length >= 40 ? textInBase64(text) : undefined;
    const cleaned = inner && redact(inner);
    if (cleaned && cleaned !== inner && cleaned !== MARK) return Buffer.from(cleaned).toString("base64");
    const clean = redact(text);
    return clean === text ? value : clean;
  }
  return {
    add(secret, lead = "") {
      known = undefined;
      if (!isCommonplace(secret)) lasting.add(secret);
      else if (secret.length > 2) {
        short.add(secret);
        if (lead) lasting.add(lead + secret);
      }
    },
    addToken(token) {
      known = undefined;
      const telling = isCommonplace(token) ? `Bearer ${token}` : token;
      tokens = [telling, ...tokens.filter((other) => other !== telling)].slice(0, TOKENS_REMEMBERED);
    },
    redact,
    redactClosely: (text) => redact(text).replace(/[\p{L}\p{N}_-]+/gu, (word) => (short.has(word) ? MARK : word)),
    redactJson,
    hasRedacted: () => redacted || (inherited?.hasRedacted() ?? false),
  };
}
