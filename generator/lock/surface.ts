import { own } from "../../templates/model/json.ts";
import { type Action, operationsOf } from "../../templates/model/plan/action.ts";
import { inputsOf } from "../../templates/model/plan/inputs.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import type { SchemaLookup } from "../../templates/model/plan/schema.ts";
import { byText } from "../../templates/model/words.ts";
import { missingFields } from "../plan/actions/columns.ts";
import { servedActions } from "../plan/served-actions.ts";
import type { LockedAction, ResultCost, Surface } from "./format.ts";
import { secretsOf } from "./secrets.ts";
import { createShaper } from "./shapes.ts";

function ownServers(action: Action): LockedAction["servers"] {
  const servers = action.steps.flatMap(({ operation }) => {
    const server = operation.baseUrlSetting ? `$${operation.baseUrlSetting}` : operation.baseUrl;
    return server ? [[operationKey(operation), server]] : [];
  });
  return servers.length > 0 ? Object.fromEntries(servers) : undefined;
}

function columnsOf(action: Action, lookup: SchemaLookup): LockedAction["columns"] {
  if (!action.columns) return undefined;
  const missing = new Set(missingFields(action, lookup).map(({ column }) => column));
  return Object.fromEntries(Object.keys(action.columns).map((column) => [column, !missing.has(column)]));
}

/** What the lock remembers of a plan, so that the next run can tell what changed. */
export function surfaceOf(plan: Plan, costs: Record<string, ResultCost>, tokens: Surface["tokens"]): Surface {
  const { index, schema: lookup } = planInMemory(plan);
  const served = servedActions(plan);
  const shaper = createShaper(lookup);
  const actions = served.map(({ tool, domain, name, risk, action }): [string, LockedAction] => [
    `${domain}.${name}`,
    {
      tool,
      operations: operationsOf(action),
      servers: ownServers(action),
      risk,
      inputs: shaper.ofInputs(inputsOf(action, lookup)),
      columns: columnsOf(action, lookup),
      cost: own(costs, `${domain}.${name}`),
    },
  ]);
  const operations = served.flatMap(({ action }) => action.steps.map((step) => step.operation));
  return {
    tokens: { before: tokens.before, after: tokens.after },
    server: index.baseUrl ?? index.basePath ?? "",
    secrets: secretsOf(index, operations),
    actions: Object.fromEntries(actions.sort(([a], [b]) => byText(a, b))),
    shapes: shaper.shared(),
  };
}
