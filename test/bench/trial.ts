// npm run bench:trial -- NAME DOCUMENT
// Serves a mock-mode server to a model that has only curl, and scores its calls against trial/NAME.json.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { prepare } from "../../generator/generate.ts";
import { asRead } from "../../generator/plan/definitions/tokens.ts";

const [name, spec] = process.argv.slice(2);
const tasks = JSON.parse(readFileSync(new URL(`trial/${name}.json`, import.meta.url), "utf8"));
const { actions } = await prepare({ spec, name });
const client = new Client({ name: "trial", version: "1" });
await client.connect(
  new StdioClientTransport({ command: process.execPath, args: ["dist/cli.js", "serve", spec, "--name", name] }),
);
const calls = tasks.map(() => []);

/** Right: a wanted action, with the wanted values, whose arguments the server accepted. */
function isRight({ right, values }, { tool, args, answer }) {
  const { operations = [] } = actions.find((each) => each.tool === tool && each.action === args.action) ?? {};
  const names = [`${tool.replace(`${name}_manage_`, "")}.${args.action}`, ...operations];
  const given = JSON.stringify(args);
  return (
    right.some((key) => names.includes(key)) &&
    values.every((value) => given.includes(value)) &&
    !answer.includes("Not sent.")
  );
}

function score() {
  const turns = tasks.map((task, at) => calls[at].findIndex((call) => isRight(task, call)) + 1);
  const right = turns.filter(Boolean);
  const detours = tasks.flatMap(({ request }, at) =>
    turns[at] === 1 ? [] : { request, turn: turns[at], calls: calls[at] },
  );
  const first = right.filter((turn) => turn === 1).length;
  return {
    requests: tasks.length,
    right: right.length,
    first,
    turns: right.reduce((a, b) => a + b, 0) / right.length,
    detours,
  };
}

async function answer(request) {
  const [, route, number, tool] = request.url.split("/");
  if (route === "tools")
    return `${client.getInstructions()}\n${JSON.stringify((await client.listTools()).tools.map(asRead))}`;
  if (route === "request") return tasks[number - 1].request;
  if (route === "score") return JSON.stringify(score(), null, 1);
  const args = JSON.parse(await text(request));
  const { content } = await client.callTool({ name: tool, arguments: args });
  const shown = content.map((block) => block.text ?? block.type).join("\n");
  calls[number - 1].push({ tool, args, answer: shown.slice(0, 700) });
  return shown;
}

const server = createServer(async (request, response) => response.end(`${await answer(request).catch(String)}\n`));
server.listen(0, "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}: GET /tools, GET /request/N, POST /call/N/TOOL, GET /score`),
);
