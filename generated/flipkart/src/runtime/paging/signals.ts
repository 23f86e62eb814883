import { isExact, isObject, type Json, type JsonObject, own, valueAt } from "../../model/json.ts";
import type { Paging, Source } from "../../model/plan/paging.ts";
import type { Reply } from "../http/message.ts";

/** A name without case or punctuation, so that `has_more` and `hasMore` are one. */
export const bare = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");

const isFlag = (value: Json): boolean => typeof value === "boolean" || value === "true" || value === "false";
const isCount = (value: Json): boolean => typeof value !== "object" && /^\d{1,15}$/.test(String(value));
const isPointer = (value: Json): boolean => value === null || isExact(value) || /string|number/.test(typeof value);

/** What a reply can say of its list, by the usual names. */
const SIGNALS = {
  more: [/^(has|is)?(more|next|truncated)(pages?|items|results|records|data|available)?$/, isFlag],
  done: [/^(is)?last(page)?$/, isFlag],
  total: [
    /^(total(count|items?|results?|elements|records?|size|entries|hits|rows)(count)?|total|odatacount)$/,
    isCount,
  ],
  // Often only the length of the page.
  count: [/^(results?)?count$/, isCount],
  pages: [/^((total|num|nb)?pages|(total)?pagecount|lastpage)$/, isCount],
  page: [/^((current)?page(number|index)?|number)$/, isCount],
  next: [
    /^((odata)?next(page|records)?(url|uri|link|href|token|cursor|id|key|marker|offset|after)?|(next)?continuation(token)?|endcursor)$/,
    isPointer,
  ],
  // May just as well repeat the cursor that was sent.
  cursor: [/^(cursor|after|marker|scrollid|(page|pagination)token|continue|lastid|offset)$/, isPointer],
} satisfies Record<string, [RegExp, (value: Json) => boolean]>;

type Signal = keyof typeof SIGNALS;

const CONTAINER = /^((response)?meta(data)?|pag(e|es|ing|ination|eable)(info|meta)?|links|cursors?|next|info|sort)$/;
const SETTING =
  /^(prev(ious)?|first|last|self|start|end|hasprev(ious)?)(page)?(url|uri|link|token|cursor|id|index|at)?$|^(limit|size|(items)?perpage|pagesize|maxresults|numberofelements|empty|sort|kind|ur[il]|href|etag|ok|success)$/;

const signalOf = (name: string, value: Json): Signal | undefined =>
  (Object.keys(SIGNALS) as Signal[]).find((signal) => SIGNALS[signal][0].test(name) && SIGNALS[signal][1](value));

/** Whether a member of an envelope is about the paging and not about the subject. */
export const isPagingMember = (key: string, value: Json): boolean =>
  (key === "object" && value === "list") ||
  (key === "links" && Array.isArray(value)) ||
  (isObject(value) ? CONTAINER.test(bare(key)) : SETTING.test(bare(key)) || signalOf(bare(key), value) !== undefined);

/** Where the body has each signal. The objects on the way to the list are searched too; the nearest to the top wins. */
export function findSignals(json: Json | undefined, listPath: string[] = []): Partial<Record<Signal, Source>> {
  const found: Partial<Record<Signal, Source>> = {};
  const queue: [JsonObject, string[]][] = isObject(json) ? [[json, []]] : [];
  for (const [object, path] of queue)
    for (const [key, value] of Object.entries(object)) {
      const name = bare(key);
      if (isObject(value)) {
        if (path.length < 3 && (CONTAINER.test(name) || key === listPath[path.length]))
          queue.push([value, [...path, key]]);
        continue;
      }
      const signal = signalOf(path.at(-1) === "next" ? `next${name}` : name, value);
      if (signal) found[signal] ??= ["body", ...path, key];
    }
  return found;
}

export interface Signals {
  more?: boolean;
  total?: number;
  pages?: number;
  page?: number;
  /** Null or empty when the reply says that nothing follows. */
  next?: Json;
  /** The name that `next` came under. */
  nextName: string;
}

/** What one reply says of the list, of which it holds `length` items. The plan's sources win over the usual names. */
export function readSignals(reply: Reply, paging: Paging | undefined, length: number, listPath?: string[]): Signals {
  const found = findSignals(reply.json, listPath);
  for (const [header, value] of Object.entries(reply.headers)) {
    const signal = signalOf(bare(header.replace(/^(x-)?(wp-|pagination-)?/, "")), value);
    if (signal) found[signal] ??= ["header", header];
  }
  const read = (source: Source | undefined): Json | undefined =>
    source && (source[0] === "body" ? valueAt(reply.json, source.slice(1)) : own(reply.headers, source[1] ?? ""));
  const flag = (value: Json = null): boolean | undefined => (isFlag(value) ? String(value) === "true" : undefined);
  const count = (value: Json = null): number | undefined => (isCount(value) ? Number(value) : undefined);

  const done = flag(read(found.done));
  const loose = count(read(found.count)) ?? 0;
  const next = [paging?.next, found.next, paging?.style === "cursor" && !paging.last ? found.cursor : undefined].find(
    (source) => read(source) !== undefined,
  );
  const total = count(read(paging?.total)) ?? count(read(found.total)) ?? (loose > length ? loose : undefined);
  return {
    more: flag(read(paging?.more)) ?? flag(read(found.more)) ?? (done === undefined ? undefined : !done),
    // Beside a pointer to the next page, a total that equals this page's length may count only this page.
    total: total === length && read(next) ? undefined : total,
    pages: count(read(found.pages)),
    page: count(read(found.page)),
    next: read(next),
    nextName: next?.at(-1) ?? "",
  };
}
