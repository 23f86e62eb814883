import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { flatArguments, send } from "../document.ts";
import { sized } from "../play.ts";
import type { Agent } from "../task.ts";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** What a model needs of a schema. Examples, bounds and defaults would only make this baseline dearer. */
function lean(schema) {
  if (typeof schema !== "object") return undefined;
  const { type, format, description, required, properties, items, additionalProperties, allOf } = schema;
  return {
    type,
    format,
    enum: schema.enum,
    description,
    properties: properties && mapValues(properties, lean),
    required,
    items: lean(items),
    additionalProperties: lean(additionalProperties),
    allOf: allOf?.map(lean),
  };
}

function toolOf({ operationId, summary, description, parameters, requestBody }) {
  const body = lean(requestBody?.content["application/json"].schema) ?? {};
  const named = parameters.map(({ name, schema, description }) => [name, lean({ description, ...schema })]);
  const required = [...parameters.filter((each) => each.required).map(({ name }) => name), ...(body.required ?? [])];
  return {
    name: operationId,
    description: [summary, description].filter(Boolean).join(". "),
    inputSchema: {
      ...body,
      type: "object",
      properties: { ...Object.fromEntries(named), ...body.properties },
      required: required.length > 0 ? required : undefined,
    },
  };
}

/** The usual hand-written server: one tool an operation, and the API's JSON passed on with `indent`. */
export async function restAgent(operations, origin: string, indent: number): Promise<Agent> {
  const server = new Server({ name: "rest", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...operations.values()].map(toolOf) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const [operation, { parameters, requestBody }] = [...operations].find(
      ([, each]) => each.operationId === params.name,
    );
    const request = { operation, path: {}, query: {}, body: requestBody && {} };
    for (const [name, value] of Object.entries(params.arguments))
      request[parameters.find((each) => each.name === name)?.in ?? "body"][name] = value;
    return { content: [{ type: "text", text: JSON.stringify(await send(origin, request), null, indent) }] };
  });
  const client = new Client({ name: "bench", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return {
    client,
    perform: async (step, { call }) => [
      await call(operations.get(step.operation).operationId, flatArguments(sized(step))),
    ],
  };
}
