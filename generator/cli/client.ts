import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema, type ElicitResult } from "@modelcontextprotocol/sdk/types.js";
import { VERSION } from "../base/package.ts";
import { problem } from "../base/problem.ts";
import { type Given, HEADERS_VARIABLE, namesFolder, planArguments } from "./flags.ts";
import { printAside } from "./terminal.ts";

/** The server limits its own waits. This limit only has to leave a person time to answer. */
export const PATIENCE = { timeout: 10 * 60_000 };

/** A client of a server in a child process: a folder's own if it is built, and otherwise `serve`. */
export async function connect(given: Given): Promise<Client> {
  const bundle = namesFolder(given) && join(given.spec, "dist", "server.js");
  const isBuilt = bundle && existsSync(bundle);
  const headers = given.headers && !isBuilt ? { [HEADERS_VARIABLE]: given.headers.join("\n") } : {};
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: isBuilt
      ? [bundle]
      : [...process.execArgv, process.argv[1] as string, "serve", ...[given.spec].flat(), ...planArguments(given)],
    env: { ...process.env, ...headers } as Record<string, string>,
    stderr: "pipe",
  });
  let complaints = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    complaints += chunk;
  });

  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  const client = new Client(
    { name: "mcp-gen", version: VERSION },
    { capabilities: canAsk ? { elicitation: { form: {} } } : {} },
  );
  if (canAsk) client.setRequestHandler(ElicitRequestSchema, ({ params }) => ask(params.message));
  try {
    await client.connect(transport, PATIENCE);
  } catch (error) {
    throw problem(
      "no-server",
      `The server did not start.\n${complaints.replace(/^error: /gm, "").trim() || (error as Error).message}`,
    );
  }
  return client;
}

async function ask(question: string): Promise<ElicitResult> {
  printAside([question]);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D end the question, which is a no.
  const answer = await terminal.question("Go ahead? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim()) ? { action: "accept", content: { allow: true } } : { action: "decline" };
}
