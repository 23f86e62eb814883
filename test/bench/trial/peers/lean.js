// The lean baseline: one tool runs JavaScript over the document, and one runs JavaScript that sends requests.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { document, evaluate } from "./sandbox.js";

const MOST_CHARACTERS = 24_000;
const inputSchema = {
  type: "object",
  properties: { code: { type: "string", description: "An async arrow function. What it returns is shown." } },
  required: ["code"],
};
const tools = [
  {
    name: "search",
    description: `Run JavaScript over the OpenAPI document of ${document.info.title}, to find routes, inputs and result fields. \`spec\` is the document, with $refs resolved. Return only what you need.
async () => Object.entries(spec.paths).flatMap(([path, item]) => Object.entries(item).filter(([, op]) => /word/i.test(path + op.summary)).map(([method, op]) => [method, path, op.summary, op.parameters?.map(p => p.name)]))`,
    inputSchema,
  },
  {
    name: "execute",
    description: `Run JavaScript that calls ${document.info.title}, already logged in. \`await request({method, path, query?, body?})\` gives the reply's JSON, and throws on an error status. Paths are the document's. A list comes one page at a time. Loop, filter and join in code, and return only what you need. atob, btoa, TextEncoder and TextDecoder exist.
async () => (await request({method: "GET", path: "/things", query: {page: 1}})).map(t => t.name)`,
    inputSchema,
  },
];

/** Runs in the sandbox. A reference to something that contains it stays a reference. */
function resolved(root) {
  const known = new Map();
  function walk(node) {
    if (node === null || typeof node !== "object") return node;
    if (Array.isArray(node)) return node.map(walk);
    const { $ref } = node;
    if (typeof $ref !== "string")
      return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, walk(value)]));
    if (!known.has($ref)) {
      known.set($ref, node);
      known.set(
        $ref,
        walk(
          $ref
            .split("/")
            .slice(1)
            .reduce((parent, key) => parent[key], root),
        ),
      );
    }
    return known.get($ref);
  }
  return walk(root);
}

const SETUPS = {
  search: `globalThis.spec = (${resolved})(${JSON.stringify(document)})`,
  execute: "globalThis.request = __request",
};

const server = new Server({ name: "lean", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
  const code = params.arguments.code.trim().replace(/;$/, "");
  const isFunction = /^(async\s*)?(\(\s*\)\s*=>|function\b)/.test(code);
  const { result, logs, error } = await evaluate(SETUPS[params.name], isFunction ? code : `async () => {${code}\n}`);
  const whole = error ?? [...logs, typeof result === "string" ? result : JSON.stringify(result)].join("\n");
  const text = whole.length > MOST_CHARACTERS ? `${whole.slice(0, MOST_CHARACTERS)}\n[cut: return less]` : whole;
  return { content: [{ type: "text", text }], isError: error !== undefined };
});
await server.connect(new StdioServerTransport());
