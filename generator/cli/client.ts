import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema, type ElicitResult } from "@modelcontextprotocol/sdk/types.js";
import { VERSION } from "../package.ts";
import { problem } from "../problem.ts";
import { type Given, Misuse, planArguments } from "./flags.ts";
import { buildCommand } from "./shell.ts";
import { printAside } from "./terminal.ts";

/** The server limits its own waits. This limit only has to leave a person time to answer. */
export const PATIENCE = { timeout: 10 * 60_000 };

/** A client of a server in a child process: a generated one for a folder, and `serve` for a document. */
export async function connect(given: Given): Promise<Client> {
  const isFolder = existsSync(given.spec) && statSync(given.spec).isDirectory();
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: isFolder
      ? [bundleOf(given)]
      : [...process.execArgv, process.argv[1] as string, "serve", given.spec, ...planArguments(given)],
    env: process.env as Record<string, string>,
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

function bundleOf(given: Given): string {
  const [option] = planArguments(given);
  if (option) throw new Misuse(`${option} shapes a server from its document, and ${given.spec} is a folder.`);
  const bundle = join(given.spec, "dist", "server.js");
  if (existsSync(bundle)) return bundle;
  const message = existsSync(join(given.spec, "package.json"))
    ? `The server is not built yet. Run: ${buildCommand(given.spec)}`
    : "This folder holds no generated server.";
  throw problem("not-built", message, given.spec);
}

async function ask(question: string): Promise<ElicitResult> {
  printAside([question]);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D end the question, which is a no.
  const answer = await terminal.question("Go ahead? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim()) ? { action: "accept", content: {} } : { action: "decline" };
}
