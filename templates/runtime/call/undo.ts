import { type JsonObject, own } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Accepted, acceptArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { changeLines, differs } from "./changes.ts";
import { mappedValue, type Scope } from "./mapping.ts";
import { recordIn, requested, reread } from "./record.ts";

/** What an undo handle holds. */
interface Undoing {
  /** The action that was done, with what it takes to read its record again. */
  key: string;
  scope: Scope;
  after: JsonObject;
  inverse: { key: string; arguments: JsonObject };
}

const EXPIRED = "That undo is used, expired or another action's. Nothing was sent.";

/** The line that offers an undo, if there is something to undo and the inverse is permitted. */
export async function offerUndo(call: Call, scope: Scope, before: JsonObject, after: JsonObject): Promise<string[]> {
  const { key, action } = call.entry;
  if (!action.undo || (action.record && !differs(before, after))) return [];
  const inverse = inverseOf(call, { ...scope, before, after }, before);
  if (!call.catalog.find(inverse.key)) return [];
  const reads = action.steps.filter((step) => step.risk === "read").map((step) => step.name);
  const kept = Object.fromEntries(Object.entries(scope).filter(([name]) => !reads.includes(name)));
  const handle = await call.handles.issue("undo", { key, scope: kept, after, inverse } satisfies Undoing);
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

/** The call of the inverse action, which then passes access and consent like any other. */
export async function inverseCall(call: Call, handle: string): Promise<Call> {
  const undoing = await call.handles.read<Undoing>("undo", handle);
  if (undoing?.key !== call.entry.key) throw new Refusal(EXPIRED);
  const entry = call.catalog.find(undoing.inverse.key);
  if (!entry) throw new Refusal(`Undoing needs ${undoing.inverse.key}, which this server does not permit.`);
  if (call.entry.action.record) {
    const reads = call.entry.action.steps.filter((step) => step.risk === "read");
    const now = recordIn(call, await reread(call, reads, undoing.scope));
    if (differs(now, undoing.after))
      throw new Refusal(["Not undone: the record has changed since.", ...changeLines(undoing.after, now)].join("\n"));
  }
  // Earlier values came from the API, so they go back as they were, even where the document would refuse them.
  const given = undoing.inverse.arguments;
  const asTheyWere = call.entry.action.undo === "restore" && entry.action.arguments;
  const accepted: Accepted = asTheyWere
    ? { arguments: given, values: {} }
    : acceptArguments(entry.action, given, call.catalog.lookup);
  return { ...call, ...accepted, entry };
}

/** Uses the handle up, at the last moment before the inverse is sent. */
export async function spendUndo({ handles, controls }: Call): Promise<void> {
  if (controls.undo && !(await handles.take("undo", controls.undo))) throw new Refusal(EXPIRED);
}
