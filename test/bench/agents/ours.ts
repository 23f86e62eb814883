import assert from "node:assert/strict";
import type { Options } from "../../../generator/base/options.ts";
import { planServer } from "../../../generator/plan/plan.ts";
import { loadProject } from "../../../generator/project/project.ts";
import { toolsOf } from "../../../templates/model/definitions/tools.ts";
import { variableName } from "../../../templates/model/environment.ts";
import { lastStep } from "../../../templates/model/plan/action.ts";
import { inputsOf } from "../../../templates/model/plan/inputs.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import type { Plan } from "../../../templates/model/plan/plan.ts";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { connect, handleIn } from "../../support/connect.ts";
import { flatArguments } from "../document.ts";
import type { Agent, Step } from "../task.ts";
import { learnCall } from "./help.ts";

export const planOf = async (options: Options): Promise<Plan> => planServer(await loadProject(options)).plan;

const offered = (text: string, kind: string): string | undefined => handleIn({ text }, kind);

/** The tool, action and inputs that make a step. */
export function callFor(step: Step, plan: Plan, annotated: boolean) {
  const redefined = annotated ? step.annotated : undefined;
  for (const { name: tool, domain, actions } of toolsOf(plan.index))
    for (const action of actions) {
      const planned = plan.actions[domain][action];
      if (`${domain}.${action}` === redefined?.action) return { tool, action, inputs: redefined.args };
      if (redefined || planned.arguments || operationKey(lastStep(planned).operation) !== step.operation) continue;
      const isWhole = step.body && inputsOf(planned, (name) => plan.schemas[name]).some(({ name }) => name === "body");
      const inputs = flatArguments(isWhole && !step.body.body ? { ...step, body: { body: step.body } } : step);
      return { tool, action, inputs };
    }
  throw new Error(`No action for ${step.operation}`);
}

/** A live server of ours with every tool listed and default settings, used only as its own texts teach. */
export async function ourAgent(plan: Plan, origin: string, annotated: boolean): Promise<Agent> {
  const urls = [variableName(plan.index.name, "BASE_URL"), ...Object.values(plan.index.domains).map((d) => d.needs)];
  const env = Object.fromEntries(urls.filter(Boolean).map((variable) => [variable, origin]));
  const { client } = await connect(planInMemory(plan), env);
  const { tools } = await client.listTools();
  const isTaught = (control: string): boolean =>
    `${client.getInstructions()}${JSON.stringify(tools)}`.includes(control);

  async function perform(step, conversation, missing) {
    const { tool, action, inputs } = callFor(step, plan, annotated);
    const definition = tools.find(({ name }) => name === tool);
    await learnCall({ definition, action, inputs, words: step.words }, conversation);

    // A client may strip what is not declared, so that goes inside params.
    function call(given: object): Promise<string> {
      const entries = Object.entries(given);
      const declared = entries.filter(([name]) => name in definition.inputSchema.properties);
      const others = entries.filter((entry) => !declared.includes(entry));
      const params = others.length > 0 ? { params: Object.fromEntries(others) } : {};
      return conversation.call(tool, { action, ...Object.fromEntries(declared), ...params });
    }

    const asked = { ...inputs, ...(step.first && isTaught("limit") && { limit: step.first.count }) };
    let result = await call(asked);
    if (offered(result, "confirm")) result = await call({ ...asked, confirm: offered(result, "confirm") });

    // A model can ask for fields by name only if the result names them. Otherwise it asks for everything.
    const { fields, rows } = missing([result]);
    const results = [result];
    if (fields.length > 0 && !rows) {
      const omitted = result.match(/^Omitted.*/m)?.[0].split(/\W+/) ?? [];
      const isNamed = fields.every((field) => omitted.includes(field.split(".")[0]));
      const wider = isNamed ? { fields: missing([""]).fields } : { detail_level: "full" };
      const again = step.writes ? { cursor: offered(result, "cursor") } : asked;
      results.push(await call({ ...again, ...wider }));
    }
    while (missing(results).fields.length > 0 && offered(results.at(-1), "cursor")) {
      assert.ok(results.length < 10, `Ten results of ${action} do not hold ${missing(results).fields}:\n${results[0]}`);
      results.push(await call({ cursor: offered(results.at(-1), "cursor") }));
    }
    return results;
  }
  return { client, annotated, perform };
}
