import { isObject, type Json, type JsonObject, valueAt, withValueAt, writeJson } from "../../model/json.ts";
import type { Values } from "../../model/plan/operation.ts";
import type { Paging } from "../../model/plan/paging.ts";
import type { Exchange, Reply } from "../http/message.ts";
import { type Items, itemsOf } from "./items.ts";
import { linkRoot } from "./links.ts";
import { type Next, nextRequest, pointsNowhere, spareNumbers } from "./next.ts";
import { freshItems, type Seen } from "./overlap.ts";
import { readSignals, type Signals } from "./signals.ts";
import { mayBeFull, numberAt, SMALLEST_PAGE, sentAt } from "./size.ts";

/** How far a list has been read. */
interface Progress {
  /** How many items and pages lie behind, at the least. */
  passed: number;
  pages: number;
  /** Reading began at the start and no pages overlapped, so `passed` can be held against a total. */
  exact: boolean;
  /** The length of the longest page. */
  longest: number;
  /** How many pages in a row brought nothing new. */
  idle: number;
}

/** The next request, with what must be remembered to judge its reply. It is plain JSON, to be kept in a handle. */
export interface Onward extends Next, Progress {
  /** The page before was not full. */
  short: boolean;
  /** Where the page before had its items, and the members of its envelope, with null for those that hold others. */
  path?: string[];
  members: JsonObject;
  total?: number;
  seen?: Seen;
  root?: string[];
  /** The first request, while the API has given no more than one page. */
  origin?: Values;
  /** No way to the next page is known, so others are tried. This is what to say if they all fail. */
  failing?: Pick<Page, "more" | "doubt">;
  /** The way that a trial found. */
  paging?: Paging;
}

/** A page with none of `onward`, `more` and `doubt` is the last. */
export interface Page extends Items {
  /** The reply with its list emptied; the whole reply when the list has no path. */
  envelope: Json;
  total?: number;
  onward?: Onward;
  /** The API says that more items exist. Without `onward`, they are out of reach. */
  more?: boolean;
  /** Why it is not known whether more items exist. */
  doubt?: string;
}

/** How many pages in a row may bring nothing: when the API gives a new cursor each time, and when we count. */
const MOST_IDLE = { pointed: 50, counted: 3 };

/** What the caller's own position skipped. */
function startOf({ step: { paging }, values }: Exchange, length: number): Progress {
  const isPage = paging?.style === "page";
  const sent = isPage || paging?.style === "offset" ? numberAt(values, paging?.position) : undefined;
  const skipped = Math.max(0, (sent ?? 0) - (paging?.first ?? (isPage ? 1 : 0)));
  const exact = sentAt(values, paging?.position) === undefined || sent === paging?.first;
  return { passed: isPage ? skipped * length : skipped, pages: isPage ? skipped : 0, exact, longest: 0, idle: 0 };
}

/** Whether more items follow, as far as the reply's flags and figures tell. */
function saysMore(
  { more, total, pages, page, lastPage }: Signals,
  read: Progress,
  { step }: Exchange,
): boolean | undefined {
  if (more !== undefined) return more;
  if (total !== undefined) return total > read.passed;
  if (page !== undefined && lastPage !== undefined) return page < lastPage;
  return pages !== undefined && step.paging?.style === "page" ? read.pages < pages : undefined;
}

/** Reads a reply as one page of a list. Where it goes on is judged by what the API gave, whatever has been hidden. */
export function readPage(exchange: Exchange, reply: Reply, found: Items, before?: Onward): Page {
  const { actual, json = null } = reply;
  const atPath = found.path && valueAt(actual, found.path);
  const real = Array.isArray(atPath) ? { ...found, items: atPath } : actual && itemsOf(exchange.step, actual);
  if (!real) return readActualPage(exchange, reply, found, before);
  const page = readActualPage(exchange, { ...reply, json: actual }, real, before);
  const { path } = found;
  const fresh = new Set(page.items);
  const isAligned = real.items.length === found.items.length;
  return {
    ...page,
    path,
    items: isAligned
      ? found.items.filter((_, at) => fresh.has(real.items[at] as Json))
      : fresh.size > 0
        ? found.items
        : [],
    envelope: path ? withValueAt(json, path, []) : json,
    // The API's total also counts the items that a hook has dropped.
    total: isAligned ? page.total : undefined,
    onward: page.onward && { ...page.onward, path, total: isAligned ? page.onward.total : undefined },
  };
}

