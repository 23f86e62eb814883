import { flatArguments, type Request, send } from "../document.ts";
import { listTools } from "../ledger.ts";
import { GENERATOR } from "../peers/generators.ts";
import { DYNAMIC } from "../peers/servers.ts";
import { sized } from "../play.ts";
import type { Agent } from "../task.ts";

/** How a peer is asked to make a request: a tool's name and its arguments. */
export async function phrasebookOf(
  server: string,
  client,
  operations,
): Promise<(request: Request) => [string, object]> {
  if (server === GENERATOR)
    return ({ operation, path, query, body }) => [
      operations.get(operation).operationId.replace(/[^\w-]/g, "_"),
      { ...path, ...query, ...(body && { requestBody: body }) },
    ];
  if (server === DYNAMIC)
    return (request) => {
      const [method, endpoint] = request.operation.split(" ");
      return ["invoke-api-endpoint", { endpoint, method, params: flatArguments(request) }];
    };
  // It abbreviates names. Members of its own tell a tool's operation.
  const { tools } = await listTools(client);
  const names = new Map(tools.map((tool) => [`${tool.httpMethod} ${tool.originalPath}`, tool.name]));
  return (request) => [names.get(request.operation), flatArguments(request)];
}

export async function peerAgent(server: string, client, operations, origin: string): Promise<Agent> {
  const phrase = await phrasebookOf(server, client, operations);
  return {
    client,
    async perform(step, { call, results }) {
      const request = sized(step);
      if (server !== DYNAMIC) return [await call(...phrase(request))];
      if (results.length === 0) await call("list-api-endpoints", {});
      await call("get-api-endpoint-schema", { endpoint: step.operation.split(" ")[1] });
      // This mode sends a path's parameters unfilled, so such a call is counted as if it had worked.
      const assumed = step.path && JSON.stringify(await send(origin, request), null, 2);
      return [await call(...phrase(request), assumed)];
    },
  };
}
