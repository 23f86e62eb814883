import { type Json, own } from "../json.ts";

export type SchemaType = "string" | "integer" | "number" | "boolean" | "array" | "object";

/** The shape of a value. Without `ref`, `type` or `variants`, any value fits. */
export interface Schema {
  /** The name of a shared schema. Only `description`, `nullable`, `readOnly` and `writeOnly` stand beside it. */
  ref?: string;
  type?: SchemaType;
  /** `binary` marks a file. */
  format?: string;
  description?: string;
  nullable?: boolean;
  readOnly?: boolean;
  writeOnly?: boolean;
  deprecated?: boolean;
  /** Never holds null: `nullable` says that. */
  enum?: Json[];
  /** What the API assumes. It is shown in help, and never sent. */
  default?: Json;
  /** A scalar that mocks imitate. */
  example?: string | number | boolean;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  /** In name order. */
  properties?: Record<string, Schema>;
  required?: string[];
  /** The values under other keys. `false` when the document forbids them, absent when it is silent. */
  values?: Schema | false;
  /** Alternatives, each complete in itself. A discriminator is a one-value enum in each. No `type` stands beside them. */
  variants?: Schema[];
}

/** Finds a shared schema by name. A shared schema is never itself a `ref`. */
export type SchemaLookup = (name: string) => Schema | undefined;

export const lookupIn =
  (shared: Record<string, Schema>): SchemaLookup =>
  (name) =>
    own(shared, name);

export function resolve(schema: Schema, lookup: SchemaLookup): Schema {
  if (schema.ref === undefined) return schema;
  const { ref, ...beside } = schema;
  const shared = lookup(ref) ?? {};
  return Object.keys(beside).length > 0 ? { ...shared, ...beside } : shared;
}

/** The resolved alternatives of a schema, however deeply they nest; the schema itself if it has none. */
export function variantsOf(schema: Schema, lookup: SchemaLookup, seen = new Set<string>()): Schema[] {
  if (schema.ref !== undefined) {
    if (seen.has(schema.ref)) return [];
    seen.add(schema.ref);
  }
  const resolved = resolve(schema, lookup);
  return resolved.variants?.flatMap((variant) => variantsOf(variant, lookup, seen)) ?? [resolved];
}

/** Every named property of a schema or of its alternatives; the first of a name wins. */
export function propertiesOf(schema: Schema, lookup: SchemaLookup): Map<string, Schema> {
  const properties = new Map<string, Schema>();
  for (const variant of variantsOf(schema, lookup))
    for (const [name, property] of Object.entries(variant.properties ?? {}))
      if (!properties.has(name)) properties.set(name, property);
  return properties;
}
