import { holds } from "../../model/expression.ts";
import type { Json } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { type Items, itemsOf } from "../paging/items.ts";

/** An item that the expression cannot judge is not known to have gone through, so it counts as failed. */
function hasFailed({ failed }: Step, item: Json): boolean {
  try {
    return failed !== undefined && holds(failed, item);
  } catch {
    return true;
  }
}

/** The items that the API refused inside a success. A reply that is no list counts as one item; `found` are its items, if known. */
export const failedItems = (step: Step, json: Json, found?: Items): Json[] =>
  step.failed === undefined
    ? []
    : ((found ?? itemsOf(step, json))?.items ?? [json]).filter((item) => hasFailed(step, item));

/** Says how many of a list's items failed. `sorted` tells that they are shown first. */
export function failureHeading(failed: number, all: number, sorted: boolean): string {
  if (failed === all) return all === 1 ? "Failed." : `All ${all} failed.`;
  return `${failed} of ${all} failed${sorted ? " (listed first)" : ""}; the other ${all - failed} went through.`;
}
