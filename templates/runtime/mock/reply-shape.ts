import { plainPath } from "../../model/expression.ts";
import { isIdentity, namesMeaning, nounOfId } from "../../model/fields.ts";
import { isObject, type Json, type JsonObject, valueAt, withValueAt } from "../../model/json.ts";
import { isPlural } from "../../model/nouns.ts";
import type { Step } from "../../model/plan/action.ts";
import { findList } from "../../model/plan/lists.ts";
import { isPagingMember } from "../../model/plan/paging-names.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { type Context, inside } from "./values/context.ts";
import { invent } from "./values/invent.ts";
import { isErrorName, isIdentityHolder } from "./values/members.ts";
import { NO_RECORD, ORIGIN, originOf } from "./values/record.ts";

/** Where a reply keeps its record or records. */
export interface ReplyShape {
  /** Of the whole reply. */
  schema: Schema;
  path: string[];
  list: boolean;
  /** The longest list that the schema allows. */
  most?: number;
  /** Of one record. */
  item: Schema;
  /** The record's properties. */
  fields: Map<string, Schema>;
  /** The document's example of the whole reply, and the records in it. */
  example?: Json;
  examples: Json[];
}

/** Stands in where the document does not describe a record. */
const ANY_RECORD: Schema = {
  type: "object",
  properties: { id: { type: "integer" }, name: { type: "string" }, created_at: { type: "string" } },
  values: {},
};

const identifies = (name: string): boolean =>
  isIdentity(name) ||
  ((nounOfId(name) !== undefined || /_name$/.test(name)) &&
    !isPagingMember(name, "") &&
    !/^(request|trace)/i.test(name));

/** The records of an example, without those that repeat an id. */
function recordsIn(content: Json | undefined, list: boolean): Json[] {
  const records = list ? (Array.isArray(content) ? content : []) : isObject(content) ? [content] : [];
  const ids = records.map((record) =>
    isObject(record) ? record[namesMeaning("id", Object.keys(record))[0] ?? ""] : record,
  );
  return records.filter((_, at) => ids[at] === undefined || ids.indexOf(ids[at]) === at);
}

function shapeAt(schema: Schema, path: string[], list: boolean, lookup: SchemaLookup, example?: Json): ReplyShape {
  const holder = path.reduce((parent, name) => propertiesOf(parent, lookup).get(name) ?? {}, schema);
  const array = variantsOf(holder, lookup).find((variant) => variant.items);
  const examples = recordsIn(valueAt(example, path) ?? resolve(holder, lookup).example, list);
  const declared = list ? (array?.items ?? {}) : holder;
  const { type = "object", properties = {}, values, variants, enum: choices } = resolve(declared, lookup);
  const silent = type === "object" && Object.keys(properties).length === 0 && values === undefined;
  const shownFields = examples
    .filter(isObject)
    .flatMap(Object.keys)
    .map((name) => [name, {}]);
  const standIn = shownFields.length > 0 ? { ...ANY_RECORD, properties: Object.fromEntries(shownFields) } : ANY_RECORD;
  const item = silent && !variants && !choices ? standIn : declared;
  return { schema, path, list, most: array?.maxItems, item, fields: propertiesOf(item, lookup), example, examples };
}

/** Judges by the schema alone. An object with no identity of its own, around one thing that has one, is a wrapper. */
export function shapeOfSchema(schema: Schema, lookup: SchemaLookup, example?: Json): ReplyShape {
  const isArray = (some: Schema): boolean => variantsOf(some, lookup)[0]?.type === "array";
  const whole = shapeAt(schema, [], isArray(schema), lookup, example);
  const identified = (shape: ReplyShape): boolean =>
    fieldNames(shape, lookup).some((name) => identifies(name.replace(/.*\./, "")));
  if (whole.list || whole.fields.size > 5 || identified(whole)) return whole;
  const [inner, another] = [...whole.fields]
    .filter(([name]) => !isIdentityHolder(name) && !isErrorName(name))
    .map(([name, property]) => shapeAt(schema, [name], isArray(property), lookup, example))
    .filter((shape) => shape.item !== ANY_RECORD && identified(shape));
  return inner && !another ? inner : whole;
}

