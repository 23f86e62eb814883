import { isDeepStrictEqual } from "node:util";
import { own } from "../../templates/model/json.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { lookupIn } from "../../templates/model/plan/schema.ts";
import { summarize } from "../../templates/runtime/index.ts";
import type { Project } from "../annotations/project.ts";
import type { Diagnostic } from "../base/problem.ts";
import type { ResultCost } from "../lock/format.ts";
import { countTokens } from "../plan/definitions/tokens.ts";
import type { Costs } from "./costs.ts";
import { type Subject, subjectsOf } from "./replies.ts";

const TOLERANCE = 1.1;

const sameProjection = (a: ResultCost, b: ResultCost): boolean =>
  a.result === b.result && isDeepStrictEqual({ ...a.columns }, { ...b.columns });

/** Under an unchanged projection only the data can have changed. Nobody is to blame for that, so the baseline follows. */
function baselineOf(locked: ResultCost, now: ResultCost): number {
  const baseline = locked.baseline ?? locked.tokens;
  return sameProjection(locked, now) ? Math.round((now.tokens * baseline) / (locked.tokens || 1)) : baseline;
}

const isDearer = (locked: ResultCost, now: ResultCost): boolean =>
  !sameProjection(locked, now) && now.tokens > baselineOf(locked, now) * TOLERANCE;

/** The results that stop a run until `--accept`. Call it without a lock too, with `{}`, since limits still hold. */
export function guardCosts(locked: Costs, now: Costs, plan: Plan, project: Project): Diagnostic[] {
  return subjectsOf(plan, project).flatMap((subject) => {
    const [before, cost] = [own(locked, subject.key), own(now, subject.key)];
    const excess = cost && excessOf(before, cost);
    if (!excess) return [];
    const blamed = dearestColumn(subject, excess.code === "dearer-result" ? before : undefined, plan);
    const blame = blamed ? ` The column ${blamed.name} costs ${blamed.tokens} of them.` : "";
    return {
      code: excess.code,
      message: `The result of ${subject.key} takes ${cost.tokens} tokens, ${excess.reason}.${blame}`,
      place: blamed ? subject.locate("columns", blamed.name) : subject.locate(),
    };
  });
}

function excessOf(before: ResultCost | undefined, now: ResultCost): { code: string; reason: string } | undefined {
  if (before && isDearer(before, now)) {
    const baseline = baselineOf(before, now);
    const percent = Math.ceil((now.tokens / (baseline || 1) - 1) * 100);
    return { code: "dearer-result", reason: `${percent}% more than the ${baseline} in the lock` };
  }
  const accepted = before !== undefined && before.limit === now.limit && before.tokens >= now.tokens;
  if (now.limit === undefined || now.tokens <= now.limit || accepted) return undefined;
  return { code: "result-over-limit", reason: `more than its max_tokens of ${now.limit}` };
}

/** Of the columns that are new since `before`, the one without which the result shrinks most. */
function dearestColumn(
  { action, reply }: Subject,
  before: ResultCost | undefined,
  plan: Plan,
): { name: string; tokens: number } | undefined {
  const json = reply() ?? null;
  const columns = Object.entries(action.columns ?? {});
  const cost = (kept: typeof columns): number =>
    countTokens(summarize({ ...action, columns: Object.fromEntries(kept) }, json, lookupIn(plan.schemas)));
  const whole = cost(columns);
  return columns
    .filter(([name, expression]) => own(before?.columns, name) !== expression)
    .map(([name]) => ({ name, tokens: whole - cost(columns.filter(([other]) => other !== name)) }))
    .sort((a, b) => b.tokens - a.tokens)[0];
}

/**
 * What the next lock stores. A baseline falls with every saving, but rises only with a change that the guard stopped
 * for, which is written only once accepted. Many small steps therefore add up to a stop.
 */
export function costsToLock(locked: Costs, now: Costs): Costs {
  return Object.fromEntries(
    Object.entries(now).map(([key, cost]) => {
      const before = own(locked, key);
      const baseline = before && !isDearer(before, cost) ? baselineOf(before, cost) : cost.tokens;
      return [key, baseline < cost.tokens ? { ...cost, baseline } : cost];
    }),
  );
}
