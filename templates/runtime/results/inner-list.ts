import type { Exchange, Reply } from "../http/message.ts";
import { type Items, innerList } from "../paging/items.ts";
import { type Page, readPage } from "../paging/page.ts";
import { isSmall } from "./columns.ts";
import { offer } from "./cursor.ts";
import type { Presentation } from "./presentation.ts";
import { INNER_ROWS } from "./record.ts";

/** Reads a list inside a record. Unless the action pages, the figures beside it are the record's own. */
export function innerPage(exchange: Exchange, reply: Reply, found: Items): Page {
  const { step } = exchange;
  const mayPage = step.paging?.position !== undefined || found.path?.length !== 1;
  return readPage(mayPage ? exchange : { ...exchange, step: { ...step, paging: { style: "none" } } }, reply, found);
}

/** The words that offer the rest of a record's longest list, of which its summary shows the first rows. */
export async function offerInnerList(presentation: Presentation, exchange: Exchange, reply: Reply): Promise<string> {
  const json = reply.json ?? null;
  const found = innerList(json);
  if (!found || found.items.length <= INNER_ROWS || isSmall(json)) return "";
  const page = innerPage(exchange, reply, found);
  const listing = { ...page, items: page.items.slice(INNER_ROWS), shown: INNER_ROWS, fetched: page.items.length };
  const view = { ...presentation.view, limit: listing.items.length };
  return `${found.path.join(".")}: ${await offer({ ...presentation, view }, { kind: "list", listing })}`;
}