export function shapeOf({ operation, list, paging, risk }: Step, lookup: SchemaLookup, given?: Json): ReplyShape {
  const { schema } = operation.reply;
  const example = given ?? (schema && resolve(schema, lookup).example);
  const isDescribed = variantsOf(schema ?? {}, lookup).some((form) => form.properties || form.items || form.values);
  const shownPath = example && !isDescribed ? findList(example, paging !== undefined) : undefined;
  const path = (list === undefined ? undefined : plainPath(list)) ?? shownPath;
  // A write that goes through has nothing in its list of failures.
  if (path && (risk === "read" || !path.some(isErrorName))) return shapeAt(schema ?? {}, path, true, lookup, example);
  if (schema || example) return shapeOfSchema(schema ?? {}, lookup, example);
  const plural = isPlural(/\/(\w+)$/.exec(operation.path)?.[1] ?? "");
  return shapeAt({}, [], paging?.position !== undefined || (operation.method === "GET" && plural), lookup);
}

/** The names of a record's fields, with the dotted ones of a member that holds its identity. */
export const fieldNames = ({ fields }: ReplyShape, lookup: SchemaLookup): string[] =>
  [...fields].flatMap(([name, schema]) =>
    isIdentityHolder(name) ? [...propertiesOf(schema, lookup).keys()].map((inner) => `${name}.${inner}`) : [name],
  );

/** Adds fields that the API returns although its schema lacks them. */
export function widened(shape: ReplyShape, names: string[] | undefined, lookup: SchemaLookup): ReplyShape {
  if (!names) return shape;
  const fields = new Map([...names.map((name): [string, Schema] => [name, {}]), ...shape.fields]);
  return { ...shape, fields, item: { ...resolve(shape.item, lookup), properties: Object.fromEntries(fields) } };
}

/** Where a reply shows more of a record than its collection's example did, the reply's own example adds that. */
function originFor(record: JsonObject, { examples: [more] }: ReplyShape): Context {
  const origin = originOf(record) as Context;
  if (!isObject(origin.example)) return more === undefined ? origin : { example: more, ...origin };
  // With no example of its own, a fuller reply must not be cut down to the fields of a list's.
  return { ...origin, example: { ...(isObject(more) ? more : {}), ...origin.example }, partial: !isObject(more) };
}

/** A record as this shape shows it. */
export function shown(record: JsonObject, shape: ReplyShape, lookup: SchemaLookup): Json {
  const origin = originFor(record, shape);
  const isRecord = shape.fields.size > 0 || resolve(shape.item, lookup).type === "object";
  return invent(shape.item, isRecord ? { ...record, [ORIGIN]: origin as unknown as Json } : undefined, origin, lookup);
}

/** One field of a record, without the cost of inventing the others. */
export function fieldOf(record: JsonObject, name: string, shape: ReplyShape, lookup: SchemaLookup): Json {
  const schema = shape.fields.get(name);
  if (!schema || (Object.hasOwn(record, name) && !isObject(record[name]))) return valueAt(record, [name]) ?? null;
  const origin = originFor(record, shape);
  const example = origin.example ?? resolve(shape.item, lookup).example;
  return invent(schema, valueAt(record, [name]), inside({ ...origin, example }, name), lookup);
}

/** Puts a record or a page of them where the shape says, with all else that the reply's schema has around it. */
export function wrapped(content: Json, shape: ReplyShape, lookup: SchemaLookup, around: Json = {}): Json {
  const { schema, path, list, example } = shape;
  if (path.length === 0) return content;
  const context = { ...NO_RECORD, example, literal: true };
  return withValueAt(invent(schema, withValueAt(around, path, list ? [] : null), context, lookup), path, content);
}
