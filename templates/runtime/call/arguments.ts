import { shownName } from "../../model/definitions/controls.ts";
import { differs, isObject, type Json, type JsonObject, own, valueAt, withValueAt } from "../../model/json.ts";
import { type Action, type Input, lastStep } from "../../model/plan/action.ts";
import { isMergePatch, isRaw, isStrategicPatch } from "../../model/plan/bodies.ts";
import { inputsOf, openSlots } from "../../model/plan/inputs.ts";
import type { Body, Target, Values } from "../../model/plan/operation.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { isAskedFor, type Slot, slotsNamed } from "../../model/plan/slots.ts";
import { didYouMean } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import { chooseBody } from "./body-choice.ts";
import { type Context, conform, decoded, WrongCall, within } from "./conform.ts";
import { isLeftOff, nullsAt, refuseUnsendable, spelledEmpty } from "./empty-values.ts";
import { mentions } from "./mapping.ts";

export interface Accepted {
  /** By name, for expressions and hooks. */
  arguments: JsonObject;
  /** What the arguments put straight into the last step's request. */
  values: Values;
}

/** Validates and decodes what a caller gave. No default is added: that is the API's to assume. */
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

/** What a null means for an annotated argument, by the places that it goes to. */
function nullsOf(action: Action, name: string): Context["nulls"] {
  const meanings = action.steps.flatMap((step) =>
    (step.send ?? []).flatMap(({ to: [place], value }) => {
      const meaning = mentions([value], name) ? nullsAt(action, step, place, step.operation.body) : undefined;
      // Only an argument that is passed on as it is can send its null.
      return meaning === "send" && value !== name ? "refuse" : (meaning ?? []);
    }),
  );
  return meanings.includes("refuse") ? "refuse" : meanings[0];
}

function acceptRedefined(action: Action, inputs: Input[], given: JsonObject, lookup: SchemaLookup): Accepted {
  const accepted: JsonObject = {};
  for (const [name, value] of Object.entries(given)) {
    const input = inputs.find((candidate) => candidate.name === name);
    if (!input && value !== null) refuseUnknown(name, inputs);
    const result = input && conform(value, input.schema, { path: name, lookup, nulls: nullsOf(action, name) });
    if (result !== undefined) accepted[name] = result;
  }
  refuseMissing(inputs.filter(({ name, required }) => required && !Object.hasOwn(accepted, name)).map((i) => i.name));
  return { arguments: accepted, values: {} };
}

/** How a body is checked as a whole. */
function bodyContext(action: Action, body: Body | undefined, lookup: SchemaLookup): Context {
  const nulls = nullsAt(action, lastStep(action), "body", body);
  if (!body?.partial) return { path: "", lookup, nulls };
  return {
    path: "",
    lookup,
    nulls,
    partial: isStrategicPatch(body) ? "all" : isMergePatch(body) ? "objects" : "object",
  };
}

function acceptDocumented(action: Action, inputs: JsonObject, lookup: SchemaLookup): Accepted {
  const step = lastStep(action);
  const { send, batch } = step;
  const { body, header, inputs: given } = chooseBody(step.operation, inputs, lookup);
  const operation = { ...step.operation, body };
  const slots = openSlots(action, lookup, body);
  const inWhole = bodyContext(action, body, lookup);
  const { nulls } = inWhole;
  const accepted = new Map<string, Json>();
  const shared: [Slot, Json][] = [];
  let values: Json = header ? { header } : {};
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
      const isMeant = key !== name || (nulls && isKnown) || (nulls === "send" && name !== "body");
      if (value === null && !isMeant) continue;
      if (declared && key === name && resolve(declared, lookup).readOnly) throw new WrongCall(`${name} is read-only.`);
      // `body` is the whole body, and `body.NAME` also reaches a key that the document does not name.
      if (body && name === "body" && !isKnown) put(["body"], inForm(decoded(value), body.schema, body, inWhole), name);
      else if (body && key !== name && !(declared && key.includes("."))) put(["body", key], value, name);
      else refuseUnknown(name, inputsOf(action, lookup));
    }
    // A place that is also given by its own name takes that value, as long as the shared name still fills another.
    const open = named.filter((slot) => name === slot.qualified || own(given, slot.qualified) === undefined);
    for (const slot of open.length > 0 ? open : named) {
      const inBody = slot.target[0] === "body";
      const result =
        inBody && body
          ? bodyInput(name, value, slot, body, inWhole)
          : conform(value, slot.schema, { path: name, lookup, nulls: nullsAt(action, step, slot.target[0], body) });
      if (result === undefined || isLeftOff(step, slot.target, result, action)) continue;
      accepted.set(name, result);
      if (inBody && named.length > 1) shared.push([slot, result]);
      else put(slot.target, result, name);
    }
  }
  // A value that the path needed anyway is no reason to send an optional body.
  const hasBody = !!body && (!!body.required || valueAt(values, ["body"]) !== undefined);
  for (const [{ target, name }, value] of hasBody ? shared : [])
    if (valueAt(values, target) === undefined) put(target, value, name);

  const isDue = (slot: Slot): boolean => isAskedFor(slot, lookup) && (slot.target[0] !== "body" || hasBody);
  refuseMissing(slots.filter((s) => isDue(s) && valueAt(values, s.target) === undefined).map((s) => s.name));
  // A mapping or a batch remakes the body later, so only its parts can be judged here.
  if (body && hasBody && !isRaw(body) && !batch && !send?.some(({ to }) => to[0] === "body"))
    values = withValueAt(values, ["body"], wholeBody(valueAt(values, ["body"]), body, given, inWhole));
  return { arguments: Object.fromEntries(accepted), values: values as Values };
}

const isForm = ({ kind }: Body): boolean => kind === "form" || kind === "multipart";

const inForm = (value: Json, schema: Schema, body: Body, { lookup, nulls }: Context): Json =>
  isForm(body) ? spelledEmpty(value, schema, lookup, !!nulls) : value;

/** One input of the body, checked. Undefined means "not given". */
function bodyInput(
  name: string,
  value: Json,
  { target, qualified, schema }: Slot,
  body: Body,
  whole: Context,
): Json | undefined {
  if (target.length === 1) {
    // As a merge patch, a null would replace the whole record.
    if (value === null && whole.nulls === "send") throw new WrongCall("body cannot be null.");
    return isRaw(body) ? value : conform(value, schema, { ...whole, path: name });
  }
  if (isForm(body) && value === null && !whole.nulls) return undefined;
  const spelled = inForm(value, schema, body, whole);
  if (spelled === "" && value !== "") return spelled;
  // Documents often forget `nullable`, so naming the place sends a null regardless.
  return value === null && name === qualified ? null : conform(spelled, schema, within(whole, name));
}

// Each part has passed alone. Together they must still fit one of the body's alternatives.
function wholeBody(value: Json | undefined, body: Body, given: JsonObject, context: Context): Json {
  const whole = value === undefined ? {} : value;
  const isSettled = !Object.keys(given).some((name) => /^body(\.|$)/.test(name));
  if (isSettled && isObject(whole) && variantsOf(body.schema, context.lookup).length === 1) return whole;
  const insists = Object.entries(given).some(([name, each]) => each === null && name.startsWith("body."));
  return conform(whole, body.schema, insists ? { ...context, nulls: "send" } : context) ?? null;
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
