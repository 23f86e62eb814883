import { type Json, withValueAt, writeJson } from "../../model/json.ts";
import type { Listing } from "./cursor.ts";
import { someNames } from "./omitted.ts";
import { fullItem, type Projection } from "./projection.ts";
import { envelopeLines, type Rendered, rowsText } from "./rows.ts";
import { budgetOf, isFull, joinLines } from "./text.ts";
import { estimateTokens, fitItems } from "./tokens.ts";

/** The part of a list that one result shows. */
interface ListText extends Rendered {
  count: number;
}

const NAMED_FIELDS = 5;
/** So few rows are counted at a glance. */
const FEW = 3;

/** Says what a summary leaves out, and teaches the control that gets it. */
export const omittedNote = ({ omitted }: Rendered, named = NAMED_FIELDS, how = "params.fields"): string =>
  omitted.length > 0 ? `Omitted (${how}): ${someNames(omitted, named)}` : "";

function fullText(listing: Listing, items: Json[], limit: number, projection: Projection): ListText {
  const { view } = projection;
  const { path, envelope } = listing;
  // Items that an expression made have no place in the API's JSON, so their page is shown as it came.
  if (!path && envelope !== null && !view.where && !view.fields)
    return { text: writeJson(envelope), omitted: [], count: items.length };
  return fitItems(Math.min(limit, items.length), budgetOf(view), (count) => {
    const shown = items.slice(0, count).map((item) => fullItem(projection, item));
    return { text: writeJson(withValueAt(envelope, path ?? [], shown)), omitted: [] };
  });
}

/** As many of `items` as the limit and the budget allow. Only a single item can exceed the budget. */
export function listText(listing: Listing, items: Json[], limit: number, projection: Projection): ListText {
  if (isFull(projection.view)) return fullText(listing, items, limit, projection);
  const heading = listing.shown === 0 ? joinLines(...envelopeLines(listing, projection)) : "";
  const budget = budgetOf(projection.view) - estimateTokens(heading);
  const part = fitItems(Math.min(limit, items.length), budget, (count) => rowsText(items.slice(0, count), projection));
  return { ...part, text: joinLines(heading, part.text) };
}

/** Where the shown items stand in the list. `matches` counts those at hand that `where` let through. */
export function tally(
  { shown, fetched, total, onward, more, doubt }: Listing,
  count: number,
  matches?: number,
): string {
  const range = shown === 0 ? `${count}` : `${shown + 1}-${shown + count}`;
  const whole = !onward && !more && !doubt;
  const known = whole && shown > 0 ? Math.max(fetched, total ?? 0) : (total ?? (whole ? fetched : undefined));
  const way = doubt ? ` The API may have more: ${doubt}.` : " The API has more, but no known way to page.";
  const beyond = whole || onward ? "" : way;
  if (matches !== undefined) {
    const looked = whole ? `all ${fetched}` : `the first ${fetched}${known === undefined ? "" : ` of ${known}`}`;
    const all = shown + matches;
    const some = `${count === all ? all : `${range} of ${all}`} ${all === 1 ? "match" : "matches"}`;
    const found = count === 0 ? `No ${shown > 0 ? "more " : ""}matches` : some;
    return `${found} in ${looked}.${beyond}`;
  }
  if (count === 0 && shown > 0 && beyond) return beyond.trim();
  if (count === 0) return `No ${shown > 0 ? "more " : ""}items${onward ? " yet" : ""}.${beyond}`;
  if (whole && shown === 0 && known === count) return count > FEW ? `${count} in all.` : "";
  return `${range} ${known === undefined ? "shown" : `of ${known}`}.${beyond}`;
}
