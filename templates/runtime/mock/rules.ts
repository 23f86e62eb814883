import { evaluate, holds } from "../../model/expression.ts";
import { type Json, type JsonObject, toText } from "../../model/json.ts";
import type { MockRule } from "../../model/plan/mock.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { type Answer, notFound } from "./answer.ts";
import { namedCollection, namedRecord, recomputed } from "./collections.ts";
import { wrapped } from "./envelope.ts";
import { filtered } from "./filters.ts";
import { layoutOf, shown, widened } from "./layout.ts";
import { type PageRequest, pageOf } from "./pages.ts";
import { adding, type Collection, replacing } from "./store.ts";
import { now } from "./values/clock.ts";
import { invent } from "./values/invent.ts";
import { merged, PLAIN_SPOT } from "./values/record.ts";

/** What a rule did for one element of `each`. */
type Outcome = { item: Json; records: JsonObject[]; created: boolean };

/** The state that a rule works on. */
interface Ground {
  plan: PlanSource;
  get(name: string): Collection | undefined;
  set(name: string, collection: Collection): void;
  /** For a sample, whose ids are made up: a rule that chooses no record gets the first. */
  lenient?: boolean;
}

function apply(rule: MockRule, scope: JsonObject, { plan, get, set, lenient }: Ground): Outcome {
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
export function answerByRule(rule: MockRule, request: PageRequest, ground: Ground): Answer {
  const { schema: lookup } = ground.plan;
  const { path = {}, query = {}, body = null } = request.values;
  const scope = { path, query, body, now };
  const items = rule.each === undefined ? [null] : [evaluate(rule.each, scope) ?? []].flat();
  const outcomes = items.map((item) => apply(rule, { ...scope, item }, ground));
  const records = outcomes.flatMap((outcome) => outcome.records);

  const layout = widened(layoutOf(request.step, lookup), rule.also, lookup);
  if (layout.list && rule.reply === undefined) {
    const kept = ground.lenient || request.step.risk !== "read" ? records : filtered(records, request, layout, lookup);
    return pageOf(kept, request, layout, lookup);
  }
  const [record] = records;
  if (!record && rule.collection !== undefined && (rule.reply === undefined || (!rule.each && !layout.list)))
    throw notFound(rule.collection, Object.values(path).map(toText).join("/") || "match");
  if (record && rule.reply === undefined) return { json: wrapped(shown(record, layout, lookup), layout, lookup) };

  const results = outcomes.map(({ item, records, created }) => ({ item, record: records[0] ?? null, created }));
  const reply = evaluate(rule.reply ?? "`null`", { ...scope, records, results });
  return { json: invent(layout.schema, reply, PLAIN_SPOT, lookup) };
}
