import {
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  toText,
  valueAt,
  withValueAt,
  writeJson,
} from "../../model/json.ts";
import type { Target, Values } from "../../model/plan/operation.ts";
import type { Paging } from "../../model/plan/paging.ts";
import { resolve, type SchemaLookup, schemaAt } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { type Exchange, UNAPPLIED_HEADER } from "../http/message.ts";
import { envelope } from "./envelope.ts";
import { filtered } from "./filters.ts";
import { fieldOf, type ReplyShape, shown, wrapped } from "./reply-shape.ts";
import { convert } from "./values/known.ts";
import { breaksForm } from "./values/pattern.ts";

const USUAL_SIZE = 20;
const LONGEST_CURSOR = 256;
const LINK_PARAMETER = "next_token";

/** A success, before it is encoded. */
export interface Answer {
  json?: Json;
  headers?: Record<string, string>;
}

/** A request for one page. */
export interface PageRequest extends Exchange {
  /** Where it was sent, which next links start from. */
  url: string;
  /** Set when a next link says where to go on. */
  offset?: number;
}

const badPosition = (): Refusal => new Refusal("The page position is not one that this API gave.", { status: 400 });

/** A next link carries the request that it continues, so the mock has nothing to remember. */
export function pageRequest(exchange: Exchange, url: string): PageRequest {
  if (exchange.link === undefined) {
    // On the wire a list in a path is one text, and that is how an API receives it.
    const path = Object.entries(exchange.values.path ?? {}).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(toText).join() : value,
    ]);
    return { step: exchange.step, values: { ...exchange.values, path: Object.fromEntries(path) }, url };
  }
  try {
    const token = new URL(exchange.link).searchParams.get(LINK_PARAMETER) ?? "";
    const [offset, values] = parseJson(Buffer.from(token, "base64url").toString()) as [number, Values];
    return { step: exchange.step, values: { ...values }, url, offset };
  } catch {
    throw badPosition();
  }
}

function nextLink({ url, step, values: { path, query, body } }: PageRequest, offset: number): string {
  const token = Buffer.from(writeJson([offset, { path, query, body }])).toString("base64url");
  const link = `${url.replace(/[?#].*/s, "")}?${LINK_PARAMETER}=${token}`;
  const base = step.paging?.base;
  return base && link.includes(`${base}/`) ? link.slice(link.indexOf(`${base}/`) + base.length) : link;
}

/** A count of records, with leading zeros where the reply's schema wants a longer cursor. */
function countAsCursor(count: number, { next }: Paging, { schema }: ReplyShape, lookup: SchemaLookup): string {
  const declared = resolve(schemaAt(schema, next?.slice(1) ?? [], lookup) ?? {}, lookup);
  const lengths = [0, 4, 8, 16, Math.min(declared.minLength ?? 0, LONGEST_CURSOR)];
  const forms = lengths.map((length) => String(count).padStart(length, "0"));
  return forms.find((form) => !breaksForm(form, declared)) ?? String(count);
}

/** One page of the records, in the style that the step expects. */
export function pageOf(all: JsonObject[], request: PageRequest, shape: ReplyShape, lookup: SchemaLookup): Answer {
  const paging: Paging = request.step.paging ?? { style: "none" };
  const { style, last, first = style === "page" ? 1 : 0 } = paging;
  const [field, ...rest] = last ?? [];
  // The field that serves as the cursor is fixed first, so that every record has one of its own.
  const records = field ? all.map((record) => ({ ...record, [field]: fieldOf(record, field, shape, lookup) })) : all;
  const given = (target?: Target): Json | undefined => target && valueAt(request.values as Json, target);
  const asked = Math.floor(Number(given(paging.size))) || (style === "none" ? records.length : paging.usual);
  const size = Math.max(1, Math.min(asked ?? USUAL_SIZE, paging.max ?? Infinity, shape.most ?? Infinity));
  const cursorAfter = (count: number): Json =>
    field ? (valueAt(records[count - 1], [field, ...rest]) ?? null) : countAsCursor(count, paging, shape, lookup);
  function startOf(position: Json): number {
    if (style === "page") return Math.max(0, Number(position) - first) * size;
    if (style === "offset") return Math.max(0, Number(position) - first);
    if (!last) return Number(position);
    return records.findIndex((_, at) => toText(cursorAfter(at + 1)) === toText(position)) + 1 || Number.NaN;
  }
  const position = given(paging.position) ?? given(paging.before) ?? "";
  const offset = request.offset ?? (position === "" ? 0 : startOf(position));
  if (!(offset >= 0)) throw badPosition();

  const items = records.slice(offset, offset + size).map((record) => shown(record, shape, lookup));
  const end = offset + items.length;
  const more = end < records.length;
  const page = Math.floor(offset / size) + (style === "page" ? first : 1);
  const link = more ? nextLink(request, end) : null;
  function nextPosition(): Json {
    if (style === "page") return page + 1;
    return style === "offset" ? end + first : cursorAfter(end);
  }
  const next = more && style !== "link" ? nextPosition() : link;
  const total = records.length;
  const pages = Math.ceil(total / size);
  const facts = { next, link, more, total, pages, page, size, offset, length: items.length };
  const around = shape.path.length > 0 ? envelope(shape, facts, lookup) : {};
  let json = wrapped(items, shape, lookup, around);
  const headers: Record<string, string> = {};
  // Where the document has no place for the next cursor, a header leads on.
  if (link && !paging.next && (style === "link" || (style === "cursor" && !last)))
    headers.link = `<${link}>; rel="next"`;
  for (const role of ["next", "more", "total"] as const) {
    const [place, ...path] = paging[role] ?? [];
    const fact = facts[role];
    if (fact === null) continue;
    if (place === "header") headers[path.join()] = path[0] === "link" ? `<${link}>; rel="next"` : toText(fact);
    else if (place && isObject(json) && ![link, toText(fact)].includes(toText(valueAt(json, path) ?? null))) {
      const declared = resolve(schemaAt(shape.schema, path, lookup) ?? {}, lookup);
      json = withValueAt(json, path, convert(fact, declared) ?? fact);
    }
  }
  return { json, headers };
}

/** A page of the records that the request's filters choose. It names the inputs that were not applied. */
export function listOf(
  all: JsonObject[],
  request: PageRequest,
  shape: ReplyShape,
  lookup: SchemaLookup,
  applied = new Set<string>(),
): Answer {
  const { records, unapplied } = filtered(all, request, shape, lookup);
  const { json, headers } = pageOf(records, request, shape, lookup);
  const names = encodeURI(
    clip(unapplied.filter((name) => !applied.has(name.replace(/.*\./, ""))).join(", "), 200).replace(/\p{Cs}/gu, ""),
  );
  return { json, headers: names ? { ...headers, [UNAPPLIED_HEADER]: names } : headers };
}
