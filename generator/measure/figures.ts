import { operationsOf } from "../../templates/model/plan/action.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { flatIndex } from "../plan/definitions/flat.ts";
import { countDefinitions } from "../plan/definitions/tokens.ts";
import { servedActions } from "../plan/served-actions.ts";

export interface Figures {
  /** How many of the document's operations the server runs. */
  operations: number;
  /** `after` includes `instructions`. */
  tokens: { before: number; after: number; instructions: number };
  tools: { name: string; actions: number; before: number; after: number }[];
  actions: { tool: string; action: string; operations: string[] }[];
}

export function figuresOf(plan: Plan): Figures {
  const flat = { ...plan, index: flatIndex(plan) };
  const [before, after] = [countDefinitions(flat.index), countDefinitions(plan.index)];
  const flatTokens = new Map(before.tools.map(({ name, tokens }) => [name, tokens]));
  const byAction = new Map(
    servedActions(flat).map(({ domain, name, tool }) => [`${domain}.${name}`, flatTokens.get(tool)]),
  );
  const byTool = new Map<string, number>();
  const actions = servedActions(plan).map(({ tool, domain, name, action }) => {
    byTool.set(tool, (byTool.get(tool) ?? 0) + (byAction.get(`${domain}.${name}`) ?? 0));
    return { tool, action: name, operations: operationsOf(action) };
  });
  return {
    operations: new Set(actions.flatMap(({ operations }) => operations)).size,
    tokens: { before: before.total, after: after.total, instructions: after.instructions },
    tools: after.tools.map(({ name, actions, tokens }) => ({
      name,
      actions,
      before: byTool.get(name) ?? 0,
      after: tokens,
    })),
    actions,
  };
}
