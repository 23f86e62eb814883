import type { Json } from "../../model/json.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import { shownItems } from "../paging/items.ts";
import { limitOf } from "../paging/size.ts";
import { listText, omittedNote, tally } from "./list-text.ts";
import { writes } from "./presentation.ts";
import { projectionOf } from "./projection.ts";
import { valueText } from "./record.ts";
import { joinLines } from "./text.ts";
import { fittingLength, SUMMARY_TOKENS } from "./tokens.ts";

/** The default first result for a reply, without its handle. */
export function summarize(action: Action, json: Json, lookup: SchemaLookup): string {
  const step = lastStep(action);
  const found = shownItems(action, json);
  const sent = writes(action) ? {} : undefined;
  const projection = projectionOf({ action, view: {}, lookup }, found ? found.path : [], sent);
  const listing = found && { ...found, envelope: json, shown: 0, fetched: found.items.length };
  const limit = sent && listing ? listing.fetched : limitOf(step, {}, {}, action.rows);
  const part = listing && listText(listing, listing.items, limit, projection);
  const shown = part ?? valueText(json, projection);
  const footer = listing && part && tally(listing, part.count);
  return joinLines(shown.text.slice(0, fittingLength(shown.text, SUMMARY_TOKENS)), omittedNote(shown), footer);
}
