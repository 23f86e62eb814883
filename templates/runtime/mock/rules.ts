import { evaluate, holds } from "../../model/expression.ts";
import { type Json, type JsonObject, toText } from "../../model/json.ts";
import type { MockRule } from "../../model/plan/mock.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { namedCollection, namedRecord, recomputed } from "./collections.ts";
import { notFound } from "./identity.ts";
import { type Answer, listOf, type PageRequest, pageOf } from "./pages.ts";
import { shapeOf, shown, widened, wrapped } from "./reply-shape.ts";
import { adding, type Collection, replacing } from "./store.ts";
import { now } from "./values/clock.ts";
import { invent } from "./values/invent.ts";
import { merged, NO_RECORD } from "./values/record.ts";

/** What a rule did for one element of `each`. */
type Outcome = { item: Json; records: JsonObject[]; created: boolean };

/** The state that a rule works on. */
interface RuleState {
  plan: PlanSource;
  get(name: string): Collection | undefined;
  set(name: string, collection: Collection): void;
  /** For a sample, whose ids are made up: a rule that chooses no record gets the first. */
  lenient?: boolean;
}

function apply(rule: MockRule, scope: JsonObject, { plan, get, set, lenient }: RuleState): Outcome {
  const { collection: name, where, create, change, remove } = rule;
  const item = scope.item ?? null;
  if (name === undefined) return { item, records: [], created: false };
  let collection = get(name) ?? namedCollection(name, plan);
  const chosen = collection.records.filter((record) => (where ? holds(where, { ...scope, record }) : !create));
  if (chosen.length === 0 && create) {
    const record = namedRecord(name, collection.made, [evaluate(create, scope)], plan);
    set(name, adding(collection, record));
    return { item, records: [record], created: true };
  }
  const records = (chosen.length === 0 && lenient ? collection.records.slice(0, 1) : chosen).map((record) => {
    const changed = change ? recomputed(merged(record, evaluate(change, { ...scope, record })), name, plan) : record;
    if (change || remove) collection = replacing(collection, record, remove ? undefined : changed);
    return changed;
  });
  if (change || remove) set(name, collection);
  return { item, records, created: false };
}

/** Answers as the annotation file says. */
export function answerByRule(rule: MockRule, request: PageRequest, state: RuleState): Answer {
  const { schema: lookup } = state.plan;
  const { path = {}, query = {}, body = null } = request.values;
  const scope = { path, query, body, now };
  const items = rule.each === undefined ? [null] : [evaluate(rule.each, scope) ?? []].flat();
  const outcomes = items.map((item) => apply(rule, { ...scope, item }, state));
  const records = outcomes.flatMap((outcome) => outcome.records);

  const shape = widened(shapeOf(request.step, lookup), rule.also, lookup);
  if (shape.list && rule.reply === undefined) {
    if (state.lenient || request.step.risk !== "read") return pageOf(records, request, shape, lookup);
    // An input that the rule's expressions name is the rule's to apply.
    return listOf(records, request, shape, lookup, new Set(`${rule.where} ${rule.each}`.match(/\w+/g)));
  }
  const [record] = records;
  if (!record && rule.collection !== undefined && (rule.reply === undefined || (!rule.each && !shape.list)))
    throw notFound(rule.collection, Object.values(path).map(toText).join("/") || "match");
  if (record && rule.reply === undefined) return { json: wrapped(shown(record, shape, lookup), shape, lookup) };

  const results = outcomes.map(({ item, records, created }) => ({ item, record: records[0] ?? null, created }));
  const reply = evaluate(rule.reply ?? "`null`", { ...scope, records, results });
  return { json: invent(shape.schema, reply, NO_RECORD, lookup) };
}
