import { type Json, valueAt, withValueAt, writeJson } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { operationKey } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Exchange, Reply, Send } from "../http/message.ts";
import { fetchPage } from "./fetch-page.ts";
import { findMap, type Items, innerLists, itemsOf, refusePartlyFailed } from "./items.ts";
import { nextInHeader, nextInLinks } from "./links.ts";
import { entriesOf, mapOf } from "./maps.ts";
import { type Page, readPage } from "./page.ts";
import { LARGE_PAGE, withPageSize } from "./size.ts";

const MOST_PAGES = 1000;
const MOST_ITEMS = 50_000;

const refusal = (step: Step, cause: string): Refusal =>
  new Refusal(`Cannot read all of ${operationKey(step.operation)}: ${cause}.`);

/** Every item of a list. A guard that saw only a part would decide wrongly, so a part is never returned. */
export async function readAllPages({ step, values }: Exchange, send: Send): Promise<Json[]> {
  const exchange = { step, values: withPageSize(step, values, step.paging?.max ?? LARGE_PAGE) };
  const reply = await send(exchange);
  const [inner, ...others] = step.paging?.position ? innerLists(reply.json ?? null) : [];
  const found = itemsOf(step, reply.json ?? null) ?? (others.length === 0 ? inner : undefined);
  const omitsEmptyList = step.list !== undefined || reply.json === undefined || reply.json === null;
  if (reply.text !== undefined || reply.file || (!found && !omitsEmptyList))
    throw refusal(step, "its reply is no list");
  refusePartlyFailed(step, reply.json ?? null);
  return readOnward(step, readPage(exchange, reply, found ?? { items: [] }), send);
}

/** The items of `first` and of every page after it, or the first `limit` of them. It throws rather than give a part. */
export async function readOnward(step: Step, first: Page, send: Send, limit = Infinity): Promise<Json[]> {
  let page = first;
  const pages = [page.items];
  let count = page.items.length;
  while (page.onward && count < limit) {
    if (pages.length === MOST_PAGES) throw refusal(step, `it has more than ${MOST_PAGES} pages`);
    if (page.onward.passed >= MOST_ITEMS) throw refusal(step, `it has more than ${MOST_ITEMS} items`);
    page = await fetchPage(step, page.onward, send);
    pages.push(page.items);
    count += page.items.length;
  }
  if (count < limit && page.more) throw refusal(step, `the API has more than the ${count} items that can be reached`);
  if (count < limit && page.doubt) throw refusal(step, `the API may have more than ${count} items: ${page.doubt}`);
  return pages.flat().slice(0, limit);
}

/** A paged reply that is no list, with its map or each of its lists read to the end. It throws rather than give a part. */
export async function readRecordOnward(exchange: Exchange, reply: Reply, send: Send): Promise<Json> {
  const { step } = exchange;
  let json = reply.json ?? null;
  if (!step.paging?.position && !nextInLinks(json) && !nextInHeader(reply.headers.link)) return json;
  const replies = new Map<string, Promise<Reply>>();
  const sendOnce: Send = (next) => {
    const key = writeJson([next.link ?? null, next.values as Json]);
    const answer = replies.get(key) ?? send(next);
    replies.set(key, answer);
    return answer;
  };
  const read = (found: Items): Promise<Json[]> => readOnward(step, readPage(exchange, reply, found), sendOnce);

  const map = findMap(json);
  if (map) return withValueAt(json, map, mapOf(await read({ items: entriesOf(valueAt(json, map)) ?? [] })));
  const lists = innerLists(json);
  for (const found of lists.length > 0 ? lists : innerLists(json, (item) => item !== undefined)) {
    // Once the longest list has been read, one that was the same on every page is not what the API pages.
    const later = await Promise.all([...replies.values()].map((answer) => answer.catch(() => reply)));
    const isConstant = later.every(
      (page) => writeJson(valueAt(page.json, found.path) ?? null) === writeJson(found.items),
    );
    if (json === reply.json || !isConstant) json = withValueAt(json, found.path, await read(found));
  }
  return json;
}
