import type { View } from "../../model/definitions/controls.ts";
import { type Json, valueAt } from "../../model/json.ts";
import type { Exchange, Reply } from "../http/message.ts";
import { type Items, innerLists } from "../paging/items.ts";
import { nextInLinks } from "../paging/links.ts";
import { type Page, readPage } from "../paging/page.ts";
import { inline } from "./cells.ts";
import { isSmall } from "./columns.ts";
import { offer } from "./cursor.ts";
import type { Presentation } from "./presentation.ts";
import { INNER_ROWS } from "./record.ts";

const MOST_OFFERS = 8;

/** Reads a list inside a record. Unless the action pages, the figures beside it are the record's own. */
export function innerPage(exchange: Exchange, reply: Reply, found: Items): Page {
  const { step } = exchange;
  const mayPage = step.paging?.position !== undefined || found.path?.length !== 1 || nextInLinks(reply.json);
  return readPage(mayPage ? exchange : { ...exchange, step: { ...step, paging: { style: "none" } } }, reply, found);
}

/** The list of a record that `where` or `limit` is meant for: the longest, or the longest with the filter's fields. */
export function narrowedList(json: Json, { where = {} }: View): Items | undefined {
  const lists = innerLists(json);
  const hasField = (items: Json[], name: string): boolean =>
    items.some((item) => valueAt(item, name.split(".")) !== undefined);
  return lists.find(({ items }) => Object.keys(where).every((name) => hasField(items, name))) ?? lists[0];
}

/** The words that offer the rest of each of a record's lists, of which its summary shows the first rows. */
export async function offerInnerLists(presentation: Presentation, exchange: Exchange, reply: Reply): Promise<string> {
  const json = reply.json ?? null;
  const lines: string[] = [];
  for (const found of isSmall(json) ? [] : innerLists(json).slice(0, MOST_OFFERS)) {
    const page = innerPage(exchange, reply, found);
    const shown = Math.min(INNER_ROWS, page.items.length);
    if (page.items.length === shown && (lines.length > 0 || !page.onward?.offered)) continue;
    const listing = { ...page, items: page.items.slice(shown), shown, fetched: page.items.length };
    const view = { ...presentation.view, limit: Math.max(INNER_ROWS, listing.items.length) };
    lines.push(`${inline(found.path.join("."))}: ${await offer({ ...presentation, view }, { kind: "list", listing })}`);
  }
  return lines.join("\n");
}
