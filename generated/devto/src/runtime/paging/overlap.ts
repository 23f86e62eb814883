import { createHash } from "node:crypto";
import { type Json, toText, valueAt, writeJson } from "../../model/json.ts";

/** Enough of a page to tell whether the next one repeats it. */
export interface Mark {
  digest: string;
  /** The ids of its last items. */
  ids: string[];
}

const REMEMBERED_IDS = 100;

/** Each item's id; none unless they tell all the items apart. */
function idsOf(items: Json[]): string[] {
  const ids = items.map((item) => toText(valueAt(item, ["id"]) ?? ""));
  return !ids.includes("") && new Set(ids).size === ids.length ? ids : [];
}

export function markOf(items: Json[]): Mark {
  const ids = idsOf(items);
  const known = ids.length > 0 ? ids : items;
  const ends = writeJson([known.length, known[0], known[known.length >> 1], known.at(-1)]);
  return { digest: createHash("sha1").update(ends).digest("base64"), ids: ids.slice(-REMEMBERED_IDS) };
}

/**
 * The items that the page before did not have. Pages overlap when an API ignores the position, when its cursor
 * includes the item that it names, when new items push the list along, and when an edit moves an item to its end.
 */
export function freshItems(items: Json[], mark: Mark, before: Mark | undefined): Json[] {
  if (!before) return items;
  const [seen, ids] = [new Set(before.ids), idsOf(items)];
  return mark.digest === before.digest ? [] : items.filter((_, at) => !seen.has(ids[at] ?? ""));
}
