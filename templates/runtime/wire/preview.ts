import { createHash } from "node:crypto";
import { isObject, type Json, type JsonObject, parseJson, toText } from "../../model/json.ts";
import type { HttpRequest } from "../http/message.ts";
import { readPair, splitQuery } from "../http/percent.ts";
import type { Secrets } from "../http/secrets.ts";
import type { Draft } from "./request.ts";
import { shortJson, shortText } from "./shorten.ts";

/** A request as it would be sent, without credentials. It is still data, so that single values can be masked. */
export interface Described {
  method: string;
  url: string;
  /** Only those particular to this call. */
  headers: Record<string, string>;
  /** A JSON body's value, a form's fields by name, or any other body's text. */
  body?: Json;
  kind: "json" | "fields" | "text";
  /** Equal for two requests only if they are the same, but for the times and signatures that a hook adds. */
  digest: string;
}

/** A hook or an argument may supply a secret that this server does not know as one. */
const SENSITIVE = /auth|token|secret|password|cookie|signature|api-?key/;

export function describeRequest(draft: Draft, usual: Record<string, string>, secrets: Secrets): Described {
  const { method, url, headers } = draft.request;
  const particular = Object.entries(headers)
    .filter(([name, value]) => (name === "content-type" ? draft.isTypeChosen : usual[name] !== value))
    .map(([name, value]) => [name, SENSITIVE.test(name) ? "[redacted]" : secrets.redact(value)]);
  const { body, kind } = bodyOf(draft);
  return {
    method,
    url: secrets.redact(url),
    headers: Object.fromEntries(particular),
    body: body === undefined ? undefined : secrets.redactJson(body),
    kind,
    digest: digestOf(draft),
  };
}

function bodyOf({ request: { body, headers }, parts }: Draft): Pick<Described, "body" | "kind"> {
  if (parts) return { body: byName(parts), kind: "fields" };
  if (typeof body !== "string") return { body: body && `(${body.length} bytes)`, kind: "text" };
  if (headers["content-type"]?.includes("x-www-form-urlencoded") && body.includes("="))
    return { body: byName(body.split("&").map(readPair)), kind: "fields" };
  try {
    return { body: parseJson(body), kind: "json" };
  } catch {
    return { body, kind: "text" };
  }
}

function byName(pairs: [string, string][]): JsonObject {
  const fields = new Map<string, string[]>();
  for (const [name, value] of pairs) fields.get(name)?.push(value) ?? fields.set(name, [value]);
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values.join()]));
}

/** What reads like a time, a nonce or a signature, and in a header also like a counter. */
const STAMP = /[\w+/:.-]{8,}|(?<=^[\w-]+: )\d+$/g;

// A hook runs again when the call is confirmed, and must then be free to stamp the request anew.
function digestOf({ request, beforeHook }: Draft): string {
  const plain = piecesOf(beforeHook);
  const hash = createHash("sha256").update(JSON.stringify(plain));
  if (request === beforeHook) return hash.digest("base64");
  const given = new Set(plain.flatMap((piece) => piece.match(STAMP) ?? []));
  const unstamped = (text: string): string => (given.has(text) || !/\d|.{20}/.test(text) ? text : "");
  return hash
    .update(JSON.stringify(piecesOf(request).map((piece) => piece.replace(STAMP, unstamped))))
    .digest("base64");
}

function piecesOf({ method, url, headers, body = "" }: HttpRequest): string[] {
  const [address, query] = splitQuery(url);
  const isForm = typeof body === "string" && headers["content-type"]?.includes("x-www-form-urlencoded");
  return [
    `${method} ${address}`,
    ...query.flatMap(readPair),
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    ...(isForm ? body.split("&").flatMap(readPair) : [Buffer.from(body).toString("latin1")]),
  ];
}

/** About how many characters a body may take before its lists and texts are shortened. */
const ROOM = { whole: 1500, brief: 160 };

/** Method, URL, headers and body, each on its own line. */
export function requestText({ method, url, headers, body, kind }: Described): string {
  const fields = kind === "fields" && isObject(body) ? body : undefined;
  const lines = [...Object.entries(headers), ...Object.entries(fields ?? {})].map(
    ([name, value]) =>
      `${name}: ${typeof value === "string" && !value.includes("\n") ? shortText(value, ROOM.whole) : shortJson(value, ROOM.whole)}`,
  );
  if (body !== undefined && !fields)
    lines.push(kind === "json" ? shortJson(body, ROOM.whole) : shortText(toText(body), ROOM.whole));
  return [`${method} ${url}`, ...lines].filter(Boolean).join("\n");
}

/** The same on one short line, without the origin. */
export function requestLine({ method, url, headers, body }: Described): string {
  const members = [Object.keys(headers).length > 0 ? headers : undefined, body].filter((each) => each !== undefined);
  return [method, url.replace(/^\w+:\/\/[^/]+/, ""), ...members.map((each) => shortJson(each, ROOM.brief))].join(" ");
}
