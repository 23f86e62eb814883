// One task on one side: a fresh API, a server on stdio, and a real client.
import { homedir, tmpdir } from "node:os";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { asRead } from "../../../generator/plan/definitions/tokens.ts";
import type { Call, RunRecord } from "./records.ts";
import { type Launch, TREE } from "./sides.ts";
import { SUITES } from "./suites.ts";
import { faultsOf, type Task } from "./task.ts";

export interface Job {
  suite: string;
  set: string;
  side: string;
  task: Task;
  launch: Launch;
}

export type Run = Awaited<ReturnType<typeof startRun>>;

const CALL_TIMEOUT_MS = 180_000;
const MOST_FAULTS = 5;

/** A record is committed, so it names no folder of the machine that made it. */
const withoutFolders = (text: string): string =>
  [TREE, tmpdir(), homedir()].reduce((rest, folder) => rest.replaceAll(`${folder.replace(/\/$/, "")}/`, "…/"), text);

export async function startRun(job: Job) {
  const { suite, set, side, task } = job;
  const api = await SUITES[suite].open();
  const client = new Client({ name: "trial", version: "1" });
  const turns: Call[][] = [];

  async function close(): Promise<object> {
    await client.close();
    return api.finish();
  }

  async function connect() {
    await client.connect(new StdioClientTransport({ command: process.execPath, ...job.launch(api.baseUrl) }));
    return { tools: (await client.listTools()).tools.map(asRead), instructions: client.getInstructions() ?? "" };
  }
  const definitions = await connect().catch(async (error) => {
    await close();
    throw error;
  });

  async function resultOf(call): Promise<string> {
    try {
      const { content } = await client.callTool(call, undefined, { timeout: CALL_TIMEOUT_MS });
      return content.map((part) => part.text ?? part.resource?.text ?? `[${part.type}]`).join("\n");
    } catch (error) {
      return error.message;
    }
  }

  async function takeTurn(calls: Omit<Call, "result">[]): Promise<string[]> {
    const made = await Promise.all(
      calls.map(async (call) => ({ ...call, result: withoutFolders(await resultOf(call)) })),
    );
    turns.push(made);
    return made.map(({ result }) => result);
  }

  async function judge(answer: string): Promise<RunRecord> {
    const faults = faultsOf(task, api.before, await close(), answer).slice(0, MOST_FAULTS);
    return { suite, side, set, task: task.id, text: task.text, definitions, turns, answer, faults };
  }
  return { job, definitions, turns, started: Date.now(), takeTurn, judge, close };
}

/** All that the model is told. Only the server's own words and the task differ between runs. */
export const briefing = (id: string, { definitions, job }: Run): string => `Run ${id}

You are an assistant whose only tools are those below. Do the user's task with them, correctly and without needless calls. Use no other command, and read or write no file. The user cannot be asked anything, and has approved exactly what the task asks for: if a tool wants that confirmed, confirm it.

To call a tool, give its arguments as JSON:
trial call ${id} TOOL <<'END'
{"name": "value"}
END
For several independent calls in one turn, name a tool for each (trial call ${id} TOOL TOOL) and give a JSON array of their arguments. Run the command just so, with no pipe or filter, and read its whole output.

When you have finished or cannot go on, give your brief final answer to the user, once, and stop:
trial answer ${id} <<'END'
Your answer
END

# Tools
${definitions.tools.map((tool) => JSON.stringify(tool)).join("\n")}
${definitions.instructions && `\n# The server's instructions\n${definitions.instructions}\n`}
# The user's task
${job.task.text}`;
