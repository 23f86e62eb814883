import { own } from "../../templates/model/json.ts";
import { lastStep } from "../../templates/model/plan/action.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { lookupIn } from "../../templates/model/plan/schema.ts";
import { repliesInJson, summarize } from "../../templates/runtime/index.ts";
import type { Project } from "../annotations/project.ts";
import { type Diagnostic, problem } from "../base/problem.ts";
import type { Lock, ResultCost } from "../lock/format.ts";
import { countTokens } from "../plan/definitions/tokens.ts";
import { type Subject, subjectsOf } from "./replies.ts";

/** By `domain.action`. */
export type Costs = Record<string, ResultCost>;

/**
 * The costs that the guard can act on, now and as the lock has them. It stops only for a limit or a changed projection,
 * so an action that nobody curates is not measured. Neither is one whose reply is not JSON. `kept` is for the
 * next lock: it lacks an action that has just lost its projection.
 */
export function measureCosts(
  plan: Plan,
  project: Project,
  lock?: Lock,
): Record<"costs" | "lockedCosts" | "kept", Costs> {
  const [costs, lockedCosts, kept]: [Costs, Costs, Costs] = [{}, {}, {}];
  for (const subject of subjectsOf(plan, project)) {
    const { key, action, limit, sample } = subject;
    const locked = own(lock?.actions, key);
    const ruled = own(plan.mock.rules, operationKey(lastStep(action).operation));
    const curated = isProjected(action) || limit || sample || ruled;
    const cost = curated || isProjected(locked?.cost) ? measure(subject, plan) : undefined;
    if (!cost) continue;
    costs[key] = cost;
    if (curated) kept[key] = cost;
    // An action's first projection is held against the automatic one.
    const before = locked && (locked.cost ?? measure(subject.automatic(), plan));
    if (before) lockedCosts[key] = before;
  }
  return { costs, lockedCosts, kept };
}

const isProjected = (of?: Pick<ResultCost, "columns" | "result">): boolean => Boolean(of?.columns ?? of?.result);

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
