import { isObject, type JsonObject } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { operationKey } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Call } from "./call.ts";
import { changeLines } from "./changes.ts";
import { expressionsOf, mentions, type Scope } from "./mapping.ts";
import { intended, recordIn } from "./record.ts";
import { sender } from "./sending.ts";
import { hookCall } from "./shown.ts";
import { exchangesOf } from "./steps.ts";

/** What the pending steps would send and change. Only reads are sent to find that out. */
export async function previewOf(call: Call, pending: Step[], scope: Scope): Promise<string> {
  const lines: string[] = [];
  for (const [at, step] of pending.entries()) {
    const awaited = pending.slice(0, at).find((earlier) => mentions(expressionsOf(step), earlier.name));
    if (awaited) lines.push(`${operationKey(step.operation)}, with the reply of ${awaited.name}`);
    for (const exchange of awaited ? [] : exchangesOf(call, step, scope))
      lines.push(await call.api.describe(exchange, call.caller, hookCall(call)));
  }
  const changes = await changesOf(call, scope);
  return [...lines, ...(changes.length > 0 ? ["Would change:", ...changes] : [])].join("\n");
}

async function changesOf(call: Call, scope: Scope): Promise<string[]> {
  const { record, current, steps } = call.entry.action;
  if (record) {
    const before = recordIn(call, scope);
    return changeLines(before, intended(call, before));
  }
  const [step] = steps;
  if (!step || !current || !call.access.allowsAsStep(current.action)) return [];
  const { body, ...address } = exchangesOf(call, step, scope)[0]?.values ?? {};
  if (!isObject(body)) return [];
  try {
    const read: Step = { name: "current", operation: current.operation, risk: "read" };
    const { json } = await sender(call)({ step: read, values: { path: address.path } });
    return isObject(json) ? changeLines(...aligned(json, body)) : [];
  } catch (error) {
    if (error instanceof Refusal) return [`Unknown, as the record could not be read. ${error.message}`];
    throw error;
  }
}

// Either side may wrap the record in an envelope, as in `{"note": {…}}` or `{"data": {…}}`.
function aligned(current: JsonObject, body: JsonObject): [JsonObject, JsonObject] {
  const layers = (value: JsonObject): JsonObject[] => [value, ...Object.values(value).filter(isObject)];
  const bodies = Object.keys(body).length === 1 ? layers(body) : [body];
  const pairs = bodies.flatMap((sent) => layers(current).map((stored): [JsonObject, JsonObject] => [stored, sent]));
  return pairs.find(([stored, sent]) => Object.keys(sent).some((key) => Object.hasOwn(stored, key))) ?? [current, body];
}
