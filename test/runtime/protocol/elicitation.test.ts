import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test, vi } from "vitest";
import { textResult } from "../../../templates/runtime/contract/result.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { createMcpServer } from "../../../templates/runtime/protocol/server.ts";

test("a client that fails to ask has said no, and is not asked again", async () => {
  const call = vi.fn(async () => ({ ...textResult("Not sent."), question: { message: "Delete?", handle: "k123456" } }));
  const server = createMcpServer({ name: "shop", version: "1", call }, memoryStore(), { id: "local", remote: false });
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => Promise.reject(new Error("No window")));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);

  expect(await client.callTool({ name: "delete", arguments: { id: 1 } })).toEqual(textResult("Not sent."));
  expect(call.mock.calls.map(([, args, { answer }]) => [args, answer])).toEqual([
    [{ id: 1 }, undefined],
    [{ id: 1 }, { handle: "k123456", accepted: false }],
  ]);
});
