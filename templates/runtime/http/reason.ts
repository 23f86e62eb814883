import { isObject, type Json, toText } from "../../model/json.ts";
import { clip } from "../../model/words.ts";
import { readContent } from "./content.ts";
import type { HttpReply } from "./message.ts";
import { retryAfter } from "./retry.ts";
import type { Secrets } from "./secrets.ts";

const REASON_LENGTH = 600;
const PAGE_LENGTH = 200;

/** Members that speak for themselves, and need no label. */
const SPEAKING = /^(?:title|detail|message|msg|reason|description|errors?|error_?(?:message|description))$/i;
/** Members that help no one to mend a request. */
const NOISE =
  /^(?:(?:documentation|docs?|help)_?url|more_?info|instance|timestamp|stack|stack_?trace|trace|traceback)$/i;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };

/** Takes the hidden fields out of a refusal. */
export interface Hide {
  json(json: Json): Json;
  text(text: string, contentType: string): string;
}

/** The status, the API's reason in one bounded line, and when to try again. */
export function describeRefusal(reply: HttpReply, secrets: Secrets, hide?: Hide): string {
  const { json, text: whole = "" } = readContent(reply, secrets);
  const start = whole.slice(0, 200_000);
  const text = hide?.text(start, reply.headers["content-type"] ?? "") ?? start;
  const page = /^\s*<(?:!doctype html|html|head|body)/i.test(text) || /html/i.test(reply.headers["content-type"] ?? "");
  const isMarkup = page || /^\s*</.test(text);
  const plain = isMarkup ? withoutMarkup(text) : text;
  const words = json === undefined ? plain : say(hide?.json(json) ?? json, reply.status);
  const challenge = /error(?:_description)?=.*/.exec(reply.headers["www-authenticate"] ?? "")?.[0] ?? "";
  const reason = clip(secrets.redactClosely(words.trim() || challenge), page ? PAGE_LENGTH : REASON_LENGTH);
  const wait = retryAfter(reply);
  const sentence = `HTTP ${reply.status}${reason && ": "}${reason}`.replace(/[^.!?…]$/u, "$&.");
  return wait === undefined ? sentence : `${sentence} Retry after ${Math.ceil(wait)} s.`;
}

/** What speaks comes first, so that a cut takes the least telling. */
function say(value: Json, status: number, depth = 0): string {
  if (depth > 8) return "…";
  if (Array.isArray(value)) return value.map((item) => say(item, status, depth + 1)).join("; ");
  if (!isObject(value)) return value === null ? "" : toText(value);
  const members = Object.entries(value)
    .filter(([key, member]) => !NOISE.test(key) && member !== status && member !== "about:blank")
    .map(([key, member]) => ({
      key,
      speaks: SPEAKING.test(key),
      nests: typeof member === "object",
      text: say(member, status, depth + 1),
    }))
    .filter(({ text }) => text !== "")
    .sort((a, b) => Number(b.speaks) - Number(a.speaks) || Number(a.nests) - Number(b.nests));
  return members.map(({ key, speaks, text }) => (speaks ? text : `${key}: ${text}`)).join(", ");
}

function withoutMarkup(markup: string): string {
  const lines = markup
    .replace(/<(script|style|svg)\b.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)/gis, "")
    .replace(/<!\[CDATA\[|\]\]>/g, "")
    .replace(/&(?:#(\d{1,4})|#(x[\da-f]{1,4})|(\w{2,4}));|<[^<>]*>/gi, (found, decimal, hex, name) => {
      if (found.startsWith("<")) return "\n";
      return name ? toText(ENTITIES[name] ?? found) : String.fromCharCode(Number(decimal ?? `0${hex}`));
    })
    .split("\n");
  // A page's title and its heading usually say the same.
  return [...new Set(lines.map((line) => line.trim()))].join(" ");
}
