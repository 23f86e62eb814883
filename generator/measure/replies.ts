import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { evaluate } from "../../templates/model/expression.ts";
import { type Json, own, parseJson } from "../../templates/model/json.ts";
import { type Action, lastStep } from "../../templates/model/plan/action.ts";
import type { Plan, PlanSource } from "../../templates/model/plan/plan.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import { sampleReply, summarize } from "../../templates/runtime/index.ts";
import type { Project } from "../annotations/project.ts";
import { problem } from "../base/problem.ts";
import { decodeText } from "../base/text.ts";

/** An action, with what the annotation file says about measuring it. */
export interface Subject {
  /** `domain.action` */
  key: string;
  action: Action;
  limit?: number;
  /** The file of a saved reply. */
  sample?: string;
  /** Where the annotation file has a key of this action. */
  locate(...path: string[]): string;
  /** What the result is made from. Undefined for a reply that is not JSON. */
  reply(): Json | undefined;
  /** The same action without its projection and limit. */
  automatic(): Subject;
}

export function subjectsOf(plan: Plan, project: Project): Subject[] {
  const source = planInMemory(plan);
  function subjectOf(domain: string, name: string, action: Action, sample?: string, limit?: number): Subject {
    const locate = (...path: string[]): string => project.locate(["tools", domain, "actions", name, ...path]);
    const saved = (file: string): Json =>
      savedReply(resolve(dirname(project.annotationFile ?? "."), file), locate("sample"));
    return {
      key: `${domain}.${name}`,
      action: asShown(action),
      limit,
      sample,
      locate,
      reply: () => replyOf(action, source, sample ? saved(sample) : undefined),
      automatic: () => subjectOf(domain, name, { ...action, columns: undefined, result: undefined }, sample),
    };
  }
  return Object.entries(plan.actions).flatMap(([domain, actions]) =>
    Object.entries(actions).map(([name, action]) => {
      const annotation = own(own(project.annotations.tools, domain)?.actions, name);
      return subjectOf(domain, name, action, annotation?.sample, annotation?.max_tokens);
    }),
  );
}

/**
 * By `domain.action`, the default result of each action that is annotated, has a signature or is its domain's most
 * popular. It is never made from a saved reply, which holds real data.
 */
export function mockResults(plan: Plan, project: Project): Map<string, string> {
  const source = planInMemory(plan);
  const results = Object.entries(plan.actions).flatMap(([domain, actions]) => {
    const taught = plan.index.layout === "flat" ? undefined : plan.index.domains[domain]?.taught;
    const annotated = own(project.annotations.tools, domain)?.actions;
    // A draft by `init` only names operations, which changes nothing.
    const isCurated = (name: string): boolean =>
      Object.keys(own(annotated, name) ?? {}).some((key) => key !== "operation");
    return Object.entries(actions)
      .sort(([, a], [, b]) => b.popularity - a.popularity)
      .filter(([name], rank) => rank === 0 || own(taught, name) || isCurated(name))
      .flatMap(([name, action]): [string, string][] => {
        const json = replyOf(action, source);
        return json === undefined ? [] : [[`${domain}.${name}`, summarize(asShown(action), json, source.schema)]];
      });
  });
  return new Map(results);
}

/** As in a call, `list` does not apply to what `result` has made. */
const asShown = (action: Action): Action =>
  action.result ? { ...action, steps: [{ ...lastStep(action), list: undefined, paging: undefined }] } : action;

function replyOf(action: Action, source: PlanSource, last = sampleReply(lastStep(action), source)): Json | undefined {
  if (action.result === undefined) return last;
  const replies = action.steps.map((step) => [
    step.name,
    (step === lastStep(action) ? last : sampleReply(step, source)) ?? null,
  ]);
  try {
    return evaluate(action.result, Object.fromEntries(replies));
  } catch {
    // The expression needs a call's arguments, which a sample lacks.
    return last;
  }
}

function savedReply(file: string, place: string): Json {
  try {
    return parseJson(decodeText(readFileSync(file)));
  } catch (error) {
    throw problem("bad-sample", `The sample must be a file of JSON: ${(error as Error).message}`, place);
  }
}
