import { plainPath } from "../expression.ts";
import { isId, isIdentity, isWrapper, type Meaning, readName } from "../fields.ts";
import { type Action, lastStep } from "./action.ts";
import { fieldsAt, objectsOf, resolve, type Schema, type SchemaLookup, schemaAt } from "./schema.ts";

/** What the document shows about the fields of a result's records, beyond what their names say. Names are dotted. */
export interface MainFields {
  /** What other operations take to find a record. */
  ids?: string[];
  name?: string;
  state?: string;
  /** Others that a create requires or a list filters on. */
  asked?: string[];
}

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

/**
 * The documented fields of an action's result, or of each item if it is a list. First come the id that other actions
 * take, the name and the state, then what creates and filters use, then the rest.
 */
export function resultFields(action: Action, lookup: SchemaLookup): DocumentedField[] {
  const { operation, list, main = {} } = lastStep(action);
  const location = list === undefined ? [] : plainPath(list);
  const { schema } = operation.reply;
  const fields = ownFields(schema && location && !action.result ? schemaAt(schema, location, lookup) : undefined, lookup);
  const readingOf = (name: string) => readName(name.slice(name.lastIndexOf(".") + 1));
  const named = (meaning: Meaning): string[] =>
    fields
      .map(({ name }) => name)
      .filter((name) => readingOf(name)?.meaning === meaning)
      .sort((a, b) => (readingOf(a)?.rank ?? 0) - (readingOf(b)?.rank ?? 0));
  const [ids, names, states] = [named("id"), named("name"), named("state")];
  const leading = [...(main.ids ?? [ids[0]]), main.name ?? names[0], main.state ?? states[0]];
  const order = [...leading, ...ids.slice(0, 2), ...(main.asked ?? []), ...names, ...states];
  // Links and settings are seldom what a task is about.
  const placeOf = ({ name, schema: field }: DocumentedField): number =>
    order.includes(name)
      ? order.indexOf(name)
      : order.length + Number(field.type === "boolean") + 2 * Number(!!field.deprecated || /(ur[il]|href|links?)$/i.test(name));
  return fields.toSorted((a, b) => placeOf(a) - placeOf(b));
}
