import type { View } from "../../model/definitions/controls.ts";
import { type Json, valueAt, withValueAt } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Target, Values } from "../../model/plan/operation.ts";
import type { Paging } from "../../model/plan/paging.ts";

const DEFAULT_LIMIT = 10;
/** More than a result can show, and a size that APIs seldom refuse. */
export const LARGE_PAGE = 100;
/** No API makes its pages shorter than this unasked. */
export const SMALLEST_PAGE = 5;

export const sentAt = (values: Values, target: Target | undefined): Json | undefined =>
  (target && valueAt(values as Json, target)) ?? undefined;

export function numberAt(values: Values, target: Target | undefined): number | undefined {
  const number = Number(sentAt(values, target));
  return Number.isSafeInteger(number) ? number : undefined;
}

export const sending = (values: Values, target: Target, value: Json): Values =>
  withValueAt(values as Json, target, value) as Values;

/** Whether a page may be as long as the API makes them. A round length may be a cap that the document omits. */
export function mayBeFull(length: number, asked: number | undefined, paging: Paging | undefined): boolean {
  if (length === 0 || length === asked) return length > 0;
  if (length === paging?.usual || length === paging?.max) return true;
  const isKnown =
    asked === undefined ? paging?.usual !== undefined && length < paging.usual && paging.fills : length > asked;
  const isRound = length % (length > LARGE_PAGE ? 50 : 5) === 0 || Number.isInteger(Math.log2(length));
  return !isKnown && length >= 10 && isRound;
}

/** Asks for pages of `size`, unless one is set already or it would move the page that a number names. */
export function withPageSize({ paging }: Step, values: Values, size: number | undefined): Values {
  if (!paging?.size || size === undefined || sentAt(values, paging.size) !== undefined) return values;
  const page = paging.style === "page" ? numberAt(values, paging.position) : undefined;
  if (page !== undefined && page !== paging.first) return values;
  return sending(values, paging.size, size);
}

/** A page size is worth sending only when the API's own may be too small for the view. */
export function helpfulSize({ paging, risk }: Step, view: View, rows = DEFAULT_LIMIT): number | undefined {
  if (!paging || risk !== "read") return undefined;
  const size = Math.min(view.where ? LARGE_PAGE : (view.limit ?? rows), paging.max ?? LARGE_PAGE, 5 * LARGE_PAGE);
  return size > (paging.usual ?? DEFAULT_LIMIT) ? size : undefined;
}

/** The values for a list's first request. */
export const firstPage = (step: Step, values: Values, view: View, rows = DEFAULT_LIMIT): Values =>
  withPageSize(step, values, helpfulSize(step, view, rows));

/** How many items to show: the control, else the page size that the caller gave the API, else the action's `rows`. */
export function limitOf(step: Step, values: Values, view: View, rows = DEFAULT_LIMIT): number {
  const size = numberAt(values, step.paging?.size) ?? 0;
  return view.limit ?? (size > 0 && size !== helpfulSize(step, view, rows) ? size : rows);
}
