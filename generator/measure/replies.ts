import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { evaluate } from "../../templates/model/expression.ts";
import { type Json, own, parseJson } from "../../templates/model/json.ts";
import { type Action, lastStep } from "../../templates/model/plan/action.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import { sampleReply } from "../../templates/runtime/mock/sample.ts";
import { problem } from "../base/problem.ts";
import { decodeText } from "../base/text.ts";
import type { Project } from "../project/project.ts";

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
}

export function subjectsOf(plan: Plan, project: Project): Subject[] {
  const source = planInMemory(plan);
  return Object.entries(plan.actions).flatMap(([domain, actions]) =>
    Object.entries(actions).map(([name, action]): Subject => {
      const { max_tokens: limit, sample } = own(own(project.annotations.tools, domain)?.actions, name) ?? {};
      const locate = (...path: string[]): string => project.locate(["tools", domain, "actions", name, ...path]);
      function reply(): Json | undefined {
        const last = sample
          ? savedReply(resolve(dirname(project.annotationFile ?? "."), sample), locate("sample"))
          : sampleReply(lastStep(action), source);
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
      // As in a call, `list` does not apply to what `result` has made.
      const shown = action.result
        ? { ...action, steps: [{ ...lastStep(action), list: undefined, paging: undefined }] }
        : action;
      return { key: `${domain}.${name}`, action: shown, limit, sample, locate, reply };
    }),
  );
}

function savedReply(file: string, place: string): Json {
  try {
    return parseJson(decodeText(readFileSync(file)));
  } catch (error) {
    throw problem("bad-sample", `The sample must be a file of JSON: ${(error as Error).message}`, place);
  }
}
