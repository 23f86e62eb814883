// tools/DOMAIN.md: each domain as a model reads it, and what each of its actions does. The pages are for a reviewer.
import { toolDefinitions } from "../../../templates/model/definitions/definitions.ts";
import { notation } from "../../../templates/model/definitions/notation.ts";
import { inputText } from "../../../templates/model/definitions/signature.ts";
import { toolsOf } from "../../../templates/model/definitions/tools.ts";
import { type Action, lastStep, operationsOf } from "../../../templates/model/plan/action.ts";
import { inputsOf } from "../../../templates/model/plan/inputs.ts";
import type { Plan } from "../../../templates/model/plan/plan.ts";
import { fieldsAt, lookupIn, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { partition } from "../../base/tally.ts";
import type { Files } from "../../lock/folder.ts";
import { asRead } from "../../plan/definitions/tokens.ts";
import { serialise } from "./serialise.ts";
import { fill } from "./template.ts";

const FIELDS_SHOWN = 12;

/** `mocks` holds the results to show, by `domain.action`. */
export function renderDomainPages({ index, actions, schemas }: Plan, mocks: Map<string, string>): Files {
  const lookup = lookupIn(schemas);
  const tools = toolsOf(index);
  const definitions = new Map(toolDefinitions(index).map((tool) => [tool.name, serialise(asRead(tool))]));
  const byDomain = partition(tools, ({ domain }) => domain);
  const pages = Object.entries(index.domains).map(([name, entry]): [string, string] => [
    `tools/${name}.md`,
    fill("domain.md", {
      ...entry,
      name,
      definitions: byDomain.get(name)?.map((tool) => definitions.get(tool.name)),
      actions: Object.entries(actions[name] ?? {}).map(([key, action]) => ({
        ...describeAction(action, lookup),
        name: `${name}.${key}`,
        risk: entry.actions[key],
        mock: mocks.get(`${name}.${key}`),
      })),
    }),
  ]);
  return new Map(pages);
}

function describeAction(action: Action, lookup: SchemaLookup): object {
  const { description, result, columns } = action;
  const { operation, list } = lastStep(action);
  const fields = result ? [] : [...fieldsAt(operation.reply.schema, list?.match(/[^.@]+/g) ?? [], lookup).keys()];
  const others = fields.length > FIELDS_SHOWN ? [`${fields.length - FIELDS_SHOWN} more`] : [];
  return {
    description,
    result,
    routes: operationsOf(action),
    inputs: inputsOf(action, lookup)
      .map((input) => inputText(input, notation(input.schema, lookup, 60)))
      .join(", "),
    columns: columns && Object.entries(columns).map(([column, expression]) => `${column}: ${expression}`),
    fields: [...fields.slice(0, FIELDS_SHOWN), ...others].join(", "),
  };
}
