import { type Json, withValueAt } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Paging } from "../../model/plan/paging.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Exchange, Reply, Send } from "../http/message.ts";
import { type Items, itemsOf } from "./items.ts";
import { linkRoot } from "./links.ts";
import { type Next, nextRequest } from "./next.ts";
import { freshItems, type Mark, markOf } from "./overlap.ts";
import { readSignals, type Signals } from "./signals.ts";
import { numberAt } from "./size.ts";

/** The next request, with what must be remembered to judge its reply. It is plain JSON, to be kept in a handle. */
export interface Onward extends Next {
  /** How many items of the list lie before it, at the least. */
  passed: number;
  /** The length of the page before. */
  length: number;
  /** How many pages in a row brought nothing. */
  barren: number;
  mark?: Mark;
  root?: string[];
}

export interface Page extends Items {
  /** The reply with its list emptied; the whole reply when the list has no path. */
  envelope: Json;
  total?: number;
  onward?: Onward;
  /** The API says that more items exist. Without `onward`, they are out of reach. */
  more?: boolean;
  /** The page is full, and its size is the only way to ask for more. */
  brimful?: boolean;
}

const MOST_BARREN = 3;
/** How APIs refuse a page past the end. */
const PAST_THE_END = new Set([400, 404, 416, 422]);

/** Whether a page is shorter than the API's pages are. A round length may be a cap that the document omits. */
function isShort(length: number, asked: number | undefined, { usual, fills }: Paging, before?: Onward): boolean {
  if (before && before.length > 0) return length < Math.min(before.length, asked ?? before.length);
  if (!fills || usual === undefined || length === usual) return false;
  return length < (asked ?? usual) && (length < 10 || length % 5 !== 0);
}

/** How many items the caller's own position skipped, at the least. */
function skipped({ step: { paging }, values }: Exchange, length: number): number {
  const sent = numberAt(values, paging?.position);
  if (sent === undefined) return 0;
  if (paging?.style === "offset") return Math.max(0, sent - (paging.first ?? 0));
  return paging?.style === "page" ? Math.max(0, sent - (paging.first ?? 1)) * length : 0;
}

/** Whether more items follow, as far as the reply's figures tell. */
function saysMore(signals: Signals, passed: number, { step: { paging }, values }: Exchange): boolean | undefined {
  if (signals.more !== undefined) return signals.more;
  if (signals.total !== undefined && signals.total >= passed) return signals.total > passed;
  if (signals.pages === undefined || paging?.style !== "page") return undefined;
  const first = paging.first ?? 1;
  return (numberAt(values, paging.position) ?? first) - first + 1 < signals.pages ? true : undefined;
}

/** Reads a reply as one page of a list. */
export function readPage(exchange: Exchange, reply: Reply, found: Items, before?: Onward): Page {
  const { step, values } = exchange;
  const { paging } = step;
  const { length } = found.items;
  const envelope = found.path ? withValueAt(reply.json, found.path, []) : (reply.json ?? null);
  if (step.risk !== "read" || paging?.style === "none") return { ...found, envelope };

  const mark = length > 0 && (paging || before) ? markOf(found.items) : before?.mark;
  const items = mark ? freshItems(found.items, mark, before?.mark) : found.items;
  const passed = (before?.passed ?? skipped(exchange, length)) + items.length;
  const signals = readSignals(reply, paging, length, found.path);
  const more = saysMore(signals, passed, exchange);
  const total = signals.total !== undefined && signals.total >= passed ? signals.total : undefined;
  const page = { items, path: found.path, envelope, total, more };
  if (more === false) return page;

  const root = before?.root ?? (paging?.base ? linkRoot(reply.url, step.operation.path, paging.base) : undefined);
  const next = nextRequest({ exchange, reply, items: found.items, signals, root });
  const asked = numberAt(values, paging?.size);
  if (!next && (before || paging?.position)) return page;
  // A list that cannot be paged must not pass for whole.
  if (!next)
    return { ...page, more: more ?? (signals.next ? true : undefined), brimful: length === (asked ?? paging?.usual) };
  const barren = items.length > 0 ? 0 : (before?.barren ?? 0) + 1;
  const onward = { ...next, passed, length, barren, mark: mark ?? markOf(items), root };

  if (length > 0 && items.length === 0) {
    // A document may allow page 0 where the API takes it for page 1.
    const sameStart = paging?.style === "page" && numberAt(values, paging.position) === 1;
    return sameStart ? { ...page, onward } : page;
  }
  if (next.offered) return barren < MOST_BARREN || more ? { ...page, onward } : page;
  const lastByCount = signals.pages !== undefined && paging?.style === "page";
  // A total may count items that this caller cannot see, so an empty page ends the list whatever it says.
  if (length === 0) return { ...page, more: false };
  if (!more && (lastByCount || isShort(length, asked, paging as Paging, before))) return page;
  return { ...page, onward: { ...onward, offered: more === true } };
}

/** Fetches the page that `onward` points to. */
export async function fetchPage(step: Step, onward: Onward, send: Send): Promise<Page> {
  const exchange = { step, values: onward.values, link: onward.link };
  try {
    const reply = await send(exchange);
    if (reply.text !== undefined || reply.file) throw new Refusal("The API's next page is no JSON.");
    // Some APIs leave an empty list out of the envelope.
    return readPage(exchange, reply, itemsOf(step, reply.json ?? null) ?? { items: [] }, onward);
  } catch (error) {
    if (onward.offered || !(error instanceof Refusal) || !PAST_THE_END.has(error.status ?? 0)) throw error;
    return { items: [], envelope: null };
  }
}
