import { isId, isIdentity, isWrapper } from "../fields.ts";
import { fieldsAt, objectsOf, resolve, type Schema, type SchemaLookup } from "./schema.ts";

export interface DocumentedField {
  /** Dotted, from the record. */
  name: string;
  /** Resolved. */
  schema: Schema;
  required: boolean;
}

const DEEPEST = 2;
/** An envelope has no more members than this. */
const FEW = 4;

const known = new WeakMap<Schema, DocumentedField[]>();

function fieldsIn(schema: Schema, lookup: SchemaLookup, depth: number): DocumentedField[] {
  const required = new Set(objectsOf(schema, lookup).flatMap((object) => object.required ?? []));
  const fields = [...fieldsAt(schema, [], lookup)].map(([name, field]) => ({
    name,
    schema: resolve(field, lookup),
    required: required.has(name),
  }));
  const objects = fields.filter((field) => field.schema.properties);
  const isEnvelope = fields.length <= FEW && objects.length === 1 && !fields.some(({ name }) => isIdentity(name));
  const hasId = fields.some(({ name }) => isId(name));
  return fields.flatMap((field) => {
    if (depth === DEEPEST || !field.schema.properties || !(isEnvelope || isWrapper(field.name))) return field;
    const inner = fieldsIn(field.schema, lookup, depth + 1);
    // With an id of its own it is another record.
    if (hasId && inner.some(({ name }) => isId(name))) return field;
    return inner.map((part) => ({ ...part, name: `${field.name}.${part.name}` }));
  });
}

/** The documented fields of a record. An object that only groups them, as `attributes` does, is replaced by its fields. */
export function ownFields(schema: Schema | undefined, lookup: SchemaLookup): DocumentedField[] {
  if (!schema) return [];
  const shared = (schema.ref === undefined ? undefined : lookup(schema.ref)) ?? schema;
  const fields = known.get(shared) ?? fieldsIn(shared, lookup, 0);
  known.set(shared, fields);
  return fields;
}
