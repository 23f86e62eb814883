import { planServer } from "../../../generator/plan/plan.ts";
import { loadProject } from "../../../generator/project/project.ts";
import { toolsOf } from "../../../templates/model/definitions/tools.ts";
import { lastStep } from "../../../templates/model/plan/action.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { operationsOf } from "../document.ts";
import type { Document } from "./documents.ts";
import { GENERATOR, OURS, OURS_DOMAIN } from "./generators.ts";
import { DYNAMIC, listTools } from "./servers.ts";

/** A tool's name and its arguments, for an operation `METHOD /path` that needs no input. */
type CallFor = (operation: string) => [string, object];

async function ourCalls(document: Document, layout?: "domain"): Promise<CallFor> {
  const { plan } = planServer(await loadProject({ ...document, layout }));
  if (plan.index.layout === "code") return (operation) => [`${document.name}_run`, { code: `api("${operation}")` }];
  const calls = toolsOf(plan.index).flatMap(({ name, domain, actions }) =>
    actions.map((action) => [operationKey(lastStep(plan.actions[domain][action]).operation), [name, { action }]]),
  );
  const byOperation = new Map(calls);
  return (operation) => byOperation.get(operation);
}

/** How each server is asked to make a request. */
export async function callsOf(server: string, client, document: Document): Promise<CallFor> {
  if (server === OURS) return ourCalls(document);
  if (server === OURS_DOMAIN) return ourCalls(document, "domain");
  if (server === GENERATOR) {
    const operations = await operationsOf(document.spec);
    return (operation) => [operations.get(operation).operationId.replace(/[^\w-]/g, "_"), {}];
  }
  if (server === DYNAMIC)
    return (operation) => {
      const [method, endpoint] = operation.split(" ");
      return ["invoke-api-endpoint", { endpoint, method, params: {} }];
    };
  // It abbreviates names. Members of its own tell a tool's operation.
  const { tools } = await listTools(client);
  const names = new Map(tools.map((tool) => [`${tool.httpMethod} ${tool.originalPath}`, tool.name]));
  return (operation) => [names.get(operation), {}];
}
