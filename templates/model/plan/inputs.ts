import { toText } from "../json.ts";
import { type Action, type Input, lastStep, type Step } from "./action.ts";
import { bodiesOf, isContentType, typeMatters } from "./bodies.ts";
import type { Operation, Target } from "./operation.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup } from "./schema.ts";
import { isAskedFor, overlaps, type Slot, slotsOf } from "./slots.ts";

/** The slots of an action's operation that are the caller's to fill, since no mapping does. */
export function openSlots(action: Action, lookup: SchemaLookup, body = lastStep(action).operation.body): Slot[] {
  const step = lastStep(action);
  const { operation, send = [] } = step;
  const isMapped = (slot: Slot): boolean =>
    send.some(({ to }) => to.length <= slot.target.length && overlaps(to, slot.target));
  return slotsOf({ ...operation, body }, lookup)
    .filter((slot) => !isMapped(slot))
    .map((slot) => ({ ...slot, schema: beforeSplitting(slot.schema, slot.target, step, lookup) }));
}

/** The limit on one request is no limit on an input that the step splits into batches. */
export const beforeSplitting = (schema: Schema, target: Target, { batch }: Step, lookup: SchemaLookup): Schema =>
  batch?.target.join() === target.join() ? { ...resolve(schema, lookup), maxItems: undefined } : schema;

/** The required twins, the strictest first, unless their schemas show that they mean different things. */
function filledAsOne(twins: Slot[], lookup: SchemaLookup): Slot[] {
  const required = twins.filter((twin) => twin.required);
  const kind = ({ schema }: Slot): string => {
    const { type, enum: values } = resolve(schema, lookup);
    return type === "array" || type === "object" ? type : String(values?.map(toText).sort());
  };
  const isLax = ({ schema }: Slot): number => Number((resolve(schema, lookup).type ?? "string") === "string");
  return new Set(required.map(kind)).size > 1 ? [] : required.sort((a, b) => isLax(a) - isLax(b));
}

/** What a caller can give to an action, under the names that a signature shows. */
export function inputsOf(action: Action, lookup: SchemaLookup): Input[] {
  if (action.arguments) return action.arguments;
  const byName = new Map<string, Slot[]>();
  for (const slot of openSlots(action, lookup)) byName.set(slot.name, [...(byName.get(slot.name) ?? []), slot]);
  const needs = (slot: Slot): Pick<Input, "required" | "constant"> =>
    slot.required && !isAskedFor(slot, lookup) ? { constant: true } : { required: slot.required };
  const inputs = [...byName].flatMap(([name, twins]): Input[] => {
    const [first, ...more] = twins.length === 1 ? twins : filledAsOne(twins, lookup);
    const apart = twins.filter((twin) => twin !== first && !more.includes(twin));
    const places =
      first && more.length > 0
        ? twins.filter((twin) => !apart.includes(twin)).map((slot) => slot.qualified)
        : undefined;
    return [
      ...(first ? [{ name, schema: first.schema, ...needs(first), places }] : []),
      ...apart.map((slot) => ({ name: slot.qualified, schema: slot.schema, ...(slot.required && needs(slot)) })),
    ];
  });
  const { operation, send = [] } = lastStep(action);
  const isSettled = [...byName.keys(), ...send.map(({ to }) => to.join("."))].some(isContentType);
  return typeMatters(operation) && !isSettled ? [...inputs, contentTypeInput(operation)] : inputs;
}

function contentTypeInput(operation: Operation): Input {
  const types = bodiesOf(operation).map(({ mediaType }) => mediaType);
  const description = "The shape of the body picks one, or else the first is used.";
  return { name: "Content-Type", schema: { type: "string", enum: types, description } };
}

/** Whether a caller may mean an input by this name, be it one that is read-only or that needs its place before it. */
export function isInputName(name: string, action: Action, lookup: SchemaLookup): boolean {
  if (action.arguments) return action.arguments.some((input) => input.name === name);
  const property = propertiesOf(lastStep(action).operation.body?.schema ?? {}, lookup).get(name);
  const isReadOnly = !!property && !!resolve(property, lookup).readOnly;
  return isReadOnly || openSlots(action, lookup).some((slot) => slot.name === name);
}
