import type { Json } from "../json.ts";
import { operationKey } from "../plan/operation.ts";
import { Refusal } from "../refusal.ts";
import type { Exchange, Send } from "../wire/message.ts";
import { itemsOf } from "./items.ts";
import { fetchPage, readPage } from "./page.ts";
import { LARGE_PAGE, withPageSize } from "./size.ts";

const MOST_PAGES = 100;
const MOST_ITEMS = 50_000;

/** Every item of a list. A guard that saw only a part would decide wrongly, so a part is never returned. */
export async function readAllPages({ step, values }: Exchange, send: Send): Promise<Json[]> {
  const refusal = (cause: string): Refusal =>
    new Refusal(`Cannot read all of ${operationKey(step.operation)}: ${cause}.`);
  const exchange = { step, values: withPageSize(step, values, step.paging?.max ?? LARGE_PAGE) };
  const reply = await send(exchange);
  const found = itemsOf(step, reply.json ?? null);
  const omitsEmptyList = step.list !== undefined || reply.json === undefined || reply.json === null;
  if (reply.text !== undefined || reply.file || (!found && !omitsEmptyList)) throw refusal("its reply is no list");

  let page = readPage(exchange, reply, found ?? { items: [] });
  const pages = [page.items];
  while (page.onward) {
    if (pages.length === MOST_PAGES) throw refusal(`it has more than ${MOST_PAGES} pages`);
    if (page.onward.passed >= MOST_ITEMS) throw refusal(`it has more than ${MOST_ITEMS} items`);
    page = await fetchPage(step, page.onward, send);
    pages.push(page.items);
  }
  if (page.more || page.brimful) throw refusal("the API may have more items, and no known way to ask for them");
  return pages.flat();
}
