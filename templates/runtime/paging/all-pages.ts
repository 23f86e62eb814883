import type { Json } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { operationKey } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Exchange, Send } from "../http/message.ts";
import { itemsOf } from "./items.ts";
import { fetchPage, type Page, readPage } from "./page.ts";
import { LARGE_PAGE, withPageSize } from "./size.ts";

const MOST_PAGES = 1000;
const MOST_ITEMS = 50_000;

const refusal = (step: Step, cause: string): Refusal =>
  new Refusal(`Cannot read all of ${operationKey(step.operation)}: ${cause}.`);

/** Every item of a list. A guard that saw only a part would decide wrongly, so a part is never returned. */
export async function readAllPages({ step, values }: Exchange, send: Send): Promise<Json[]> {
  const exchange = { step, values: withPageSize(step, values, step.paging?.max ?? LARGE_PAGE) };
  const reply = await send(exchange);
  const found = itemsOf(step, reply.json ?? null);
  const omitsEmptyList = step.list !== undefined || reply.json === undefined || reply.json === null;
  if (reply.text !== undefined || reply.file || (!found && !omitsEmptyList))
    throw refusal(step, "its reply is no list");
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
