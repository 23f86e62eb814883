import { ResourceNotFoundError, Server, type Tool } from "@modelcontextprotocol/server";
import type { JsonObject } from "../../model/json.ts";
import type { Caller } from "../contract/caller.ts";
import type { Engine } from "../engine/engine.ts";
import { handlesOf } from "../handles/handles.ts";
import type { HandleStore } from "../handles/store.ts";
import { callAndAsk } from "./elicitation.ts";

export type Who = Pick<Caller, "id" | "credential" | "requestId" | "subject" | "readOnly" | "exchange" | "remote">;

// A token's tools change only with a restart. Private, since a shared cache would show them to those without the token.
const UNCHANGING = { ttlMs: 5 * 60_000, cacheScope: "private" } as const;

/** The low-level `Server`, because the SDK's other one strips the arguments that a tool does not declare. */
export function createMcpServer(engine: Engine, store: HandleStore, who: Who): Server {
  const { name, title, version, instructions } = engine;
  const server = new Server(
    { name, title, version },
    {
      instructions,
      capabilities: { tools: {}, ...(who.remote && { resources: {} }) },
      cacheHints: { "tools/list": UNCHANGING, "server/discover": UNCHANGING },
    },
  );
  server.setRequestHandler("tools/list", () => ({
    tools: (who.readOnly ? engine.readOnlyTools() : engine.tools) as Tool[],
  }));
  server.setRequestHandler("tools/call", ({ params }, context) =>
    callAndAsk(server, context, (asking) =>
      engine.call(params.name, (params.arguments ?? {}) as JsonObject, {
        ...who,
        ...asking,
        signal: context.mcpReq.signal,
      }),
    ),
  );
  if (who.remote) serveDownloads(server, store, who);
  return server;
}

/** A download is reached only by the link in its result, so the lists are empty. */
function serveDownloads(server: Server, store: HandleStore, who: Who): void {
  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const { readFile } = await import("../results/files.ts");
    const file = await readFile(handlesOf(store, who.id), uri);
    if (!file) throw new ResourceNotFoundError(uri, "Unknown or expired download. Repeat the call that gave it.");
    return { contents: [{ uri, ...file }] };
  });
}
