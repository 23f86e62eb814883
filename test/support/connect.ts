import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { SANDBOX } from "../../generator/base/package.ts";
import { createEngine } from "../../templates/runtime/engine/engine.ts";
import { memoryStore } from "../../templates/runtime/handles/memory.ts";
import { createMcpServer } from "../../templates/runtime/protocol/server.ts";

/** Calls a tool, and gives its result with the text joined. */
export const callerOf =
  (client) =>
  async (name, args = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    return { content, isError, text: content.flatMap((block) => block.text ?? []).join("\n") };
  };

/** A server for a plan source and a real client, joined in this process. */
export async function connect(plan, env = {}, hooks = undefined, store = memoryStore()) {
  const engine = createEngine({ plan, env, store, hooks, sandbox: SANDBOX });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer(engine, store, { id: "local", remote: false }).connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  return { client, call: callerOf(client) };
}

/** The handle of a kind that a result offers. */
export const handleIn = (result, kind) => new RegExp(`"${kind}":"(\\w+)"`).exec(result.text)?.[1];
