import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { buildSync } from "esbuild";
import type { Document } from "./documents.ts";
import { folderOf, GENERATOR, generate, OURS, OURS_DOMAIN, supply } from "./generators.ts";
import { inPeers } from "./workshop.ts";

export const [IVOTOBY, DYNAMIC] = ["@ivotoby/openapi-mcp-server", "the same, dynamic"];
export const SERVERS = [OURS, OURS_DOMAIN, GENERATOR, IVOTOBY, DYNAMIC];

/** The list as it was sent. The client's own listTools drops unknown members, and refuses one peer's whole list. */
export const listTools = (client) => client.request({ method: "tools/list" }, ResultSchema);

const ready = new Set<string>();

/** Generates and builds a server, if it is of a kind that needs that and this run has not yet. */
function prepare(server: string, document: Document): void {
  const out = folderOf(server, document);
  if (ready.has(out) || ![OURS, OURS_DOMAIN, GENERATOR].includes(server)) return;
  generate(server, document);
  // The peer's build only removes the types, but first checks them, which is slow and fails on some documents.
  if (server === GENERATOR)
    buildSync({ entryPoints: [join(supply(server, document), "src/index.ts")], outdir: join(out, "build") });
  ready.add(out);
}

function commandOf(server: string, document: Document, origin: string): { args: string[]; env?: object } {
  const out = folderOf(server, document);
  if (server === OURS || server === OURS_DOMAIN)
    return { args: [join(out, "dist/server.js")], env: { [`${document.name.toUpperCase()}_BASE_URL`]: origin } };
  if (server === GENERATOR) return { args: [join(out, "build/index.js")], env: { API_BASE_URL: origin } };
  const args = ["--api-base-url", origin, "--openapi-spec", document.spec, "--verbose", "false"];
  const mode = server === DYNAMIC ? ["--tools", "dynamic"] : [];
  return { args: [inPeers(`${IVOTOBY}/bin/mcp-server.js`), ...args, ...mode] };
}

/** A server as a process on stdio, live against `origin`, and the milliseconds up to its first tool list. */
export async function launch(server: string, document: Document, origin: string) {
  prepare(server, document);
  const command = commandOf(server, document, origin);
  const transport = new StdioClientTransport({ command: process.execPath, ...command, stderr: "ignore" });
  const client = new Client({ name: "bench", version: "1" });
  const started = performance.now();
  await client.connect(transport);
  await listTools(client);
  return { client, pid: transport.pid, milliseconds: performance.now() - started };
}
