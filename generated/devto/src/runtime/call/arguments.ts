import { shownName } from "../../model/definitions/controls.ts";
import { isObject, type Json, type JsonObject, own, valueAt, withValueAt } from "../../model/json.ts";
import { type Action, type Input, lastStep } from "../../model/plan/action.ts";
import { inputsOf, openSlots } from "../../model/plan/inputs.ts";
import type { Body, Values } from "../../model/plan/operation.ts";
import { type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { type Slot, slotsNamed } from "../../model/plan/slots.ts";
import { didYouMean } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import { conform, decoded, WrongCall } from "./conform.ts";
import { refuseEmptyLists } from "./mapping.ts";

export interface Accepted {
  /** By name, for expressions and hooks. */
  arguments: JsonObject;
  /** What the arguments put straight into the last step's request. */
  values: Values;
}

/** Validates and decodes what a caller gave. Nothing is added: a default is the API's to assume. */
export function acceptArguments(action: Action, given: JsonObject, lookup: SchemaLookup): Accepted {
  return action.arguments ? acceptRedefined(action.arguments, given, lookup) : acceptDocumented(action, given, lookup);
}

function refuseUnknown(name: string, inputs: Input[]): never {
  const names = inputs.map((input) => input.name);
  const twins = names.filter((other) => other.endsWith(`.${name}`));
  if (twins.length > 1) throw new WrongCall(`${name} is ambiguous: give ${twins.join(" or ")}.`);
  throw new WrongCall(`Unknown input ${clip(name, 60)}.${didYouMean(name, names)}`);
}

function refuseMissing(names: string[]): void {
  if (names.length > 0) throw new WrongCall(`Missing ${[...new Set(names)].map(shownName).join(", ")}.`);
}

function acceptRedefined(inputs: Input[], given: JsonObject, lookup: SchemaLookup): Accepted {
  const accepted: JsonObject = {};
  for (const [name, value] of Object.entries(given)) {
    const input = inputs.find((candidate) => candidate.name === name);
    if (!input && value !== null) refuseUnknown(name, inputs);
    const result = input && conform(value, input.schema, { path: name, lookup });
    if (result !== undefined) accepted[name] = result;
  }
  refuseMissing(inputs.filter(({ name, required }) => required && !Object.hasOwn(accepted, name)).map((i) => i.name));
  return { arguments: accepted, values: {} };
}

function acceptDocumented(action: Action, given: JsonObject, lookup: SchemaLookup): Accepted {
  const { operation, send, batch } = lastStep(action);
  const { body } = operation;
  const slots = openSlots(action, lookup);
  const accepted = new Map<string, Json>();
  const shared: [Slot, Json][] = [];
  let values: Json = {};

  const isWholeBody = (name: string): boolean => name === "body" && !!body && !slots.some((s) => s.name === name);
  if (isWholeBody("body") && given.body != null) values = { body: decoded(given.body) };
  for (const [name, value] of Object.entries(given)) {
    if (isWholeBody(name)) continue;
    const named = slotsNamed(name, slots);
    if (named.length === 0 && value !== null) {
      // `body.NAME` also reaches a key that the document does not name; the body's schema has the last word.
      if (!body || !name.startsWith("body.")) refuseUnknown(name, inputsOf(action, lookup));
      values = withValueAt(values, ["body", name.slice("body.".length)], value);
    }
    for (const slot of named) {
      if (name !== slot.qualified && own(given, slot.qualified) != null) continue;
      const inBody = slot.target[0] === "body";
      const raw = inBody && slot.target.length === 1 && body && isRaw(body);
      const result = raw ? value : conform(value, slot.schema, { path: name, lookup });
      if (result === undefined || (result === null && (raw || !inBody))) continue;
      accepted.set(name, result);
      if (inBody && named.length > 1) shared.push([slot, result]);
      else values = withValueAt(values, slot.target, result);
    }
  }
  refuseEmptyLists(operation, values);
  // A value that the path needed anyway is no reason to send an optional body.
  const hasBody = !!body && (!!body.required || valueAt(values, ["body"]) !== undefined);
  if (hasBody) for (const [slot, value] of shared) values = withValueAt(values, slot.target, value);

  const isDue = (slot: Slot): boolean => slot.required && (slot.target[0] !== "body" || hasBody);
  refuseMissing(slots.filter((s) => isDue(s) && valueAt(values, s.target) === undefined).map((s) => s.name));
  // A mapping or a batch remakes the body later, so only its parts can be judged here.
  if (body && hasBody && !isRaw(body) && !batch && !send?.some(({ to }) => to[0] === "body"))
    values = withValueAt(values, ["body"], wholeBody(valueAt(values, ["body"]), body, given, lookup));
  return { arguments: Object.fromEntries(accepted), values: values as Values };
}

const isRaw = (body: Body): boolean => body.kind === "text" || body.kind === "binary";

// Each part has passed alone. Together they must still fit one of the body's alternatives.
function wholeBody(value: Json | undefined, body: Body, given: JsonObject, lookup: SchemaLookup): Json {
  const whole = value === undefined ? {} : value;
  const isSettled = !Object.keys(given).some((name) => /^body(\.|$)/.test(name));
  if (isSettled && isObject(whole) && variantsOf(body.schema, lookup).length === 1) return whole;
  return conform(whole, body.schema, { path: "", lookup }) ?? null;
}
