import { evaluate } from "../../model/expression.ts";
import { isObject, type Json, type JsonObject, own } from "../../model/json.ts";
import type { MockCollection } from "../../model/plan/mock.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { shapeOfSchema, shown, widened } from "./reply-shape.ts";
import type { Collection } from "./store.ts";
import { now } from "./values/clock.ts";
import { blankRecord, merged, originOf } from "./values/record.ts";

const definitionOf = (name: string, plan: PlanSource): MockCollection =>
  own(plan.mock().collections, name) ?? { count: 0 };

/** Brings a record's computed fields up to date. */
export function recomputed(record: JsonObject, name: string, plan: PlanSource): JsonObject {
  const index = originOf(record)?.index ?? 0;
  let fields = record;
  for (const [field, expression] of definitionOf(name, plan).computed ?? [])
    try {
      fields = { ...fields, [field]: evaluate(expression, { index, now, ...fields }) };
    } catch (error) {
      throw new Error(`${name}.computed.${field}: ${(error as Error).message}`);
    }
  return fields;
}

/** Adds what was invented wherever nothing was given. */
function filled(given: Json, invented: Json | undefined): Json {
  if (Array.isArray(given) && Array.isArray(invented)) return given.map((item, at) => filled(item, invented[at]));
  if (!isObject(given) || !isObject(invented)) return given;
  const members = Object.entries(given).map(([name, member]) => [name, filled(member, own(invented, name))]);
  return { ...invented, ...Object.fromEntries(members) };
}

/** A whole record of a named collection. Later layers win, and what none gives is invented. */
export function namedRecord(name: string, index: number, layers: (Json | undefined)[], plan: PlanSource): JsonObject {
  const { like, also, count, defaults } = definitionOf(name, plan);
  const given = [defaults, ...layers].reduce<JsonObject>(merged, blankRecord(name, name, index, count));
  const invented = like && shown(given, widened(shapeOfSchema(like, plan.schema), also, plan.schema), plan.schema);
  return recomputed(filled(given, invented) as JsonObject, name, plan);
}

const starts = new WeakMap<MockCollection, Collection>();

/** A collection of the annotation file as it is before any call. */
export function namedCollection(name: string, plan: PlanSource): Collection {
  const definition = definitionOf(name, plan);
  const known = starts.get(definition);
  if (known) return known;
  const { count, from, records: given = [] } = definition;
  const sources = from === undefined ? [] : namedCollection(from, plan).records;
  const records = Array.from({ length: count }, (_, at) =>
    namedRecord(name, count - 1 - at, [sources[at % sources.length], given[at % given.length]], plan),
  );
  const start = { records, made: count };
  starts.set(definition, start);
  return start;
}
