import { evaluate, valueOrNull } from "../../model/expression.ts";
import type { Json } from "../../model/json.ts";
import { differs, isObject, type JsonObject, own } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { clip } from "../../model/words.ts";
import { holdsMark, markedWhereDifferent } from "../hiding/marks.ts";
import { mask } from "../hiding/mask.ts";
import { shortJson } from "../wire/shorten.ts";
import type { Call } from "./call.ts";
import { expressionsOf, mentions, type Scope } from "./mapping.ts";
import { rulesFor, shownInputs, shownScope } from "./shown.ts";
import { lookupsOf, runStep } from "./steps.ts";

/** The state that the action changes, as the scope shows it. Empty when the action names none. */
export function recordIn(call: Call, scope: Scope): JsonObject {
  const { record } = call.entry.action;
  const value = record ? evaluate(record, scope) : null;
  return isObject(value) ? value : {};
}

/** A record as the API has it, and as it may be shown. */
export interface RecordState {
  real: JsonObject;
  shown: JsonObject;
}

export async function stateIn(call: Call, scope: Scope): Promise<RecordState> {
  const { record } = call.entry.action;
  const real = recordIn(call, scope);
  if (!record) return { real, shown: real };
  const marked = markedWhereDifferent(real, valueOrNull(record, await shownScope(call, scope)));
  return { real, shown: isObject(marked) ? (mask(marked, { rules: rulesFor(call) }) as JsonObject) : {} };
}

/** One line for each field that differs. Of a hidden one it says only that, and nothing if it is among `untold`. */
export function differenceLines(before: RecordState, after: RecordState, untold: string[] = []): string[] {
  return Object.keys(after.real).flatMap((key) => {
    if (untold.includes(key)) return [];
    const lines = changeLines(before.shown, { [key]: own(after.shown, key) ?? null });
    return lines.length === 0 && differs(own(before.real, key), own(after.real, key)) ? `${key}: changed` : lines;
  });
}

/** The scope with these reads done afresh. Their guards spoke of the state before, so they stay silent. */
export async function reread(call: Call, steps: Step[], scope: Scope): Promise<Scope> {
  const progress = { scope, effects: [] };
  for (const step of steps) await runStep(call, step, progress);
  return progress.scope;
}

/** The fields of the record that the call asked to set. */
export const requested = (call: Call, record: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(call.arguments).filter(([key]) => Object.hasOwn(record, key)));

/** What the record should hold afterwards, as it may be shown. */
export const intended = (call: Call, record: JsonObject): JsonObject => ({
  ...requested({ ...call, ...shownInputs(call) }, record),
  ...call.entry.action.sets,
});

/** What really changed, and what was asked for but is not so. */
export function outcomeLines(call: Call, before: RecordState, after: RecordState): string[] {
  const wanted = intended(call, after.real);
  // Whether a hidden field was already what the caller gave would let them test a guess.
  const hidden = Object.keys(wanted).filter((key) => holdsMark(own(after.shown, key)));
  const ignored = Object.entries(wanted)
    .filter(([key, value]) => !hidden.includes(key) && !holdsMark(value) && differs(value, own(after.real, key)))
    .map(([key]) => `Did not take: ${key} is ${brief(own(after.shown, key))}`);
  const changes = [...differenceLines(before, after, hidden), ...hidden.map((key) => `${key}: sent, and hidden`)];
  const unseen = unrecorded(call, after.real);
  if (unseen.length > 0)
    return [...changes, ...ignored, `Sent, but not checked and not covered by undo: ${unseen.join(", ")}`];
  return [...(changes.length > 0 ? changes : ["Nothing changed."]), ...ignored];
}

/** The arguments that neither find the record nor stand in it. */
function unrecorded({ arguments: given, entry: { action } }: Call, record: JsonObject): string[] {
  const finding = [action.record, ...lookupsOf(action).flatMap(expressionsOf)];
  return Object.keys(given).filter((name) => !Object.hasOwn(record, name) && !mentions(finding, name));
}

const brief = (value: Json | undefined): string => shortJson(value ?? null, 100);

/** One line for each field of `after` that is not what it was. */
export function changeLines(before: JsonObject, after: JsonObject, prefix = ""): string[] {
  return Object.entries(after).flatMap(([key, now]) => {
    const was = own(before, key);
    if (isObject(was) && isObject(now)) return changeLines(was, now, `${prefix}${key}.`);
    return differs(was, now) ? [`${clip(prefix + key, 80)}: ${brief(was)} → ${brief(now)}`] : [];
  });
}
