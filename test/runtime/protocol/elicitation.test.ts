import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test, vi } from "vitest";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { textResult } from "../../../templates/runtime/contract/result.ts";
import { createEngine } from "../../../templates/runtime/engine/engine.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { createMcpServer } from "../../../templates/runtime/protocol/server.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, planOf } from "../../support/server.ts";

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

test.each([
  [{ action: "accept", content: { allow: true } }, true],
  [{ action: "accept", content: { allow: false } }, false],
  [{ action: "accept", content: {} }, false],
  [{ action: "accept" }, false],
  [{ action: "decline" }, false],
])("the form has a required field with no default, and the answer %j allows: %s", async (answer, allows) => {
  const api = await loopback();
  const { plan } = await planOf({ document: documentWith({ "/notes": { delete: {} } }), options: { layout: "flat" } });
  const store = memoryStore();
  const engine = createEngine({ plan: planInMemory(plan), env: { TEST_BASE_URL: api.url }, store });
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  const person = vi.fn(() => answer);
  client.setRequestHandler(ElicitRequestSchema, person);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([
    createMcpServer(engine, store, { id: "local", remote: false }).connect(far),
    client.connect(near),
  ]);

  const { content } = await client.callTool({ name: engine.tools[0].name, arguments: {} });
  const { required, properties } = person.mock.calls[0][0].params.requestedSchema;
  expect([required, properties.allow.default]).toEqual([["allow"], undefined]);
  expect([api.requests.length > 0, content[0].text.includes("TEST_CONFIRM=none")]).toEqual([allows, !allows]);
});
