import { type Json, valueAt, withValueAt } from "../json.ts";
import { bodyOf, isRaw } from "./bodies.ts";
import type { Operation, Place, Target, Values } from "./operation.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup, variantsOf } from "./schema.ts";

/** A place in a request that a named value can fill. */
export interface Slot {
  name: string;
  /** The name with its place, as in `query.page`. */
  qualified: string;
  target: Target;
  schema: Schema;
  required: boolean;
}

const slot = (place: Place, name: string, schema: Schema, required = false): Slot => ({
  name,
  qualified: `${place}.${name}`,
  target: [place, name],
  schema,
  required,
});

export function slotsOf(operation: Operation, lookup: SchemaLookup): Slot[] {
  const parameters = operation.parameters.map((p) => slot(p.in, p.name, p.schema, p.required));
  return [...parameters, ...bodySlots(operation, lookup)];
}

function bodySlots({ body }: Operation, lookup: SchemaLookup): Slot[] {
  if (!body) return [];
  const variants = variantsOf(body.schema, lookup);
  const named = body.kind === "binary" ? [] : [...propertiesOf(body.schema, lookup)];
  const writable = named.filter(([, schema]) => !resolve(schema, lookup).readOnly);
  if (writable.length === 0)
    return [{ name: "body", qualified: "body.body", target: ["body"], schema: body.schema, required: !!body.required }];
  return writable.map(([name, first]) => {
    const kinds = new Set(variants.flatMap((variant) => variant.properties?.[name] ?? []));
    const schema = kinds.size > 1 ? { description: first.description, variants: [...kinds] } : first;
    const required = !body.partial && variants.every((variant) => variant.required?.includes(name));
    return slot("body", name, schema, required);
  });
}

/** The one value that a schema allows, if it allows only one. */
export function constantOf(schema: Schema, lookup: SchemaLookup): Json | undefined {
  const { enum: values, open, nullable } = resolve(schema, lookup);
  return values?.length === 1 && !open && !nullable ? values[0] : undefined;
}

/** Whether the caller must supply a slot. A required constant needs no decision, and is filled in. */
export const isAskedFor = ({ required, schema }: Slot, lookup: SchemaLookup): boolean =>
  required && constantOf(schema, lookup) === undefined;

/** The values with each required constant that they lack. */
export function withConstants(operation: Operation, given: Values, lookup: SchemaLookup): Values {
  const body = bodyOf(operation, given);
  const isSent = body && !isRaw(body) && (body.required || given.body !== undefined);
  let values = given as Json;
  for (const { required, schema, target } of slotsOf({ ...operation, body: isSent ? body : undefined }, lookup)) {
    const constant = required ? constantOf(schema, lookup) : undefined;
    if (constant !== undefined && valueAt(values, target) === undefined) values = withValueAt(values, target, constant);
  }
  return values as Values;
}

/** What a name stands for. A shared one reaches every place that requires it, and never an optional twin. */
export function slotsNamed(name: string, slots: Slot[]): Slot[] {
  const twins = slots.filter((candidate) => candidate.name === name);
  if (twins.length === 0) return slots.filter((candidate) => candidate.qualified === name);
  return twins.length === 1 ? twins : twins.filter((twin) => twin.required);
}

export const overlaps = (a: Target, b: Target): boolean => a.every((key, at) => at >= b.length || key === b[at]);
