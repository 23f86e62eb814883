import { type Json, type JsonObject, toText } from "../../model/json.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { signalOf } from "../../model/plan/paging-names.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import { bareName, clip } from "../../model/words.ts";
import { mask } from "../hiding/mask.ts";
import { rulesOf } from "../hiding/rules.ts";
import { type Reply, UNAPPLIED_HEADER } from "../http/message.ts";
import { MARK } from "../http/secrets.ts";
import { inline } from "./cells.ts";

/** Headers about the connection, caches, browsers, quotas or tracing, and not about the subject. */
const PLUMBING = [
  /^(?:connection|keep-alive|transfer-encoding|content-encoding|date|server|via|vary|alt-svc|age|pragma|expires|nel)$/,
  /cookie|cache|^access-control-|security|-polic(?:y|ies)$|csp$|^expect-|prefetch|-options$|xss|powered-by|^report-to$|runtime$|response-time$|timing/,
  /rate.?limit|quota|throttl|(?:request|correlation|trace|span)-?id|^traceparent$|^cf-|scopes$/,
];
/** What a body shows by itself. */
const ABOUT_BODY = /^(?:content-(?:type|length|language|disposition)|accept-ranges|last-modified)$/;
const LONGEST_VALUE = 4000;
const MOST_HEADERS = 30;

const isPaging = (name: string): boolean =>
  /^(?:link|content-range)$|page|pagina|cursor|continuation|offset|(?:^|-)(?:limit|total|count)\b/.test(name) ||
  signalOf(bareName(name.replace(/^x-/, "")), 1) !== undefined;

/** Whether a header says something of use beside a reply. A list pages by itself, and nobody updates it by its ETag. */
function isOfUse(name: string, method: string, isList: boolean): boolean {
  if (name === UNAPPLIED_HEADER || PLUMBING.some((pattern) => pattern.test(name))) return false;
  if (method === "HEAD" || method === "OPTIONS") return true;
  return !ABOUT_BODY.test(name) && !(isList && (name === "etag" || isPaging(name)));
}

/** The headers that the document promises and that a result would show. */
export function promisedHeaders(action: Action): string[] {
  const { operation, list, paging } = lastStep(action);
  const isList = list !== undefined || (paging && paging.style !== "none") || operation.reply.schema?.type === "array";
  const names = action.result ? [] : (operation.reply.headers ?? []);
  return names.filter((name) => isOfUse(name, operation.method, isList));
}

/** A reply's headers without hidden values, be they hidden by the header's name or as a field of the body. */
export function maskedHeaders(action: Action, lookup: SchemaLookup, { headers, actual }: Reply): JsonObject {
  const rules = rulesOf(action, lookup);
  const found: Json[] = [];
  if (actual !== undefined) mask(actual, { rules, found });
  const hidden = new Set(found.map(toText));
  const isCopy = (value: string): boolean =>
    value.split(/[/?&=#"]/).some((part) => part !== "" && hidden.has(part)) ||
    [...hidden].some(
      (text) =>
        text.length >= 8 &&
        [text, encodeURIComponent(Buffer.from(text).toString())].some((form) => value.includes(form)),
    );
  const entries = Object.entries(headers).map(([name, value]) => {
    // `X-Account-Number` is hidden by a rule for `account_number` too.
    const field = name.replace(/^x-/, "");
    const isListed = [field.replaceAll("-", "_"), field.replaceAll("-", "")].some(
      (each) => rules(each, each) === "listed",
    );
    return [name, isListed || isCopy(value) ? MARK : value];
  });
  return mask(Object.fromEntries(entries), { rules }) as JsonObject;
}

/** The headers that are part of a result: the declared ones, `ETag` and `Location`, and all that a HEAD tells. */
export function resultHeaders(action: Action, lookup: SchemaLookup, reply: Reply, isList: boolean): JsonObject {
  const { method, reply: expected } = lastStep(action).operation;
  // Frameworks put a weak ETag on everything, and `If-Match` cannot use one.
  const isExpected = (name: string, value: string): boolean =>
    method === "HEAD" ||
    !!expected.headers?.includes(name) ||
    name === "location" ||
    (name === "etag" && !value.startsWith("W/")) ||
    (method === "OPTIONS" && name === "allow");
  const names = Object.entries(reply.headers).flatMap(([name, value]) =>
    value !== "" && isExpected(name, value) && isOfUse(name, method, isList) ? name : [],
  );
  if (names.length === 0) return {};
  const masked = maskedHeaders(action, lookup, reply);
  return Object.fromEntries(names.slice(0, MOST_HEADERS).map((name) => [name, masked[name] ?? null]));
}

export const headerLines = (headers: JsonObject): string[] =>
  Object.entries(headers).map(([name, value]) => inline(`${name}: ${clip(toText(value), LONGEST_VALUE)}`));
