import { isObject, type Json, toText } from "../../model/json.ts";
import { escapeAll } from "./percent.ts";

const MARK = "[redacted]";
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
  /** Overwrites in place, so that a file's offsets hold. */
  redactBytes(bytes: Buffer): Buffer;
}

/** `test` or `1234` turns up in ordinary data by chance. */
export const isCommonplace = (secret: string): boolean => /^(?:.{0,4}|\p{L}{5,7}|\d{5,7})$/u.test(secret);

/** The ways in which an API may echo a secret. */
function spellings(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const escaped = escapeAll(secret);
  const loosely = escaped.replace(/%(?:2[1789A])/g, decodeURIComponent);
  const inUrls = [escaped, loosely, escaped.replaceAll("%2F", "/"), escaped.replaceAll("%20", "+"), escapeAll(escaped)];
  const lowered = escaped.replace(/%../g, (triplet) => triplet.toLowerCase());
  // Inside a longer base64 text, the digits depend on where the secret starts, and its neighbours blur the ends.
  const embedded = [0, 1, 2].map((shift) => {
    const bytes = Buffer.from(" ".repeat(shift) + secret);
    return bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  const inBase64 = [Buffer.from(secret).toString("base64"), ...embedded]
    .filter((digits) => digits.length >= 8)
    .flatMap((digits) => [digits, escapeAll(digits), digits.replaceAll("+", "-").replaceAll("/", "_")]);
  const plain = [secret, json, ...inBase64].flatMap((text) => [text, text.replaceAll("/", "\\/")]);
  return [...plain, secret.replaceAll("&", "&amp;"), ...inUrls, lowered];
}

/** `inherited` are removed as well: a caller's own secrets come on top of the server's. */
export function keepSecrets(inherited?: Secrets): Secrets {
  const lasting: string[] = [];
  const short = new Set<string>();
  let tokens: string[] = [];
  let known: string[] | undefined;
  // Longest first, so that a secret inside another leaves no remnant of the outer one.
  const forms = (): string[] => {
    known ??= [...new Set([...lasting, ...tokens].flatMap(spellings))].sort((a, b) => b.length - a.length);
    return known;
  };
  function redact(text: string): string {
    const clean = forms().reduce((rest, form) => rest.replaceAll(form, MARK), text);
    return inherited ? inherited.redact(clean) : clean;
  }
  function redactJson(value: Json): Json {
    if (Array.isArray(value)) return value.map(redactJson);
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [redact(key), redactJson(member)]));
    const text = toText(value);
    const clean = redact(text);
    return clean === text ? value : clean;
  }
  return {
    add(secret, lead = "") {
      known = undefined;
      if (!isCommonplace(secret)) lasting.push(secret);
      else if (secret.length > 2) {
        short.add(secret);
        if (lead) lasting.push(lead + secret);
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
    redactBytes(bytes) {
      for (const form of forms())
        for (let at = bytes.indexOf(form); at >= 0; at = bytes.indexOf(form, at + 1))
          bytes.fill("*", at, at + Buffer.byteLength(form));
      return inherited ? inherited.redactBytes(bytes) : bytes;
    },
  };
}
