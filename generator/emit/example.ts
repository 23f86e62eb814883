import type { Action } from "../../templates/model/plan/action.ts";
import { inputsOf } from "../../templates/model/plan/inputs.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { lookupIn } from "../../templates/model/plan/schema.ts";
import { servedActions } from "../plan/served-actions.ts";

export interface Example {
  tool: string;
  /** Absent in the flat layout, and in the code layout, where `tool` is an action's name. */
  action?: string;
}

const appeal = ({ name, action }: { name: string; action: Action }): number =>
  action.popularity + (/^(list|search)/.test(name) ? 1 : 0);

/** A first call to try: the likeliest read that needs no input, else `help`. */
export function exampleOf(plan: Plan): Example | undefined {
  const served = servedActions(plan);
  const best = served
    .filter(({ action }) => action.steps.every(({ risk }) => risk === "read"))
    .sort((a, b) => appeal(b) - appeal(a))
    .find(({ action }) => !inputsOf(action, lookupIn(plan.schemas)).some(({ required }) => required));
  if (plan.index.layout === "code") return best && { tool: `${best.domain}.${best.name}` };
  if (plan.index.layout === "flat") return best && { tool: best.tool };
  return best ? { tool: best.tool, action: best.name } : served[0] && { tool: served[0].tool, action: "help" };
}
