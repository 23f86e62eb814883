import { type Json, type JsonObject, own, valueAt, withValueAt } from "../../model/json.ts";
import type { Input, Step } from "../../model/plan/action.ts";
import { type Body, type Operation, operationKey, type Values } from "../../model/plan/operation.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { repliesInJson } from "./media.ts";
import { type PageRequest, pageOf, pageRequest } from "./pages.ts";
import { shapeOf, shown, wrapped } from "./reply-shape.ts";
import { startingCount } from "./resources.ts";
import { ROOT, segmentsOf } from "./routes.ts";
import { answerByRule } from "./rules.ts";
import { inside } from "./values/context.ts";
import { inventInput } from "./values/invent.ts";
import { blankRecord, NO_RECORD } from "./values/record.ts";

const PAGE_SIZE = 10;

/** Valid values for the inputs that are required. A body with alternatives requires more than its inputs can say. */
export function sampleArguments(inputs: Input[], lookup: SchemaLookup, body?: Body): JsonObject {
  const whole = body && resolve(body.schema, lookup).variants ? inventInput(body.schema, NO_RECORD, lookup) : {};
  const entries = inputs.flatMap(({ name, schema, required }) => {
    const value =
      valueAt(whole, [name]) ?? (required ? inventInput(schema, inside(NO_RECORD, name), lookup) : undefined);
    return value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

function sampleValues({ parameters, body }: Operation, lookup: SchemaLookup): Values {
  const at = (place: string): JsonObject =>
    sampleArguments(
      parameters.filter((some) => some.in === place),
      lookup,
    );
  const whole = sampleArguments(body ? [{ name: "body", schema: body.schema, required: true }] : [], lookup);
  return { path: at("path"), query: at("query"), ...whole };
}

const samples = new WeakMap<SchemaLookup, Map<string, Json | undefined>>();

function automatic(request: PageRequest, lookup: SchemaLookup): Json | undefined {
  const { step } = request;
  const shape = shapeOf(step, lookup);
  // Seeded by the schema and not the path: moving an operation changes no cost, and many operations share one sample.
  const noun = shape.item.ref ?? (segmentsOf(step.operation).at(-1) ?? ROOT).noun;
  const count = shape.list && step.risk === "read" ? startingCount(step) : 1;
  const known = samples.get(lookup) ?? new Map();
  const key = JSON.stringify([noun, count, shape.schema, shape.list, shape.path, step.paging]);
  if (!known.has(key)) {
    const records = Array.from({ length: count }, (_, at) => blankRecord(noun, noun, count - 1 - at, count));
    const json = shape.list
      ? pageOf(records, request, shape, lookup).json
      : wrapped(shown(records[0] as JsonObject, shape, lookup), shape, lookup);
    samples.set(lookup, known.set(key, json));
  }
  return known.get(key);
}

/**
 * A typical reply to a step: its first page, of ten items if the size can be chosen. It depends on nothing but the step,
 * its schemas and its rule. Undefined for a reply that is no JSON, and when the rule fails on sampled values.
 */
export function sampleReply(step: Step, plan: PlanSource): Json | undefined {
  if (!repliesInJson(step.operation)) return undefined;
  const rule = own(plan.mock().rules, operationKey(step.operation));
  const given = rule ? sampleValues(step.operation, plan.schema) : {};
  const values = step.paging?.size ? (withValueAt(given as Json, step.paging.size, PAGE_SIZE) as Values) : given;
  const request = pageRequest({ step, values }, "https://example.com/items");
  if (!rule) return automatic(request, plan.schema);
  try {
    return answerByRule(rule, request, { plan, get: () => undefined, set: () => {}, lenient: true }).json;
  } catch {
    return undefined;
  }
}
