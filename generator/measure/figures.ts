import { type Action, operationsOf, type Risk } from "../../templates/model/plan/action.ts";
import { inputsOf } from "../../templates/model/plan/inputs.ts";
import type { Layout, Plan } from "../../templates/model/plan/plan.ts";
import { lookupIn, type SchemaLookup } from "../../templates/model/plan/schema.ts";
import { sum } from "../base/numbers.ts";
import { declaration } from "../plan/definitions/declaration.ts";
import { countDefinitions, jsonCounter } from "../plan/definitions/tokens.ts";
import { servedActions } from "../plan/served-actions.ts";

export interface Figures {
  layout: Layout;
  /** How many of the document's operations the server runs. */
  operations: number;
  /** `before` is a plain server, one tool an operation. `after` includes `instructions`. */
  tokens: { before: number; after: number; instructions: number };
  tools: { name: string; actions: number; before: number; after: number }[];
  /** `name` is `domain.action`. */
  actions: { tool: string; action: string; name: string; risk: Risk; operations: string[] }[];
}

// As much as a peer would declare. Only a schema that refers to itself needs a limit.
const WHOLE = { nested: 100, prose: 500, values: 200 };

/** An action as a plain server would list it: a tool of its own, with the document's descriptions and schemas. */
function plainTool(name: string, action: Action, lookup: SchemaLookup): object {
  const inputs = inputsOf(action, lookup);
  const detail = { ...WHOLE, lookup };
  const required = inputs.filter((input) => input.required).map((input) => input.name);
  return {
    name,
    description: [action.description, action.details].filter(Boolean).join(". "),
    inputSchema: {
      type: "object",
      properties: Object.fromEntries(inputs.map((input) => [input.name, declaration(input.schema, detail) ?? {}])),
      required: required.length > 0 ? required : undefined,
    },
  };
}

export function figuresOf(plan: Plan): Figures {
  const lookup = lookupIn(plan.schemas);
  const countJson = jsonCounter();
  const after = countDefinitions(plan.index);
  const byTool = new Map<string, number>();
  const actions = servedActions(plan).map(({ tool, domain, name, risk, action }) => {
    const plain = countJson(JSON.stringify(plainTool(`${domain}_${name}`, action, lookup)));
    byTool.set(tool, (byTool.get(tool) ?? 0) + plain);
    return { tool, action: name, name: `${domain}.${name}`, risk, operations: operationsOf(action) };
  });
  return {
    layout: plan.index.layout,
    operations: new Set(actions.flatMap(({ operations }) => operations)).size,
    tokens: { before: sum([...byTool.values()]), after: after.total, instructions: after.instructions },
    tools: after.tools.map(({ name, actions, tokens }) => ({
      name,
      actions,
      before: byTool.get(name) ?? 0,
      after: tokens,
    })),
    actions,
  };
}