function readActualPage(exchange: Exchange, reply: Reply, found: Items, before?: Onward): Page {
  const { step, values } = exchange;
  const { paging } = step;
  const { path, items: given } = found;
  const { length } = given;
  const envelope = path ? withValueAt(reply.json, path, []) : (reply.json ?? null);
  if (step.risk !== "read" || paging?.style === "none") return { ...found, envelope };

  const fresh = before && freshItems(given, before.seen);
  const items = fresh?.items ?? given;
  const start = before ?? startOf(exchange, length);
  const read: Progress = {
    passed: start.passed + items.length,
    pages: start.pages + (items.length > 0 || length === 0 ? 1 : 0),
    exact: start.exact && (items.length === length || items.length === 0),
    longest: Math.max(start.longest, length),
    idle: items.length > 0 ? 0 : start.idle + 1,
  };
  const asked = numberAt(values, paging?.size);
  const full = read.passed > length && before ? length >= start.longest : mayBeFull(length, asked, paging);
  const signals = readSignals(exchange, reply, found);
  const root = before?.root ?? (paging?.base ? linkRoot(reply.url, step.operation.path, paging.base) : undefined);
  const arrival = { exchange, reply, items: given, signals, root };

  // A total that has just been reached may count only this page, or stop at a ceiling.
  const stated = signals.total ?? before?.total ?? -1;
  const isSizeOpen = (asked ?? paging?.usual) === undefined && length >= SMALLEST_PAGE;
  const mayCountPage = stated === length && paging?.position && (full || isSizeOpen);
  const isSuspect = mayCountPage || ([length, read.passed].includes(stated) && nextRequest(arrival)?.offered);
  const total = stated >= read.passed && !isSuspect ? stated : undefined;
  const more = saysMore({ ...signals, total }, read, exchange);
  const page = { items, path, envelope, total };
  if (more === false) return page;

  const members = Object.fromEntries(
    Object.entries(isObject(reply.json) ? reply.json : {}).map(([key, value]) => [
      key,
      typeof value === "object" ? null : value,
    ]),
  );
  // This digests every item, so it waits until another page is needed.
  const seen = (): Seen | undefined => (fresh ?? freshItems(given, undefined)).seen;
  const origin = read.exact && read.passed === read.longest ? (before ? before.origin : values) : undefined;
  const kept = { ...read, short: !full, path, members, total, root, origin, paging: before?.paging };
  /** `mayBeCut` is for a list that shows no sign of going on, but whose API chose how many items to give. */
  const stop = (doubt?: string | false, mayBeCut = false): Page => {
    const failing = signals.more || (more && read.exact) ? { more: true } : { doubt: doubt || undefined };
    const isOpen = failing.more || failing.doubt || (mayBeCut && paging?.size);
    return isOpen &&
      origin &&
      read.passed > 0 &&
      !kept.paging &&
      (paging?.size || spareNumbers(step, origin).length > 0)
      ? { ...page, more, onward: { ...kept, seen: seen(), values: origin, offered: false, failing } }
      : { ...page, ...failing };
  };
  const next = nextRequest({ ...arrival, more });
  if (!next) {
    if (signals.next) return { ...page, more: true };
    // An API that gave a cursor before, or documents one, ends its list by leaving it out.
    if (before || paging?.next || pointsNowhere(signals, reply)) return stop();
    if (paging?.position) return stop(full && "its page is full and names no next one");
    // Asked for more than it allows, an API may give its default number instead.
    const mayFallBack = length >= SMALLEST_PAGE && length < (asked ?? 0) && (asked ?? 0) > (paging?.max ?? 0);
    const isCapLike = full && paging && (paging.size || length === paging.usual || length === paging.max);
    return stop(isCapLike && "it may cut the list here", isSizeOpen || mayFallBack);
  }

  const offered = next.offered || (more === true && read.exact);
  const onward = { ...page, more, onward: { ...next, ...kept, seen: seen(), offered } };
  if (items.length > 0)
    return !offered && !full && paging?.fills && (before || (asked ?? paging.usual)) ? page : onward;

  if (length > 0) {
    // Page 1 repeats the first page wherever pages count from 1.
    if (paging?.style === "page" && numberAt(values, paging.position) === 1 && read.idle === 1 && paging.first !== 1)
      return onward;
    // An API may give its last page for any number past the end.
    const isClamped = !next.offered && read.pages > 1 && paging?.style !== "cursor";
    const isWhole = stated === length || (asked !== undefined && length > asked);
    return stop(
      full && !isClamped && !isWhole && "it repeats a page when asked for the next",
      isSizeOpen && !isWhole && !next.offered,
    );
  }
  const moves =
    writeJson([next.link ?? null, next.values as Json]) !== writeJson([exchange.link ?? null, values as Json]);
  if (!offered || !moves) return stop();
  if (next.offered && numberAt(next.values, paging?.style === "cursor" ? undefined : paging?.position) === undefined)
    return read.idle < MOST_IDLE.pointed ? onward : stop("it keeps sending empty pages");
  return read.idle < MOST_IDLE.counted ? onward : stop();
}
