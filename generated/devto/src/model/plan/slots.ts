import type { Operation, Place, Target } from "./operation.ts";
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
    const required = variants.every((variant) => variant.required?.includes(name));
    return slot("body", name, schema, required);
  });
}

/** What a name stands for. A shared one reaches every place that requires it, and never an optional twin. */
export function slotsNamed(name: string, slots: Slot[]): Slot[] {
  const twins = slots.filter((candidate) => candidate.name === name);
  if (twins.length === 0) return slots.filter((candidate) => candidate.qualified === name);
  return twins.length === 1 ? twins : twins.filter((twin) => twin.required);
}

export const overlaps = (a: Target, b: Target): boolean => a.every((key, at) => at >= b.length || key === b[at]);
