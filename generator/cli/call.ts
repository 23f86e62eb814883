import { existsSync, readFileSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { variableName } from "../../templates/model/environment.ts";
import { didYouMean } from "../../templates/model/suggest.ts";
import { type HandleKind, isHandle } from "../../templates/runtime/index.ts";
import { problem } from "../base/problem.ts";
import { decodeText } from "../base/text.ts";
import { connect, PATIENCE } from "./client.ts";
import { type Given, Misuse } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { print, printAside, printJson, styled } from "./terminal.ts";

type Content = CallToolResult["content"];

export async function run(given: Given): Promise<number> {
  const { pages = 1 } = given;
  const request = requestOf(given);
  const client = await withProgress("Starting the server", () => connect(given));
  try {
    const { values } = request;
    const tool = request.tool ?? `${client.getServerVersion()?.name}_run`;
    await requireTool(client, tool);
    const results: CallToolResult[] = [];
    let cursor: string | undefined;
    do {
      const call = { name: tool, arguments: cursor ? { ...values, cursor } : values };
      const result = (await client.callTool(call, undefined, PATIENCE)) as CallToolResult;
      results.push(result);
      if (!given.json) print(result.content.map(show));
      cursor = handleIn(result.content, "cursor");
    } while (cursor && results.length < pages);

    const isError = results.some((result) => result.isError);
    if (given.json) printJson({ content: results.flatMap(({ content }) => content), isError });
    const advice = adviceOn(results.at(-1)?.content ?? [], client.getServerVersion()?.name ?? "", pages);
    printAside(advice.map((line) => styled("dim", line)));
    return isError ? 1 : 0;
  } finally {
    await client.close();
  }
}

/** A program stands in place of the tool or after it, as its text or its file. `code=@FILE` is a file too. */
function requestOf({ tool = "", pairs = [] }: Given): { tool?: string; values: Record<string, string> } {
  const isProgram = (word = ""): boolean => /\.[cm]?[jt]s$/.test(word) || /^[^=]*[\s(]/.test(word);
  const withProgram = (word: string, rest: string[]) => ({ ...argumentsOf(rest), code: programOf(word) });
  if (isProgram(tool)) return { values: withProgram(tool, pairs) };
  if (!/_(run|query)$/.test(tool) || tool.includes(".")) return { tool, values: argumentsOf(pairs) };
  const [first = "", ...rest] = pairs;
  if (first.startsWith("code=@")) return { tool, values: { ...argumentsOf(rest), code: readProgram(first.slice(6)) } };
  return { tool, values: !/^\w+=/.test(first) && isProgram(first) ? withProgram(first, rest) : argumentsOf(pairs) };
}

const programOf = (word: string): string =>
  /^[^(\n]*\.[cm]?[jt]s$/.test(word) ? readProgram(word.replace(/^@/, "")) : word;

function readProgram(file: string): string {
  if (!existsSync(file)) throw problem("no-program", "There is no such file.", file);
  return decodeText(readFileSync(file));
}

/** Values stay text. The server reads each by its schema, so a long id keeps its digits and `007` its zeros. */
function argumentsOf(pairs: string[]): Record<string, string> {
  const values = new Map<string, string>();
  for (const pair of pairs) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new Misuse(`An argument is written key=value, as in action=${pair}.`);
    if (values.has(key)) throw new Misuse(`${key} is given twice. Write a list as JSON: ${key}='["a","b"]'.`);
    values.set(key, value);
  }
  return Object.fromEntries(values);
}

async function requireTool(client: Client, tool: string): Promise<void> {
  const names = (await client.listTools()).tools.map(({ name }) => name);
  // The server itself knows whether it has an action of that name.
  if (names.includes(tool) || tool.includes(".")) return;
  const some = `${names.slice(0, 24).join(", ")}${names.length > 24 ? ", …" : ""}`;
  throw problem("unknown-tool", `There is no tool ${tool}.${didYouMean(tool, names) || ` The server has: ${some}`}`);
}

function show(block: Content[number]): string {
  if (block.type === "text") return block.text;
  return "data" in block
    ? `[${block.mimeType}, ${Buffer.byteLength(block.data, "base64")} bytes]`
    : JSON.stringify(block);
}

/** The last one, since the server's own lines follow the API's data, which may have a member of the same name. */
function handleIn(content: Content, kind: HandleKind): string | undefined {
  const matches = content
    .map(show)
    .join("\n")
    .matchAll(new RegExp(`"${kind}":"(\\w+)"`, "g"));
  return [...matches].map(([, handle]) => handle).findLast((handle) => isHandle(kind, handle));
}

/** Handles end with the server's process, so a second `call` cannot use what a result offers. */
function adviceOn(content: Content, server: string, pages: number): string[] {
  const advice = {
    cursor: `A cursor ends with this command. To read on, add --pages ${pages + 1}.`,
    confirm: `That was not sent. To go ahead, run this on a terminal, which asks, or set ${variableName(server, "confirm")}=none.`,
    undo: "An undo ends with this command.",
  };
  return Object.entries(advice).flatMap(([kind, line]) => (handleIn(content, kind as HandleKind) ? [line] : []));
}
