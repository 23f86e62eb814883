import { createHash } from "node:crypto";
import { isControl } from "../../../templates/model/definitions/controls.ts";
import { declareControls } from "../../../templates/model/definitions/definitions.ts";
import { notation } from "../../../templates/model/definitions/notation.ts";
import { inputText } from "../../../templates/model/definitions/signature.ts";
import { LONGEST_TOOL_NAME } from "../../../templates/model/definitions/tools.ts";
import { own } from "../../../templates/model/json.ts";
import { type Action, lastStep } from "../../../templates/model/plan/action.ts";
import { inputsOf } from "../../../templates/model/plan/inputs.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import type { Plan, PlanIndex, Teaching } from "../../../templates/model/plan/plan.ts";
import { lookupIn, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { clip } from "../../../templates/model/words.ts";
import { problem } from "../../base/problem.ts";
import { CLIENT_LIMITS } from "./budget.ts";
import { declaration, isDeclarable } from "./declaration.ts";
import { countDefinitions } from "./tokens.ts";

/** The same actions as one tool each, with the document's descriptions and schemas. */
export function flatIndex({ index, actions, schemas }: Plan, budget?: number): PlanIndex {
  const lookup = lookupIn(schemas);
  const names = new Set<string>();
  const domains = Object.entries(index.domains).map(([domain, entry]) => {
    const taught = Object.entries(actions[domain] ?? {}).map(([name, action]) => {
      const tool = toolName(`${index.name}_`, `${domain}_${name}`, names);
      names.add(tool);
      return [name, { tool, ...flatTeaching(action, lookup) }];
    });
    return [domain, { ...entry, taught: Object.fromEntries(taught) }];
  });
  const flat: PlanIndex = { ...index, layout: "flat", programs: undefined, domains: Object.fromEntries(domains) };
  const tokens = budget === undefined ? 0 : countDefinitions(flat).total;
  if (budget === undefined || tokens <= budget) return flat;
  const advice = "Raise --budget, leave operations out, or choose another layout.";
  throw problem("budget", `A budget of ${budget} tokens cannot be met: the flat layout takes ${tokens}. ${advice}`);
}

// Long words are shortened until the name fits; only a clash costs a name its readable end.
function toolName(prefix: string, rest: string, taken: Set<string>): string {
  const spellings = [
    rest,
    ...[8, 6, 5, 4, 3].map((length) => rest.replace(/[a-z]+/g, (word) => word.slice(0, length))),
  ];
  const names = spellings.map((spelling) => prefix + spelling);
  const name = names.find((each) => each.length <= LONGEST_TOOL_NAME && !taken.has(each));
  if (name) return name;
  const ending = `_${createHash("sha256").update(rest).digest("hex").slice(0, 6)}`;
  return (names.at(-1) as string).slice(0, LONGEST_TOOL_NAME - ending.length).replace(/_$/, "") + ending;
}

// From the fullest down, until the schema is small enough for every client.
const DETAILS = [
  { nested: 100, prose: 500, values: 200 },
  { nested: 40, prose: 120, values: 50 },
  { nested: 0, prose: 60, values: 24 },
  { nested: 0, prose: 0, values: 0 },
];
const ROOM = CLIENT_LIMITS.schemaBytes - 400;

function flatTeaching(action: Action, lookup: SchemaLookup): Teaching {
  const inputs = inputsOf(action, lookup);
  const declarable = inputs.filter(({ name }) => isDeclarable(name) || (isControl(name) && name !== "preview"));
  // In a flat tool an input wins over a control of its name, except that `preview` always sends nothing.
  const controls = declareControls(inputs.map(({ name }) => name).filter((name) => name === "preview"));
  let declared: Pick<Teaching, "properties" | "required"> = { properties: {} };
  for (const detail of DETAILS.map((each) => ({ ...each, lookup }))) {
    const entries = declarable.flatMap(({ name, schema }) => {
      const property = declaration(schema, detail);
      return property ? [[name, property] as const] : [];
    });
    const properties = Object.fromEntries(entries);
    const required = declarable
      .filter((input) => input.required && own(properties, input.name))
      .map(({ name }) => name);
    if (Buffer.byteLength(JSON.stringify([properties, required, controls])) > ROOM) continue;
    declared = { properties, required };
    break;
  }
  const others = inputs
    .filter(({ name }) => !own(declared.properties, name))
    .map((input) => inputText(input, notation(input.schema, lookup, 60)));
  const inParams = others.length > 0 ? ` Inside params: ${clip(others.join(", "), 600)}` : "";
  const prose =
    [action.description, action.details].filter(Boolean).join(". ") || operationKey(lastStep(action).operation);
  return {
    text: clip(prose, CLIENT_LIMITS.description - inParams.length) + inParams,
    properties: { ...declared.properties, ...controls },
    required: declared.required,
  };
}
