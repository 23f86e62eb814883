import { createHash } from "node:crypto";
import { isId } from "../../model/fields.ts";
import { isObject, type Json, writeJson } from "../../model/json.ts";

/** Enough of the pages so far to tell whether the next one repeats them. */
export interface Seen {
  /** Digests of the first page and of the latest. */
  pages: string[];
  /** Digests of the latest page's last items. */
  items: string[];
}

const REMEMBERED_ITEMS = 100;
const TELLING_LENGTH = 10;

const digestOf = (text: string): string => createHash("sha1").update(text).digest("base64").slice(0, 12);

/** How many of a page's first items ended the page before. Where equal items are usual, that could be chance. */
function overlapOf(earlier: string[], later: string[]): number {
  const tail = earlier.slice(earlier.indexOf(later[0] ?? ""));
  const areUnique = earlier.length >= TELLING_LENGTH && new Set(earlier).size === earlier.length;
  return areUnique && tail.every((digest, at) => digest === later[at]) ? tail.length : 0;
}

/**
 * The items that are new. Pages overlap when an API ignores the position or starts over, when its cursor includes the
 * item that it names, and when new items push the list along. Different items may share an id, and items without one
 * may be equal, so an item is a repeat only if it is equal in everything, and either has an id or is part of the run
 * that ended the page before.
 */
export function freshItems(items: Json[], before: Seen | undefined): { items: Json[]; seen?: Seen } {
  if (items.length === 0) return { items, seen: before };
  const digests = items.map((item) => digestOf(writeJson(item)));
  const page = digestOf(digests.join());
  if (before?.pages.includes(page)) return { items: [], seen: before };
  const known = new Set(before?.items);
  const overlap = overlapOf(before?.items ?? [], digests);
  const isRepeat = (item: Json, at: number): boolean =>
    at < overlap || (known.has(digests[at] ?? "") && isObject(item) && Object.keys(item).some(isId));
  return {
    items: items.filter((item, at) => !isRepeat(item, at)),
    seen: { pages: [before?.pages[0] ?? page, page], items: digests.slice(-REMEMBERED_ITEMS) },
  };
}

/** The index of an item among the `count` that have been seen, or -1. Only the last of them are remembered. */
export function placeOf(item: Json, seen: Seen | undefined, count: number): number {
  const digests = seen?.items ?? [];
  const at = digests.lastIndexOf(digestOf(writeJson(item)));
  return at < 0 ? at : at + count - digests.length;
}
