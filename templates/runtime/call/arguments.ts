import { shownName } from "../../model/definitions/controls.ts";
import { isObject, type Json, type JsonObject, own, valueAt, withValueAt } from "../../model/json.ts";
import { type Action, type Input, lastStep, type Step } from "../../model/plan/action.ts";
import { inputsOf, openSlots } from "../../model/plan/inputs.ts";
import type { Body, Operation, Target, Values } from "../../model/plan/operation.ts";
import { propertiesOf, resolve, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { type Slot, slotsNamed } from "../../model/plan/slots.ts";
import { didYouMean } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import { differs } from "./changes.ts";
import { type Context, conform, decoded, WrongCall } from "./conform.ts";

export interface Accepted {
  /** By name, for expressions and hooks. */
  arguments: JsonObject;
  /** What the arguments put straight into the last step's request. */
  values: Values;
}

/** Validates and decodes what a caller gave. Nothing is added: a default is the API's to assume. */
export function acceptArguments(action: Action, given: JsonObject, lookup: SchemaLookup): Accepted {
  return action.arguments
    ? acceptRedefined(action, action.arguments, given, lookup)
    : acceptDocumented(action, given, lookup);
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

/** On a write, a null that is taken for "not given" would leave a field uncleared, or a filter off. */
function nullsOf({ steps }: Action, body?: Body): Context["nulls"] {
  if (steps.every(({ risk }) => risk === "read")) return undefined;
  return body?.mediaType.includes("merge-patch") ? "send" : "refuse";
}

function acceptRedefined(action: Action, inputs: Input[], given: JsonObject, lookup: SchemaLookup): Accepted {
  const accepted: JsonObject = {};
  for (const [name, value] of Object.entries(given)) {
    const input = inputs.find((candidate) => candidate.name === name);
    if (!input && value !== null) refuseUnknown(name, inputs);
    const result = input && conform(value, input.schema, { path: name, lookup, nulls: nullsOf(action) });
    if (result !== undefined) accepted[name] = result;
  }
  refuseMissing(inputs.filter(({ name, required }) => required && !Object.hasOwn(accepted, name)).map((i) => i.name));
  return { arguments: accepted, values: {} };
}

function acceptDocumented(action: Action, given: JsonObject, lookup: SchemaLookup): Accepted {
  const { operation, send, batch } = lastStep(action);
  const { body } = operation;
  const slots = openSlots(action, lookup);
  const nulls = nullsOf(action, body);
  const accepted = new Map<string, Json>();
  const shared: [Slot, Json][] = [];
  let values: Json = {};
  function put(target: Target, value: Json, name: string): void {
    refuseUnsendable(operation, target, value);
    values = withInput(values, target, value, name);
  }

  for (const [name, value] of Object.entries(given)) {
    const named = slotsNamed(name, slots);
    if (named.length === 0) {
      const key = name.replace(/^body\./, "");
      const declared = body && propertiesOf(body.schema, lookup).get(key.split(".")[0] as string);
      const isKnown = !!declared || slots.some((slot) => slot.name === name);
      if (value === null && !(nulls && (isKnown || key !== name))) continue;
      if (declared && key === name && resolve(declared, lookup).readOnly) throw new WrongCall(`${name} is read-only.`);
      // `body` is the whole body, and `body.NAME` also reaches a key that the document does not name.
      if (body && name === "body" && !isKnown) put(["body"], decoded(value), name);
      else if (body && key !== name && !(declared && key.includes("."))) put(["body", key], value, name);
      else refuseUnknown(name, inputsOf(action, lookup));
    }
    // A place that is also given by its own name takes that value, as long as the shared name still fills another.
    const open = named.filter((slot) => name === slot.qualified || own(given, slot.qualified) === undefined);
    for (const slot of open.length > 0 ? open : named) {
      const inBody = slot.target[0] === "body";
      const raw = inBody && slot.target.length === 1 && body && isRaw(body);
      // Documents often forget `nullable`, so naming the place sends a null regardless.
      const insists = value === null && nulls && inBody && name === slot.qualified;
      const result = raw || insists ? value : conform(value, slot.schema, { path: name, lookup, nulls });
      if (result === undefined || isLeftOff(lastStep(action), slot.target, result)) continue;
      accepted.set(name, result);
      if (inBody && named.length > 1) shared.push([slot, result]);
      else put(slot.target, inBody && body?.kind === "form" ? spelledEmpty(result, slot, lookup) : result, name);
    }
  }
  // A value that the path needed anyway is no reason to send an optional body.
  const hasBody = !!body && (!!body.required || valueAt(values, ["body"]) !== undefined);
  for (const [{ target, name }, value] of hasBody ? shared : [])
    if (valueAt(values, target) === undefined) put(target, value, name);

  const isDue = (slot: Slot): boolean => slot.required && (slot.target[0] !== "body" || hasBody);
  refuseMissing(slots.filter((s) => isDue(s) && valueAt(values, s.target) === undefined).map((s) => s.name));
  // A mapping or a batch remakes the body later, so only its parts can be judged here.
  if (body && hasBody && !isRaw(body) && !batch && !send?.some(({ to }) => to[0] === "body"))
    values = withValueAt(
      values,
      ["body"],
      wholeBody(valueAt(values, ["body"]), body, given, { path: "", lookup, nulls }),
    );
  return { arguments: Object.fromEntries(accepted), values: values as Values };
}

const isRaw = (body: Body): boolean => body.kind === "text" || body.kind === "binary";

// Each part has passed alone. Together they must still fit one of the body's alternatives.
function wholeBody(value: Json | undefined, body: Body, given: JsonObject, context: Context): Json {
  const whole = value === undefined ? {} : value;
  const isSettled = !Object.keys(given).some((name) => /^body(\.|$)/.test(name));
  if (isSettled && isObject(whole) && variantsOf(body.schema, context.lookup).length === 1) return whole;
  const insists = Object.entries(given).some(([name, each]) => each === null && name.startsWith("body."));
  return conform(whole, body.schema, insists && context.nulls ? { ...context, nulls: "send" } : context) ?? null;
}

/** The values with one more input, which may not overwrite another. The whole body may be given beside single fields. */
function withInput(values: Json, target: Target, value: Json, name: string): Json {
  const earlier = valueAt(values, target);
  if (target.length === 1 && isObject(earlier) && isObject(value))
    return Object.entries(value).reduce((sum, [key, member]) => withInput(sum, ["body", key], member, key), values);
  const place = valueAt(values, target.slice(0, 1));
  const clashes = earlier === undefined ? place !== undefined && !isObject(place) : differs(earlier, value);
  if (clashes) throw new WrongCall(`${name} is given twice, with different values.`);
  return withValueAt(values, target, value);
}

/** A parameter that may be null is then left off (RFC 6570), but not where that could widen a destructive write. */
export const isLeftOff = ({ risk }: Step, [place]: Target, value: Json): boolean =>
  value === null && place !== "body" && risk !== "destructive";

/** A form cannot spell an empty list, an empty object or a null, so a schema may offer the empty text for them. */
function spelledEmpty(value: Json, { schema }: Slot, lookup: SchemaLookup): Json {
  const isEmpty = typeof value === "object" && Object.keys(value ?? {}).length === 0;
  return isEmpty && variantsOf(schema, lookup).some((variant) => variant.enum?.includes("")) ? "" : value;
}

/** Outside JSON, a null or an empty list or object is written as nothing, which an API may take for "all" or "as it is". */
export function refuseUnsendable(operation: Operation, [place, name, ...deeper]: Target, value: Json): void {
  const { parameters, body } = operation;
  if (place === "body" && (body?.kind ?? "json") === "json") return;
  if (name === undefined && value !== null) {
    for (const [key, member] of isObject(value) && body && !isRaw(body) ? Object.entries(value) : [])
      refuseUnsendable(operation, [place, key], member);
    return;
  }
  const encoding =
    place === "body" ? own(body?.encoding, name ?? "") : parameters.find((p) => p.in === place && p.name === name);
  const isStyled = (encoding?.style ?? encoding?.explode) !== undefined;
  const isJson =
    place === "body" ? !isStyled && (isObject(value) || deeper.length > 0) : !!encoding?.mediaType && value !== null;
  function isLost(each: Json, depth: number): boolean {
    if (!Array.isArray(each) && !isObject(each)) return each === null;
    // Other styles write what is nested in a list as JSON.
    if (depth > 0 && isObject(each) && encoding?.style !== "deepObject") return false;
    const members = Object.values(each);
    return members.length === 0 || members.some((member) => isLost(member, depth + 1));
  }
  if (isJson || !isLost(value, 0)) return;
  const fault =
    value === null
      ? "cannot be null"
      : Object.keys(value).length === 0
        ? "must not be empty"
        : "must hold no null and nothing empty";
  throw new WrongCall(`${name ?? "body"} ${fault}.`);
}
