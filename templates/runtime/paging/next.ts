import { type Json, toText, valueAt } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Target, Values } from "../../model/plan/operation.ts";
import type { Paging } from "../../model/plan/paging.ts";
import { isCount } from "../../model/plan/paging-names.ts";
import { bareName, wordsOf } from "../../model/words.ts";
import type { Exchange, Reply } from "../http/message.ts";
import { nextInHeader, nextInLinks, resolveLink } from "./links.ts";
import type { Signals } from "./signals.ts";
import { numberAt, sending, sentAt } from "./size.ts";

/** The request for the page after this one. */
export interface Next extends Omit<Exchange, "step"> {
  /** The API pointed to it. Otherwise it is only the next in line, and may lie past the end. */
  offered: boolean;
}

interface Arrival {
  exchange: Exchange;
  reply: Reply;
  items: Json[];
  signals: Signals;
  /** Whether the reply tells, by a flag or by its figures, that more items follow. */
  more?: boolean;
  root?: string[];
}

function linkIn({ next, nextName }: Signals, paging: Paging | undefined): string | undefined {
  if (typeof next !== "string" || next === "") return undefined;
  if (paging?.style === "cursor" && /token|cursor|id$/i.test(nextName)) return undefined;
  return /^(https?:\/\/|[/?])|\?.*=/.test(next) || /(url|uri|link|href)$/i.test(nextName) ? next : undefined;
}

function counted(paging: Paging, position: Target, { exchange, items, signals }: Arrival): number {
  const sent = numberAt(exchange.values, position);
  if (paging.style === "offset") return (sent ?? paging.first ?? 0) + items.length;
  // When nothing tells whether pages count from 0 or 1, page 1 is asked for: a repeat is noticed, and a gap is not.
  return (sent ?? paging.first ?? (signals.page === 1 ? 1 : 0)) + 1;
}

function afterLastItem(paging: Paging, position: Target, { exchange: { values }, items }: Arrival): Next | undefined {
  const [first, last] = [items[0], items.at(-1)].map((item) => valueAt(item, paging.last ?? []) ?? undefined);
  if (first === undefined || last === undefined) return undefined;
  const [from, to] = [first, last].map((id) => toText(id).padStart(40, "0")) as [string, string];
  const falls = paging.before && (from > to || sentAt(values, paging.before) !== undefined);
  return { values: sending(values, (falls && paging.before) || position, last), offered: false };
}

/** With no input known to page, the reply may still show one: a Range header, or a parameter named like its cursor. */
function byReply({
  exchange: { step, values },
  items,
  signals: { range, next, nextName },
  more,
}: Arrival): Next | undefined {
  const taker = step.operation.parameters.find(({ name }) =>
    [bareName(name), `next${bareName(name)}`].includes(bareName(nextName)),
  );
  if (taker && next) return { values: sending(values, [taker.in, taker.name], next), offered: true };
  if (!range) return undefined;
  const header = step.operation.parameters.find(({ name }) => bareName(name) === "range");
  const wanted = `${range.prefix}${range.last + 1}-${range.last + items.length}`;
  if (header && header.in !== "header") return undefined;
  return { values: sending(values, ["header", header?.name ?? "Range"], wanted), offered: more === true };
}

/** The whole-number inputs that could turn the pages under a name that we do not know. Bounds and ids cannot. */
export function spareNumbers({ operation, paging }: Step, values: Values): Target[] {
  return operation.parameters
    .filter(({ in: place, schema }) => place === "query" && /integer|number/.test(schema.type ?? "") && !schema.enum)
    .filter(({ name }) => !wordsOf(name).some((word) => /^(id|min|max|since|until|after|before)$/.test(word)))
    .map(({ name }): Target => ["query", name])
    .filter((target) => target.join() !== paging?.size?.join() && sentAt(values, target) === undefined)
    .slice(0, 3);
}

/** Whether the reply has a place for the next page, and leaves it empty. */
export const pointsNowhere = ({ next }: Signals, reply: Reply): boolean =>
  next === null || next === "" || (next === undefined && nextInHeader(reply.headers.link) === null);

/** Undefined when the reply says that nothing follows, or when there is no way to ask. */
export function nextRequest(arrival: Arrival): Next | undefined {
  const { exchange, reply, signals, more, root } = arrival;
  const { values, step } = exchange;
  const { paging } = step;
  const inBody = linkIn(signals, paging) ?? nextInLinks(reply.json);
  const given = inBody ?? nextInHeader(reply.headers.link) ?? undefined;
  const link = given === undefined ? undefined : resolveLink(given, reply.url, inBody ? root : undefined);
  const byLink = link === undefined ? undefined : { values, link, offered: true };
  const position = paging?.position;
  if (exchange.link || (inBody && !position)) return byLink;
  if (!paging || !position || paging.style === "link") return byLink ?? byReply(arrival);
  if (!link && !more && pointsNowhere(signals, reply)) return undefined;

  const pointer = inBody || signals.next === "" ? undefined : (signals.next ?? undefined);
  const pointed = (value: Json): Next => ({ values: sending(values, position, value), offered: true });
  if (paging.style === "cursor")
    return pointer === undefined
      ? (byLink ?? (paging.last && afterLastItem(paging, position, arrival)))
      : pointed(pointer);

  // Our own request is safer than a link, which often names the host behind a proxy.
  const named = link && new URL(link).searchParams.get(position.at(-1) ?? "");
  if (named) return pointed(isCount(named) ? Number(named) : named);
  if (link && position[0] === "query") return byLink;
  if (pointer !== undefined && bareName(signals.nextName).endsWith(bareName(position.at(-1) ?? "")))
    if (isCount(pointer) ? Number(pointer) > 0 : typeof pointer === "string")
      return pointed(isCount(pointer) ? Number(pointer) : pointer);
  // After a cursor, a number means nothing.
  if (sentAt(values, position) !== undefined && numberAt(values, position) === undefined) return undefined;
  return { values: sending(values, position, counted(paging, position, arrival)), offered: Boolean(link) };
}
