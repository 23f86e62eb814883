import type { Json } from "../../model/json.ts";
import { lastStep } from "../../model/plan/action.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import type { Result } from "../contract/result.ts";
import { fetchPage } from "../paging/fetch-page.ts";
import type { Onward } from "../paging/page.ts";
import { helpfulSize } from "../paging/size.ts";
import { inline } from "./cells.ts";
import { type Kept, type Listing, offer } from "./cursor.ts";
import { listText, tally } from "./list-text.ts";
import type { Presentation } from "./presentation.ts";
import type { Projection } from "./projection.ts";
import type { Rendered } from "./rows.ts";
import { isFull, presentText } from "./text.ts";
import { filterOf } from "./where.ts";

/** One call asks the API for at most this many further pages. */
const MOST_PAGES = 9;
/** When nobody chose a limit, a list of up to this many items is shown whole, which saves a turn. */
const SHORT_LIST = 25;

/** The listing with its next page added. */
async function extended(presentation: Presentation, listing: Listing, onward: Onward): Promise<Listing> {
  const step = lastStep(presentation.action);
  const page = await fetchPage(step, onward, presentation.send, helpfulSize(step, presentation.view));
  const { path, envelope } = page.items.length > 0 ? page : listing;
  return {
    ...page,
    path,
    envelope: path || listing.items.length === 0 ? envelope : null,
    items: listing.items.concat(page.items),
    total: page.total ?? listing.total,
    shown: listing.shown,
    fetched: listing.fetched + page.items.length,
  };
}

/** How many items it takes to meet `count` of the hits. Equal scalars are told apart only by their place. */
function itemsThrough(items: Json[], hits: Json[], count: number): number {
  let passed = 0;
  for (let hit = 0; hit < count; passed++) if (items[passed] === hits[hit]) hit++;
  return passed;
}

interface Showing {
  projection: Projection;
  /** The line that says which fields are left out. */
  note(shown: Rendered): Promise<string> | string;
  kept?: Kept;
  /** Nobody chose a number, and the API takes none, so a page that is known not to be the last is enough. */
  glance?: boolean;
  /** Nobody chose the limit, so it may be passed to finish a short list. */
  flexible?: boolean;
}

/** Shows the next items of a list, fetching pages only while the result has room. The view's `limit` is set. */
export async function presentList(presentation: Presentation, start: Listing, showing: Showing): Promise<Result> {
  const { projection, note, kept, glance, flexible } = showing;
  const limit = presentation.view.limit ?? 0;
  const filter = filterOf(projection);
  const matching = (items: Json[]): Json[] => (filter ? items.filter(filter) : items);
  let listing = start;
  let hits = matching(listing.items);
  let part = listText(listing, hits, limit, projection);
  let trouble = "";

  // At the full level a page whose list has no path is shown as it came, so it cannot be joined to the next.
  const isEnough = (): boolean =>
    hits.length > 0 && !filter && ((glance && listing.onward?.offered) || (isFull(presentation.view) && !listing.path));
  const mayFinish = (): boolean =>
    Boolean(flexible) &&
    !filter &&
    Math.max(hits.length, listing.total ?? 0) <= SHORT_LIST &&
    (listing.total !== undefined || (hits.length > limit && !listing.onward?.offered));
  for (let pages = 0; listing.onward && pages < MOST_PAGES; pages++) {
    if (!mayFinish() && (part.count >= limit || part.count < hits.length || isEnough())) break;
    const had = listing.items.length;
    try {
      listing = await extended(presentation, listing, listing.onward);
    } catch (error) {
      // What is at hand is still worth showing, and the cursor tries the page again.
      if (!(error instanceof Refusal) || had === 0) throw error;
      trouble = `The next page failed: ${inline(clip(error.message, 200))}`;
      break;
    }
    if (had === 0) projection.check(listing.items);
    hits = hits.concat(matching(listing.items.slice(had)));
    part = listText(listing, hits, limit, projection);
  }

  if (flexible && !listing.onward && hits.length > limit && hits.length <= SHORT_LIST) {
    const whole = listText(listing, hits, hits.length, projection);
    if (whole.count === hits.length) part = whole;
  }

  const { count } = part;
  const passed = count < hits.length ? itemsThrough(listing.items, hits, count) : 0;
  const items = count < hits.length ? listing.items.slice(passed) : [];
  const rest = { ...listing, items, envelope: listing.path ? listing.envelope : null, shown: listing.shown + count };
  const still = kept && listing === start && items.length > 0 ? { ...kept, skip: kept.skip + passed } : undefined;
  const more =
    items.length > 0 || listing.onward ? await offer(presentation, { kind: "list", listing: rest }, still) : "";
  // Whole JSON stays plain JSON.
  const isPlain =
    isFull(presentation.view) &&
    !filter &&
    !more &&
    !listing.more &&
    !listing.doubt &&
    listing.shown === 0 &&
    count > 0;
  const footer = [trouble, isPlain ? "" : tally(listing, count, filter && hits.length), more].filter(Boolean).join(" ");
  return presentText(presentation, part.text, { note: await note(part), afterwards: footer });
}
