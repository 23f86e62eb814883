import { type Json, toText, valueAt } from "../../model/json.ts";
import type { Target } from "../../model/plan/operation.ts";
import type { Paging } from "../../model/plan/paging.ts";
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
  // A reply that calls itself page 0 knows better than a silent document.
  return (sent ?? paging.first ?? (signals.page === 0 ? 0 : 1)) + 1;
}

function afterLastItem(paging: Paging, position: Target, { exchange: { values }, items }: Arrival): Next | undefined {
  const [first, last] = [items[0], items.at(-1)].map((item) => valueAt(item, paging.last ?? []) ?? undefined);
  if (first === undefined || last === undefined) return undefined;
  const [from, to] = [first, last].map((id) => toText(id).padStart(40, "0")) as [string, string];
  const falls = paging.before && (from > to || sentAt(values, paging.before) !== undefined);
  return { values: sending(values, (falls && paging.before) || position, last), offered: false };
}

/** Undefined when the reply says that nothing follows, or when there is no way to ask. */
export function nextRequest(arrival: Arrival): Next | undefined {
  const { exchange, reply, signals, root } = arrival;
  const { values, step } = exchange;
  const { paging } = step;
  const header = nextInHeader(reply.headers.link);
  const inBody = linkIn(signals, paging) ?? nextInLinks(reply.json);
  const given = inBody ?? header ?? undefined;
  const link = given === undefined ? undefined : resolveLink(given, reply.url, inBody ? root : undefined);
  const byLink = link === undefined || link === exchange.link ? undefined : { values, link, offered: true };
  const position = paging?.position;
  if (!paging || !position || paging.style === "link" || exchange.link) return byLink;

  const ended = !link && signals.more !== true && (header === null || signals.next === null || signals.next === "");
  if (ended) return undefined;
  if (paging.style === "cursor") {
    const cursor = inBody || signals.next === "" ? undefined : (signals.next ?? undefined);
    if (cursor === undefined) return byLink ?? (paging.last && afterLastItem(paging, position, arrival));
    const stands = toText(cursor) === toText(sentAt(values, position) ?? null);
    return stands ? undefined : { values: sending(values, position, cursor), offered: true };
  }

  // Our own request is safer than a link, which often names the host behind a proxy.
  const named = link && new URL(link).searchParams.get(position.at(-1) ?? "");
  if (link && !named && position[0] === "query") return byLink;
  const number = named && /^\d+$/.test(named) ? Number(named) : counted(paging, position, arrival);
  return { values: sending(values, position, number), offered: Boolean(link) };
}
