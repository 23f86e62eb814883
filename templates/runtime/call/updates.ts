import { differs, isObject, type Json, type JsonObject, own, toText, valueAt } from "../../model/json.ts";
import type { Overwrites, Step } from "../../model/plan/action.ts";
import { bodyOf, isJsonPatch, isMergePatch, isStrategicPatch } from "../../model/plan/bodies.ts";
import { type Body, operationKey, type Values } from "../../model/plan/operation.ts";
import { propertiesOf, type Schema } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Exchange, madeReply, type Reply } from "../http/message.ts";
import type { Call } from "./call.ts";
import { type Loss, lossesOf, type Position } from "./losses.ts";
import type { Scope } from "./mapping.ts";
import { changeLines } from "./record.ts";
import { sender } from "./sending.ts";
import { exchangesOf, lookupsOf } from "./steps.ts";

/** The record that an update overwrites: a reply, which is empty if there is no record yet, or why it is not known. */
export type Stored = Reply | { unknown: string };

export async function readStored(call: Call, { step, values }: Exchange, scope: Scope): Promise<Stored> {
  const { current } = step;
  if (!current) return { unknown: "No action reads it." };
  if (!call.access.allowsAsStep(current.action)) return { unknown: `${current.action} is not permitted.` };
  const address: Values = {};
  for (const { name, in: place } of current.operation.parameters) {
    const value = own(values[place], name);
    if (value !== undefined) address[place] = { ...address[place], [name]: value };
  }
  const isSameRead = (lookup: Step): boolean =>
    operationKey(lookup.operation) === operationKey(current.operation) &&
    !differs(exchangesOf(call, lookup, scope).map((each) => each.values) as Json, [address] as Json);
  const done = lookupsOf(call.entry.action).find(isSameRead);
  if (done && isObject(scope[done.name])) return madeReply(scope[done.name] ?? null);
  try {
    const read: Step = { name: "current", operation: current.operation, risk: "read" };
    const reply = await sender(call)({ step: read, values: address });
    return reply.text || reply.file ? { unknown: "It is not JSON." } : reply;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.status === 404 || error.status === 410 ? madeReply(null) : { unknown: error.message };
  }
}

/** The plan's word holds for the default media type. Another one may merge where that replaces, or the reverse. */
function overwritesWith(body: Body | undefined, { operation }: Step, planned: Overwrites): Overwrites {
  if (!body || !operation.body || body.mediaType === operation.body.mediaType) return planned;
  if (isMergePatch(body)) return "values";
  if (planned !== "values" || body.kind === "form") return planned;
  return operation.method === "PUT" ? "record" : "fields";
}

/** What an update would do to a stored record. Without one, the losses are all that it might cause. */
export function effectsOf(
  call: Call,
  { step, values }: Exchange,
  stored?: Stored,
): { losses: Loss[]; changes: string[] } {
  const { operation, overwrites, current } = step;
  if (!overwrites) return { losses: [], changes: [] };
  const record = !stored || "unknown" in stored ? undefined : (stored.json ?? null);
  const form = bodyOf(operation, values);
  const top: Position = {
    path: "",
    schema: form?.schema ?? {},
    readSchema: (current?.operation ?? operation).reply.schema ?? {},
    overwrites: overwritesWith(form, step, overwrites),
    mergesLists: !!form && isStrategicPatch(form),
    address: Object.values(values.path ?? {}).map(toText),
    lookup: call.catalog.lookup,
  };
  const body = values.body ?? {};
  if (isJsonPatch(body) && body.length > 0)
    return { losses: body.flatMap((edit) => patchLosses(edit, record, top)), changes: [] };
  const { sent, stored: was, at } = aligned(body, record, top);
  return { losses: lossesOf(sent, was, at), changes: isObject(sent) && isObject(was) ? changeLines(was, sent) : [] };
}

const isNested = (value: Json): boolean => (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0;

interface Pairing {
  sent: Json;
  stored: Json | undefined;
  at: Position;
}

/** Pairs the body with the record, though either may wrap it in an envelope, as in `{"note": {…}}` or `{"data": {…}}`. */
function aligned(body: Json, record: Json | undefined, top: Position): Pairing {
  const members = (value: Json | undefined): [string, Json][] =>
    isObject(value) ? Object.entries(value).filter(([, each]) => isObject(each) || Array.isArray(each)) : [];
  const property = (schema: Schema, key: string): Schema => propertiesOf(schema, top.lookup).get(key) ?? {};
  const whole: Pairing = { sent: body, stored: record, at: top };
  const unwrapped = members(body)
    .filter(([key]) => valueAt(record, [key]) === undefined)
    .map(([key, sent]) => ({ ...whole, sent, at: { ...top, path: key, schema: property(top.schema, key) } }));
  const pairings = [whole, ...unwrapped].flatMap((outer) => [
    outer,
    ...members(record).map(([key, stored]) => ({
      ...outer,
      stored,
      at: { ...outer.at, readSchema: property(top.readSchema, key) },
    })),
  ]);

  function overlap({ sent, stored, at }: Pairing): number {
    // Two lists that are both members of something need not be the same list.
    if (Array.isArray(sent)) return Array.isArray(stored) && (sent === body || stored === record) ? 1 : 0;
    if (!isObject(sent) || !isObject(stored)) return 0;
    const keys = new Set([...Object.keys(sent), ...propertiesOf(at.schema, at.lookup).keys()]);
    return [...keys].filter((key) => Object.hasOwn(stored, key)).length;
  }
  const [best] = pairings.filter((each) => overlap(each) > 0).sort((a, b) => overlap(b) - overlap(a));
  // A reply that holds something in another shape says nothing of what this body overwrites.
  const isForeign = Array.isArray(record) ? record.length > 0 : members(record).some(([, each]) => isNested(each));
  return best ?? (isForeign ? { ...whole, stored: undefined } : whole);
}

function patchLosses({ op, path, value = null }: JsonObject, record: Json | undefined, top: Position): Loss[] {
  const keys = toText(path ?? "")
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  if (op !== "replace" && (op !== "add" || /^(?:\d+|-)$/.test(keys.at(-1) ?? ""))) return [];
  const child = (parent: Json, key: string): Json =>
    (Array.isArray(parent) ? parent[Number(key)] : valueAt(parent, [key])) ?? null;
  const at: Position = { ...top, path: keys.join("."), schema: {}, readSchema: {}, overwrites: "record" };
  return lossesOf(value, record === undefined ? undefined : keys.reduce(child, record), at);
}
