import { join } from "node:path";
import { onTestFinished } from "vitest";
import { planServer } from "../../generator/plan/plan.ts";
import { loadProject } from "../../generator/project/project.ts";
import { toolsOf } from "../../templates/model/definitions/tools.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import { connect } from "./connect.ts";
import { folderWith } from "./folder.ts";

/** An OpenAPI 3.0 document around `paths`. An operation needs no `responses`. */
export function documentWith(paths, rest = {}) {
  return { openapi: "3.0.3", info: { title: "Test", version: "1" }, paths, ...rest };
}

/** Plans a server. `document` and `annotations` are paths, or objects that are written to files first. */
export async function planOf({ document, annotations, options = {} }) {
  const inline = { "test.openapi.json": document, "test.mcp.yaml": annotations };
  const folder = folderWith(Object.fromEntries(Object.entries(inline).filter(([, each]) => typeof each === "object")));
  const pathOf = (name) => (typeof inline[name] === "object" ? join(folder, name) : inline[name]);
  const project = await loadProject({
    spec: pathOf("test.openapi.json"),
    annotations: pathOf("test.mcp.yaml"),
    ...options,
  });
  return { project, ...planServer(project) };
}

/** A server and a real client, joined in this process, that last for one test. */
export async function serve({ env = {}, hooks = undefined, store = undefined, ...sources }) {
  const { plan } = await planOf(sources);
  const { client, call } = await connect(planInMemory(plan), env, hooks, store);
  onTestFinished(() => client.close());

  /** Calls the action that ends in the operation `METHOD /path`, or the one named `domain.action`, in any layout. */
  function run(key, params = {}, top = {}) {
    for (const { name, domain, actions } of toolsOf(plan.index))
      for (const action of actions)
        if (key === `${domain}.${action}` || key === operationKey(plan.actions[domain][action].steps.at(-1).operation))
          return call(name, { ...(plan.index.layout === "flat" ? {} : { action }), params, ...top });
    throw new Error(`No action for ${key}`);
  }
  return { client, plan, call, run };
}
