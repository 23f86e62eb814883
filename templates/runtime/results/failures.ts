import { holds } from "../../model/expression.ts";
import { isId } from "../../model/fields.ts";
import { isObject, type Json } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { isRecord, reportedIn, verdictOf } from "../http/failure.ts";
import { type Items, itemsOf } from "../paging/items.ts";

const MULTI_STATUS = 207;
/** A write may set these on purpose, so they are failures only with a reason. */
const REFUSED = /^(rejected|denied|invalid|not[_ ]?found|conflict)$/i;
const HISTORY = /^(creat|start|finish|complet|end)(ed)?_?(at|on|time|date)$|^created$/i;

/** An item that the expression cannot judge is not known to have gone through, so it counts as failed. */
function failsBy(expression: string, item: Json): boolean {
  try {
    return holds(expression, item);
  } catch {
    return true;
  }
}

/** Whether a row tells that its part of the request failed. A stored record, with an id and a history, tells of itself. */
function isFailedRow(row: Json, isOutcome: boolean): boolean {
  if (!isObject(row)) return false;
  const { denied, status, errors, data } = verdictOf(row);
  const names = data.map(([name]) => name);
  if (!isOutcome && names.some(isId) && names.some((name) => HISTORY.test(name))) return false;
  // A number under `code` may be the row's own data.
  const isRefused = status !== undefined && (/\D/.test(status) || isOutcome || String(row.code) !== status);
  const hasReason = isOutcome || Boolean(row.reason ?? row.message);
  if (hasReason && typeof row.status === "string" && REFUSED.test(row.status)) return true;
  if (denied || isRefused || errors.length > 0) return true;
  const [only, ...others] = Object.values(row);
  return others.length === 0 && isFailedRow(only ?? null, isOutcome);
}

/** The rows of a reply that is no list, unless they are parts of a record. */
function rowsIn(step: Step, json: Json, isOutcome: boolean): Json[] {
  if (!isObject(json)) return [];
  const verdict = verdictOf(json);
  const all = isOutcome || !isRecord(step, json, verdict);
  return verdict.data.flatMap(([name, rows]) => (Array.isArray(rows) && (all || /results$/i.test(name)) ? rows : []));
}

/**
 * The parts of a request that the API refused inside a success: rows of a write or of a 207, or errors beside the data.
 * `found` are the reply's items, if known. A reply that failed as a whole was thrown when it arrived.
 */
export function failedItems(step: Step, json: Json, found?: Items, status = step.operation.reply.status): Json[] {
  const { failed, risk } = step;
  const items = (): Json[] | undefined => (found ?? itemsOf(step, json))?.items;
  if (failed !== undefined) return (items() ?? [json]).filter((item) => failsBy(failed, item));
  const isOutcome = status === MULTI_STATUS;
  const rows = risk !== "read" || isOutcome ? (items() ?? rowsIn(step, json, isOutcome)) : [];
  const refused = rows.filter((row) => isFailedRow(row, isOutcome));
  return refused.length === 0 && isObject(json) ? reportedIn(step, json) : refused;
}

/** Says how many of a list's items failed. `sorted` tells that they are shown first. */
export function failureHeading(failed: number, all: number, sorted: boolean): string {
  if (failed === all) return all === 1 ? "Failed." : `All ${all} failed.`;
  return `${failed} of ${all} failed${sorted ? " (listed first)" : ""}; the other ${all - failed} went through.`;
}
