import { evaluate } from "../expression.ts";
import { isObject, type Json, type JsonObject, own } from "../json.ts";
import type { MockCollection } from "../plan/mock.ts";
import type { PlanSource } from "../plan/plan.ts";
import { layoutOfSchema, shown } from "./layout.ts";
import { blankRecord, merged, originOf } from "./record.ts";
import type { Collection } from "./store.ts";
import { now } from "./values/clock.ts";

const definitionOf = (name: string, plan: PlanSource): MockCollection =>
  own(plan.mock().collections, name) ?? { count: 0 };

/** Brings a record's computed fields up to date. */
export function recomputed(record: JsonObject, name: string, plan: PlanSource): JsonObject {
  const index = originOf(record)?.index ?? 0;
  let fields = record;
  for (const [field, expression] of definitionOf(name, plan).computed ?? [])
    fields = { ...fields, [field]: evaluate(expression, { index, now, ...fields }) };
  return fields;
}

/** A whole record of a named collection. Later layers win, and what none gives is invented. */
export function namedRecord(name: string, index: number, layers: (Json | undefined)[], plan: PlanSource): JsonObject {
  const { like, count, defaults } = definitionOf(name, plan);
  const given = [defaults, ...layers].reduce<JsonObject>(merged, blankRecord(name, name, index, count));
  const invented = like && shown(given, layoutOfSchema(like, plan.schema), plan.schema);
  const whole = isObject(invented) ? { ...given, ...merged(invented, given) } : given;
  return recomputed(whole, name, plan);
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
