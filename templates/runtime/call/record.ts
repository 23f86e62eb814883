import { evaluate } from "../../model/expression.ts";
import { isObject, type JsonObject, own } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Call } from "./call.ts";
import { brief, changeLines, differs } from "./changes.ts";
import { expressionsOf, mentions, type Scope } from "./mapping.ts";
import { lookupsOf, runStep } from "./steps.ts";

/** The state that the action changes, as the scope shows it. Empty when the action names none. */
export function recordIn(call: Call, scope: Scope): JsonObject {
  const { record } = call.entry.action;
  const value = record ? evaluate(record, scope) : null;
  return isObject(value) ? value : {};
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

/** What the record should hold afterwards. */
export const intended = (call: Call, record: JsonObject): JsonObject => ({
  ...requested(call, record),
  ...call.entry.action.sets,
});

/** What really changed, and what was asked for but is not so. */
export function outcomeLines(call: Call, before: JsonObject, after: JsonObject): string[] {
  const changes = changeLines(before, after);
  const ignored = Object.entries(intended(call, after))
    .filter(([key, wanted]) => differs(wanted, own(after, key)))
    .map(([key]) => `Did not take: ${key} is ${brief(own(after, key))}`);
  const unseen = unrecorded(call, after);
  if (unseen.length > 0)
    return [...changes, ...ignored, `Sent, but not checked and not covered by undo: ${unseen.join(", ")}`];
  return [...(changes.length > 0 ? changes : ["Nothing changed."]), ...ignored];
}

/** The arguments that neither find the record nor stand in it. */
function unrecorded({ arguments: given, entry: { action } }: Call, record: JsonObject): string[] {
  const finding = [action.record, ...lookupsOf(action).flatMap(expressionsOf)];
  return Object.keys(given).filter((name) => !Object.hasOwn(record, name) && !mentions(finding, name));
}
