import { memoised } from "./memo.ts";
import { wordSet } from "./vocabulary.ts";
import { wordsOf } from "./words.ts";

export type SecretKind = "password" | "secret" | "token" | "key";

const PASSWORDS = /(?:pass(?:word|wd|phrase|code)|^pwd|^pass)$/;
/** Words after the noun that tell only how the secret is written. */
const FORMS = wordSet("base64 b64 confirmation digest encrypted hash hex pem plain plaintext raw string text value");
/** A name with one of these says something about a secret, and does not hold it. */
const FLAGS = wordSet("allow can count has is max min num per require required requires total use uses");
/** Most keys are no secret: a sort key, a public key, a project's key. */
const SECRET_KEYS = wordSet(`
  access account admin api app application auth client consumer encryption hmac license master priv private root
  secret server service session shared signature signing stream webhook`);
/** Tokens that mark a place in a list or tell requests apart, and grant nothing. */
const PLAIN_TOKENS = wordSet(`
  after backward before change concurrency continuation continue cursor delta end forward idempotency last marker next
  offset page pagination paging prev previous resume scroll skip start sync version`);

/** The kind of secret that a field's name plainly announces: `db_password`, `clientSecret`, `APIKEY`. */
export const secretKind = memoised((name): SecretKind | undefined => {
  const words = wordsOf(name.replace(/(?<=[a-z])_?\d$/i, "")).flatMap((word) =>
    word.split(/(?<=.)(?=(?:key|token|secret)s?$)/),
  );
  while (FORMS.has(words.at(-1) ?? "")) words.pop();
  const noun = words.pop() ?? "";
  if (words.some((word) => FLAGS.has(word))) return undefined;
  if (PASSWORDS.test(noun) && (noun !== "pass" || words.length > 0)) return "password";
  if (noun === "secret" || noun === "mnemonic") return "secret";
  if (/^codes?$/.test(noun)) return /^(?:backup|recovery)$/.test(words.at(-1) ?? "") ? "secret" : undefined;
  if (/^keys?$/.test(noun)) return SECRET_KEYS.has(words.at(-1) ?? "") && !words.includes("public") ? "key" : undefined;
  if (noun === "jwt" || (noun === "authorization" && words.length === 0)) return "token";
  return noun === "token" && !words.some((word) => PLAIN_TOKENS.has(word)) ? "token" : undefined;
});

/** A pattern matches the end of a path. `*` stands for part of a name, or alone for any names between. */
export function fieldMatcher(patterns: string[]): (path: string) => boolean {
  const sources = patterns.map((pattern) =>
    pattern
      .replace(/\[\*?\]/g, "")
      .replace(/^(?:\*+\.)+/, "")
      .replace(/[\\^$.+?()[\]{}|]/g, "\\$&")
      .replace(/(?<=\\\.)(?:\*+\\\.)+|\*+/g, (stars) => (stars.endsWith(".") ? "(?:.*\\.)?" : "[^.]*")),
  );
  const expression = new RegExp(`(?:^|\\.)(?:${sources.join("|")})$`, "is");
  return (path) => patterns.length > 0 && expression.test(path);
}
