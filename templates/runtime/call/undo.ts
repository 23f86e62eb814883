import { differs, type JsonObject, own } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { scalarsIn } from "../hiding/marks.ts";
import { type Accepted, acceptArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { mappedValue, type Scope } from "./mapping.ts";
import { differenceLines, type RecordState, requested, reread, stateIn } from "./record.ts";
import { shownScope } from "./shown.ts";

/** What an undo handle holds. */
interface Undoing {
  /** The action that was done, with what it takes to read its record again. */
  key: string;
  scope: Scope;
  after: RecordState;
  inverse: { key: string; arguments: JsonObject };
  /** The values among its arguments that come from hidden fields. */
  hidden: string[];
}

const EXPIRED = "That undo is used, expired or another action's. Nothing was sent.";

/** The line that offers an undo, if there is something to undo and the inverse is permitted. */
export async function offerUndo(call: Call, scope: Scope, before: RecordState, after: RecordState): Promise<string[]> {
  const { key, action } = call.entry;
  if (!action.undo || (action.record && !differs(before.real, after.real))) return [];
  const inverse = inverseOf(call, { ...scope, before: before.real, after: after.real }, before.real);
  if (!call.catalog.find(inverse.key)) return [];
  const reads = action.steps.filter((step) => step.risk === "read").map((step) => step.name);
  const kept = Object.fromEntries(Object.entries(scope).filter(([name]) => !reads.includes(name)));
  const shown = shownArguments(call, { ...(await shownScope(call, scope)), before: before.shown, after: after.shown });
  const hidden = scalarsIn(inverse.arguments).filter((text) => !shown.has(text) || call.hidden?.includes(text));
  const handle = await call.handles.issue("undo", { key, scope: kept, after, inverse, hidden } satisfies Undoing);
  return [`Undo: params={"undo":"${handle}"}`];
}

function inverseOf(call: Call, scope: Scope, before: JsonObject): Undoing["inverse"] {
  const { undo } = call.entry.action;
  if (typeof undo !== "object") {
    const earlier = Object.keys(requested(call, before)).map((name) => [name, own(before, name)]);
    return { key: call.entry.key, arguments: { ...call.arguments, ...Object.fromEntries(earlier) } };
  }
  const entries = Object.entries(undo.arguments).map(([name, expression]) => [name, mappedValue(expression, scope)]);
  return { key: undo.action, arguments: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

/** The values that the inverse gets from a scope that may be shown. None, if an expression fails on a mark. */
function shownArguments(call: Call, scope: Scope): Set<string> {
  try {
    return new Set(scalarsIn(inverseOf(call, scope, scope.before as JsonObject).arguments));
  } catch {
    return new Set();
  }
}

/** The call of the inverse action, which then passes access and consent like any other. */
export async function inverseCall(call: Call, handle: string): Promise<Call> {
  const undoing = await call.handles.read<Undoing>("undo", handle);
  if (undoing?.key !== call.entry.key) throw new Refusal(EXPIRED);
  const entry = call.catalog.find(undoing.inverse.key);
  if (!entry) throw new Refusal(`Undoing needs ${undoing.inverse.key}, which this server does not permit.`);
  if (call.entry.action.record) {
    const reads = call.entry.action.steps.filter((step) => step.risk === "read");
    const now = await stateIn(call, await reread(call, reads, undoing.scope));
    if (differs(now.real, undoing.after.real))
      throw new Refusal(
        ["Not undone: the record has changed since.", ...differenceLines(undoing.after, now)].join("\n"),
      );
  }
  // Earlier values came from the API, so they go back as they were, even where the document would refuse them.
  const given = undoing.inverse.arguments;
  const asTheyWere = call.entry.action.undo === "restore" && entry.action.arguments;
  const hidden = undoing.hidden.length > 0 ? undoing.hidden : undefined;
  try {
    const accepted: Accepted = asTheyWere
      ? { arguments: given, values: {} }
      : acceptArguments(entry.action, given, call.catalog.lookup);
    return { ...call, ...accepted, entry, hidden };
  } catch (error) {
    // The complaint would quote the value.
    throw hidden ? new Refusal(`Not undone: ${entry.key} does not accept the earlier values.`) : error;
  }
}

/** Uses the handle up, at the last moment before the inverse is sent. */
export async function spendUndo({ handles, controls }: Call): Promise<void> {
  if (controls.undo && !(await handles.take("undo", controls.undo))) throw new Refusal(EXPIRED);
}
