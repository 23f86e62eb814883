import { own } from "../../templates/model/json.ts";
import { lastStep } from "../../templates/model/plan/action.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { lookupIn } from "../../templates/model/plan/schema.ts";
import { repliesInJson } from "../../templates/runtime/mock/media.ts";
import { summarize } from "../../templates/runtime/results/summary.ts";
import { type Diagnostic, problem } from "../base/problem.ts";
import type { ResultCost } from "../lock/format.ts";
import { countTokens } from "../plan/definitions/tokens.ts";
import type { Project } from "../project/project.ts";
import { type Subject, subjectsOf } from "./replies.ts";

/** By `domain.action`. An action whose reply is not JSON has no cost. */
export function measureCosts(plan: Plan, project: Project): Record<string, ResultCost> {
  const byShape = new Map<string, ResultCost | undefined>();
  const costs: Record<string, ResultCost> = {};
  for (const subject of subjectsOf(plan, project)) {
    const shape = shapeOf(subject, plan);
    if (!byShape.has(shape)) byShape.set(shape, measure(subject, plan));
    const cost = byShape.get(shape);
    if (cost) costs[subject.key] = cost;
  }
  return costs;
}

/** The results that the guard cannot watch, because the mock rule of their operation gives no reply. */
export function unmeasured(costs: Record<string, ResultCost>, plan: Plan, project: Project): Diagnostic[] {
  return subjectsOf(plan, project).flatMap(({ key, action }) => {
    const { operation } = lastStep(action);
    const rule = operationKey(operation);
    if (own(costs, key) || !own(plan.mock.rules, rule) || !repliesInJson(operation)) return [];
    const message = `This mock rule gives no reply, so the cost of ${key} is not guarded. Call the action to see why.`;
    return { code: "mock-rule", message, place: project.locate(["mock", "operations", rule]) };
  });
}

/** Actions that nobody curated cost the same when their replies have the same shape, as most in a large API do. */
function shapeOf({ key, action, limit, sample }: Subject, plan: Plan): string {
  const { operation, list, risk } = lastStep(action);
  const curated = action.columns || action.result || limit || sample || own(plan.mock.rules, operationKey(operation));
  return curated ? key : JSON.stringify([operation.reply.schema, repliesInJson(operation), list, risk === "read"]);
}

function measure({ action, limit, locate, reply }: Subject, plan: Plan): ResultCost | undefined {
  const json = reply();
  if (json === undefined && limit)
    throw problem(
      "no-sample",
      "max_tokens has no JSON reply to measure. Name a saved one as sample.",
      locate("max_tokens"),
    );
  if (json === undefined) return undefined;
  const text = summarize(action, json, lookupIn(plan.schemas));
  const { columns, result } = action;
  return {
    tokens: countTokens(text),
    bytes: Buffer.byteLength(text),
    ...(limit && { limit }),
    ...(columns && { columns }),
    ...(result && { result }),
  };
}
