import { toolsOf } from "../../templates/model/definitions/tools.ts";
import { variableName } from "../../templates/model/environment.ts";
import { writeJson } from "../../templates/model/json.ts";
import { lastStep } from "../../templates/model/plan/action.ts";
import { inputsOf } from "../../templates/model/plan/inputs.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { resolve } from "../../templates/model/plan/schema.ts";
import { sampleArguments } from "../../templates/runtime/mock/sample.ts";

/** A server's variables, from its settings. Consent is off, so that every call reaches the API or the mock. */
export const environmentOf = ({ name }, settings) =>
  Object.fromEntries(
    Object.entries({ CONFIRM: "none", ...settings }).map(([setting, value]) => [variableName(name, setting), value]),
  );

/** The schema with all its properties required and two items in each array, `depth` objects deep. */
function filled(declared, lookup, depth) {
  const schema = resolve(declared, lookup);
  if (depth === 0 || schema.variants) return declared;
  if (schema.items) {
    // Two draws from an enum may be the same, which many arrays forbid.
    const minItems = resolve(schema.items, lookup).enum ? schema.minItems : Math.max(schema.minItems ?? 0, 2);
    return { ...schema, minItems, items: filled(schema.items, lookup, schema.items.ref ? depth - 1 : depth) };
  }
  const members = Object.entries(schema.properties ?? {});
  const properties = Object.fromEntries(members.map(([name, member]) => [name, filled(member, lookup, depth - 1)]));
  return { ...schema, properties, required: [...(schema.required ?? []), ...Object.keys(properties)] };
}

/** A header is one line, and no path segment is empty, whatever a value's name, example or enum suggests. */
function fitForPlace(input, { parameters }, lookup) {
  const parameter = parameters.find(({ name }) => name === input.name.replace(/^(path|header)\./, ""));
  const schema = resolve(input.schema, lookup);
  if (parameter?.in === "header" && /[^ -~]/.test(schema.example ?? ""))
    return { ...input, schema: { ...schema, example: undefined } };
  if (parameter?.in !== "path") return input;
  const spanning = parameter.allowReserved && !schema.pattern && { pattern: "^[a-z]+/[a-z]+$" };
  return { ...input, schema: { ...schema, ...spanning, enum: schema.enum?.filter((value) => value !== "") } };
}

/** A call to each action of a plan source, with its required inputs or, if `optional`, with all of them. */
export function* sampledCalls(plan, optional = false) {
  const lookup = plan.schema;
  for (const { name: tool, domain, actions } of toolsOf(plan.index))
    for (const name of actions) {
      const action = plan.actions(domain)[name];
      const { operation } = lastStep(action);
      const body = action.arguments ? undefined : operation.body;
      // The properties of a body's alternatives exclude each other.
      const exclusive = body && resolve(body.schema, lookup).variants;
      const isParameter = (input) => operation.parameters.some((parameter) => parameter.name === input.name);
      const inputs = inputsOf(action, lookup)
        .map((input) => fitForPlace(input, operation, lookup))
        .map((input) =>
          optional && (!exclusive || isParameter(input))
            ? { ...input, required: true, schema: filled(input.schema, lookup, 2) }
            : input,
        );
      // As a model is told to, it gives a number beyond 2^53 as a string.
      const params = JSON.parse(writeJson(sampleArguments(inputs, lookup, body)), (_, value) =>
        Number.isInteger(value) && !Number.isSafeInteger(value) ? String(BigInt(value)) : value,
      );
      const { layout } = plan.index;
      const args = layout === "flat" || layout === "code" ? { params } : { action: name, params };
      // A server that takes programs also answers to an action's full name.
      yield { key: operationKey(operation), tool: layout === "code" ? `${domain}.${name}` : tool, args };
    }
}

/** Takes up the ids that a 404 offers, so that the call gets as far as a reply. */
export async function callKnownIds(call, tool: string, args: { params: object }, turns = 4) {
  const result = await call(tool, args);
  const [, unknown, known] = /^HTTP 404: No (.+) in .+?\. Try (.+?)(?:, |\.$)/m.exec(result.text) ?? [];
  const [name] = Object.entries(args.params).find(([, value]) => String(value) === unknown) ?? [];
  if (name === undefined || turns === 0) return result;
  return callKnownIds(call, tool, { ...args, params: { ...args.params, [name]: known } }, turns - 1);
}
