import { createHash } from "node:crypto";
import { type Json, valueAt, writeJson } from "../json.ts";

/** Enough of a page to tell whether the next one repeats it. */
export interface Mark {
  digest: string;
  /** The id of its last item, if no other item has it. */
  lastId?: string;
}

function idOf(item: Json | undefined): string | undefined {
  const id = valueAt(item, ["id"]);
  return typeof id === "string" || typeof id === "number" ? String(id) : undefined;
}

/** Where the only item with this id stands, or -1. */
function placeOf(items: Json[], id: string | undefined): number {
  const matches = (item: Json): boolean => idOf(item) === id;
  const first = id === undefined ? -1 : items.findIndex(matches);
  return first >= 0 && first === items.findLastIndex(matches) ? first : -1;
}

export function markOf(items: Json[]): Mark {
  const ends = writeJson([items.length, items[0], items[items.length >> 1], items.at(-1)]);
  const lastId = idOf(items.at(-1));
  return {
    digest: createHash("sha1").update(ends).digest("base64"),
    lastId: placeOf(items, lastId) >= 0 ? lastId : undefined,
  };
}

/**
 * The items that the page before did not have. Pages overlap when an API ignores the position, when its cursor
 * includes the item that it names, and when new items push the list along.
 */
export function freshItems(items: Json[], mark: Mark, before: Mark | undefined): Json[] {
  if (!before) return items;
  return mark.digest === before.digest ? [] : items.slice(placeOf(items, before.lastId) + 1);
}
