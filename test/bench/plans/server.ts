import { planServer } from "../../../generator/plan/plan.ts";
import { programToolsOf, toolsOf } from "../../../templates/model/definitions/tools.ts";
import { lastStep } from "../../../templates/model/plan/action.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { connect } from "../../support/connect.ts";
import { callKnownIds, environmentOf, sampledCalls } from "../../support/sampled-calls.ts";

/** A project's server in mock mode, behind a real client. Without a `layout`, the generator chooses. */
export async function mockServer(project, layout = undefined) {
  const { plan } = planServer({ ...project, options: { ...project.options, layout } });
  const source = planInMemory(plan);
  let replies = [];
  const hooks = { result: (json) => void replies.push(json) };
  const { client, call } = await connect(source, environmentOf(plan.index, { MODE: "mock" }), hooks);
  const tools = toolsOf(plan.index);
  const actions = tools.flatMap(({ name: tool, domain, actions: names }) =>
    names.map((name) => {
      const { operation, risk } = lastStep(plan.actions[domain][name]);
      return { route: operationKey(operation), tool, domain, name, risk };
    }),
  );
  let calls: Map<string, { tool: string; args: { params: object } }>;

  /** Calls a route with its required inputs. Gives the result that a model reads, and the mock's reply behind it. */
  async function run(route: string) {
    calls ??= new Map([...sampledCalls(source)].map((each) => [each.key, each]));
    const { tool, args } = calls.get(route);
    replies = [];
    return { ...(await callKnownIds(call, tool, args)), reply: replies[0] };
  }

  /** The routes that `help` offers for a request, best first. */
  async function search(query: string): Promise<string[]> {
    const inProgram = plan.index.layout === "code";
    const { text, isError } = inProgram
      ? await call(programToolsOf(plan.index)[0], { code: `return help(${JSON.stringify(query)})` })
      : await call(tools[0].name, { action: "help", params: { query } });
    if (isError) throw new Error(text);
    return text.split("\n").flatMap((line) => {
      const [, owner, name] = /^(\w+)[ .](\w+)/.exec(line) ?? [];
      return actions.find((each) => each[inProgram ? "domain" : "tool"] === owner && each.name === name)?.route ?? [];
    });
  }
  return { layout: plan.index.layout, actions, run, search, close: () => client.close() };
}
