// Cloudflare's own server, with QuickJS in place of its sandbox, which needs Workers.
// A third argument names the node_modules that holds its package.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { document, evaluate, request } from "./sandbox.js";

const { openApiMcpServer } = await import(pathToFileURL(join(process.argv[4], "@cloudflare/codemode/dist/mcp.js")));

const executor = {
  // Only `execute` brings a provider, whose one function sends a request.
  execute: (code, [provider]) =>
    evaluate(provider ? `globalThis.${provider.name} = { request: __request }` : "", code, provider?.fns.request),
};
const description = `This is ${document.info.title}, already logged in. A request gives the reply's JSON, and throws on an error status.`;
await openApiMcpServer({ spec: document, executor, request, description }).connect(new StdioServerTransport());
