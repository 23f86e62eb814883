import { type Json, own } from "../json.ts";

export type SchemaType = "string" | "integer" | "number" | "boolean" | "array" | "object";

/** The shape of a value. Without `ref`, `type` or `variants`, any value fits. */
export interface Schema {
  /** The name of a shared schema. Only `description`, `nullable`, `readOnly`, `writeOnly` and `xml` stand beside it. */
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
  /** Values beyond `enum` are legal too. */
  open?: boolean;
  /** What the API assumes. It is shown in help, and never sent. */
  default?: Json;
  /** What mocks imitate. That of an object or an array is cut short. */
  example?: Json;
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
  /** A strategic merge patch merges this list: by this field of its items, or by the items themselves if it is empty. */
  mergeKey?: string;
  /** In name order. */
  properties?: Record<string, Schema>;
  required?: string[];
  /** The values under other keys. `false` when the document forbids them, absent when it is silent. */
  values?: Schema | false;
  /** Alternatives, each complete in itself. A discriminator is a one-value enum in each. No `type` stands beside them. */
  variants?: Schema[];
  xml?: XmlForm;
}

/** OpenAPI's "XML Object". */
export interface XmlForm {
  name?: string;
  prefix?: string;
  namespace?: string;
  /** By default a value is an element, and a list is its items' elements with none around them. */
  node?: "attribute" | "text" | "wrapped";
  /** The properties as the document orders them, since the order of elements is part of an XML format. */
  order?: string[];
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

/** The objects that a schema stands for, through arrays and alternatives. */
export function objectsOf(schema: Schema, lookup: SchemaLookup, depth = 0): Schema[] {
  return variantsOf(schema, lookup).flatMap((variant) =>
    variant.items && depth < 4 ? objectsOf(variant.items, lookup, depth + 1) : [variant],
  );
}

/** The schema of a field: undefined when the schema lacks it, and `{}` when the schema is silent. */
export function schemaAt(schema: Schema, [key, ...rest]: string[], lookup: SchemaLookup): Schema | undefined {
  if (key === undefined) return schema;
  const isSilent = (parent: Schema): boolean => !parent.properties && (parent.type ?? "object") === "object";
  return objectsOf(schema, lookup)
    .map((parent) => own(parent.properties, key) ?? (parent.values || (isSilent(parent) ? {} : undefined)))
    .map((child) => child && schemaAt(child, rest, lookup))
    .find(Boolean);
}

/** The documented fields of the object at `path`, seen through arrays and alternatives. */
export function fieldsAt(schema: Schema | undefined, path: string[], lookup: SchemaLookup): Map<string, Schema> {
  if (!schema) return new Map();
  const fields = propertiesOf({ variants: objectsOf(schema, lookup) }, lookup);
  const [key, ...rest] = path;
  return key === undefined ? fields : fieldsAt(fields.get(key), rest, lookup);
}

/** Each field at any depth of these schemas, with the name of the field that holds it. Lists take no step. */
export function* everyField(
  schemas: Schema[],
  lookup: SchemaLookup,
): Generator<{ name: string; parent: string; schema: Schema }> {
  const seen = new Map<Schema | string, Set<string>>();
  const queue = schemas.map((schema): [Schema, string] => [schema, ""]);
  for (const [schema, parent] of queue) {
    // A cycle can run through alternatives that have no name, so those are known by identity.
    const parents = seen.get(schema.ref ?? schema) ?? new Set();
    if (parents.has(parent)) continue;
    seen.set(schema.ref ?? schema, parents.add(parent));
    for (const { items, values } of variantsOf(schema, lookup)) {
      if (items) queue.push([items, parent]);
      if (values) queue.push([values, ""]);
    }
    for (const [name, property] of propertiesOf(schema, lookup)) {
      yield { name, parent, schema: property };
      queue.push([property, name]);
    }
  }
}
