import { own } from "../../../templates/model/json.ts";
import { type Action, lastStep } from "../../../templates/model/plan/action.ts";
import { inputsOf } from "../../../templates/model/plan/inputs.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import type { Plan } from "../../../templates/model/plan/plan.ts";
import { lookupIn } from "../../../templates/model/plan/schema.ts";
import { clip } from "../../../templates/model/words.ts";
import type { Project } from "../../annotations/project.ts";
import type { Diagnostic } from "../../base/problem.ts";
import { partition } from "../../base/tally.ts";
import type { Lock } from "../../lock/format.ts";
import { servedActions } from "../../plan/served-actions.ts";

/**
 * An annotated action takes the place of its operation's automatic one, and with `arguments` or `send` it may offer
 * less. That is said once, when the lock first meets the action, since it is often what the author wants.
 */
export function narrowedOperations(plan: Plan, project: Project, lock?: Lock): Diagnostic[] {
  const lookup = lookupIn(plan.schemas);
  const namesOf = (action: Action): string[] => inputsOf(action, lookup).map(({ name }) => name);
  const byOperation = partition(servedActions(plan), ({ action }) => operationKey(lastStep(action).operation));
  return [...byOperation].flatMap(([operation, served]) => {
    const isNarrow = ({ action }: { action: Action }): boolean => Boolean(action.arguments ?? lastStep(action).send);
    const added = served.find(({ domain, name }) => !own(lock?.actions, `${domain}.${name}`));
    if (!added || !served.every(isNarrow)) return [];
    const { domain, name, action } = added;
    const whole = { ...action, arguments: undefined, steps: [{ ...lastStep(action), send: undefined }] };
    const offered = new Set(served.flatMap(({ action }) => namesOf(action)));
    const lost = namesOf(whole).filter((input) => !offered.has(input));
    if (lost.length === 0) return [];
    const message =
      `${domain}.${name} replaces the automatic action, which took ${clip(lost.join(", "), 120)}. ` +
      `To keep that too, add an action with only "operation: ${operation}".`;
    return { code: "replaced-action", message, place: project.locate(["tools", domain, "actions", name]) };
  });
}
