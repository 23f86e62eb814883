import pluralize from "pluralize";
import { plainPath } from "../../model/expression.ts";
import type { Json, JsonObject } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { type Context, inside } from "./values/context.ts";
import { invent } from "./values/invent.ts";
import { isNamed } from "./values/names.ts";
import { originOf } from "./values/record.ts";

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
}

/** Stands in where the document does not describe a record. */
const ANY_RECORD: Schema = {
  type: "object",
  properties: { id: { type: "integer" }, name: { type: "string" }, created_at: { type: "string" } },
  values: {},
};

const isIdentity = isNamed(/^(?!next_|prev|first_id|last_id|page_|request_|trace_)(.*_)?(id|sid|uuid|name|title)$/);

function shapeAt(schema: Schema, path: string[], list: boolean, lookup: SchemaLookup): ReplyShape {
  const holder = path.reduce((parent, name) => propertiesOf(parent, lookup).get(name) ?? {}, schema);
  const array = variantsOf(holder, lookup).find((variant) => variant.items);
  const declared = list ? (array?.items ?? {}) : holder;
  const { type = "object", properties = {}, values, variants, enum: choices } = resolve(declared, lookup);
  const silent = type === "object" && Object.keys(properties).length === 0 && values === undefined;
  const item = silent && !variants && !choices ? ANY_RECORD : declared;
  return { schema, path, list, most: array?.maxItems, item, fields: propertiesOf(item, lookup) };
}

/** Judges by the schema alone. An object with no identity of its own, around one thing that has one, is a wrapper. */
export function shapeOfSchema(schema: Schema, lookup: SchemaLookup): ReplyShape {
  const isArray = (some: Schema): boolean => resolve(some, lookup).type === "array";
  const whole = shapeAt(schema, [], isArray(schema), lookup);
  const identified = ({ fields }: ReplyShape): boolean => [...fields.keys()].some(isIdentity);
  if (whole.list || whole.fields.size > 5 || identified(whole)) return whole;
  const [inner, another] = [...whole.fields]
    .map(([name, property]) => shapeAt(schema, [name], isArray(property), lookup))
    .filter((shape) => shape.item !== ANY_RECORD && identified(shape));
  return inner && !another ? inner : whole;
}

export function shapeOf({ operation, list, paging }: Step, lookup: SchemaLookup): ReplyShape {
  const { schema } = operation.reply;
  const path = list === undefined ? undefined : plainPath(list);
  if (path) return shapeAt(schema ?? {}, path, true, lookup);
  if (schema) return shapeOfSchema(schema, lookup);
  const plural = /\/\w+$/.test(operation.path) && pluralize.isPlural(operation.path.replace(/.*\//, ""));
  return shapeAt({}, [], paging?.position !== undefined || (operation.method === "GET" && plural), lookup);
}

/** Adds fields that the API returns although its schema lacks them. */
export function widened(shape: ReplyShape, names: string[] | undefined, lookup: SchemaLookup): ReplyShape {
  if (!names) return shape;
  const fields = new Map([...names.map((name): [string, Schema] => [name, {}]), ...shape.fields]);
  return { ...shape, fields, item: { ...resolve(shape.item, lookup), properties: Object.fromEntries(fields) } };
}

/** A record as this shape shows it. */
export function shown(record: JsonObject, { item, fields }: ReplyShape, lookup: SchemaLookup): Json {
  const isObject = fields.size > 0 || resolve(item, lookup).type === "object";
  return invent(item, isObject ? record : undefined, originOf(record) as Context, lookup);
}

/** One field of a record, without the cost of inventing the others. */
export function fieldOf(record: JsonObject, name: string, { fields }: ReplyShape, lookup: SchemaLookup): Json {
  if (Object.hasOwn(record, name)) return record[name] as Json;
  const schema = fields.get(name);
  return schema ? invent(schema, undefined, inside(originOf(record) as Context, name), lookup) : null;
}
