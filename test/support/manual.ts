// Follows a page of the manual as a reader would. CONTRIBUTING.md says what each kind of code block means.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished } from "vitest";
import { parse as parseYaml } from "yaml";
import { parse } from "../../generator/cli/parse.ts";
import { browse } from "./browser.ts";
import { quickCli } from "./cli.ts";
import { folderWith } from "./folder.ts";
import { startIssuer } from "./issuer.ts";
import { loopback } from "./loopback.ts";

const ROOT = process.cwd();
const SCRIPTS = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).scripts);
/** The reader's folder, as the pages spell it. */
const HOME = "/home/you";
const VARIABLES = { CLIENT_ID: "public" };

const wordsOf = (line) =>
  (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) => word.replace(/(['"])(.*?)\1/g, "$2"));

/** Runs the page's examples, and gives the page with each printed output as it is today. */
export async function followPage(page) {
  const text = readFileSync(page, "utf8");
  const reader = await readerOf(text);
  let [refreshed, printed] = ["", undefined];
  for (const part of text.split(/(^```\w+\n.*?^```$)/ms)) {
    const [, language, body] = /^```(\w+)\n(.*)```$/s.exec(part) ?? [];
    if (language === "text") expect(printed, `a command before ${part}`).toBeDefined();
    else if (language) printed = await followBlock(language, reader.localised(body), reader);
    refreshed += language === "text" ? `\`\`\`text\n${steady(printed, reader.home)}\n\`\`\`` : part;
  }
  return refreshed;
}

/** A folder with the example documents, and stand-ins on loopback for every host that the page names. */
async function readerOf(text) {
  const home = folderWith();
  // The shipped servers' locks decide their names, so a page that uses them needs what a clone has.
  const folders = text.includes("generated/devto") ? ["docs", "specs", "generated"] : ["docs"];
  for (const folder of folders) cpSync(folder, join(home, folder), { recursive: true });
  const document = readFileSync("docs/shop.openapi.yaml", "utf8");
  writeFileSync(join(home, "shop.openapi.yaml"), document);
  const api = await loopback(({ path }) => ({ body: path.includes("openapi") ? document : { orders: [], count: 0 } }));
  const issuer = text.includes("https://id.example.com") ? await startIssuer() : undefined;
  const localised = (body) =>
    body
      .replace(/https:\/\/(\w+)\.example\.com/g, (_, host) => (host === "id" ? issuer.url : api.url))
      .replaceAll(HOME, home);
  return { home, cwd: home, localised };
}

/** Without what differs from run to run or from folder to folder: handles, paths and the closing advice. */
const steady = (printed, home) =>
  printed
    .replace(/\n+(Wrote \d+ files? in .*|Next\n[\s\S]*)/g, "")
    .replace(/("(?:cursor|confirm|undo)":"\w)\d+"/g, '$1618978"')
    .replaceAll(home, HOME)
    .trim();

async function followBlock(language, body, reader) {
  const name = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(body)?.[1];
  if (language === "sh") return followCommands(body, reader);
  if (language === "json") {
    for (const server of Object.values(JSON.parse(body).mcpServers)) await expectTools(server);
    return undefined;
  }
  expect(name, `a file's name at the top of\n${body}`).toBeDefined();
  const file = join(reader.cwd, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, language === "diff" ? patched(readFileSync(file, "utf8"), body) : body);
  if (name.startsWith(".github/"))
    for (const { run } of Object.values(parseYaml(body).jobs).flatMap(({ steps }) => steps))
      if (run?.startsWith("npx mcp-gen")) parse(wordsOf(run.replace(/ >.*/, "")).slice(2));
  return undefined;
}

function patched(text, diff) {
  const side = (marks) => diff.match(new RegExp(`(?<=^[${marks}]).*\n`, "gm")).join("");
  expect(text).toContain(side(" -"));
  return text.replace(side(" -"), () => side(" +"));
}

/** Gives what the last command printed. One that is meant to fail says so in its comment. */
async function followCommands(body, reader) {
  let printed = "";
  for (const line of body.replaceAll("\\\n", " ").trim().split("\n")) {
    const [commands, comment = ""] = line
      .replace(/\$([A-Z_]+)/g, (_, name) => VARIABLES[name] ?? `my-${name}`)
      .split(/ +# /);
    for (const command of commands.split(" && ")) {
      const words = wordsOf(command);
      const settings = words.splice(
        0,
        words.findIndex((word) => !/^[A-Z_]+=/.test(word)),
      );
      const env = Object.fromEntries(settings.map((setting) => setting.split(/=(.*)/s, 2)));
      const { code = 0, stdout = "", stderr = "" } = (await runCommand(words, env, reader)) ?? {};
      expect(code, `${command}\n${stdout}${stderr}`).toBe(Number(/exits with (\d)/.exec(comment)?.[1] ?? 0));
      printed = code === 0 ? stdout : stdout + stderr;
    }
  }
  return printed;
}

async function runCommand([program, ...args], env, reader) {
  const at = (path) => resolve(reader.cwd, path);
  const [first, second] = args;
  if (program === "npx" && first === "mcp-gen") {
    const needsProcess = ["call", "serve", "login", "logout"].includes(second) || Object.keys(env).length > 0;
    if (needsProcess) return runNode([join(ROOT, "dist/cli.js"), ...args.slice(1)], env, reader);
    return quickCli(args.slice(1), { cwd: reader.cwd });
  }
  if (program === "node") return runNode(args, env, reader);
  if (program === "claude") return expectTools({ command: args.at(-2), args: [at(args.at(-1))] });
  if (program === "mkdir") return void mkdirSync(at(args.at(-1)), { recursive: true });
  if (program === "cp") return cpSync(at(first), at(second));
  if (program === "cd") return void Object.assign(reader, { cwd: at(first) });
  // What needs git or the npm registry is checked as far as it can be. `npm run test:installs` does the rest.
  if (program === "git")
    return void expect(first === "add" ? args.slice(1).filter((path) => !existsSync(at(path))) : []).toEqual([]);
  expect(program).toBe("npm");
  if (first === "run" || first === "test") return void expect(SCRIPTS).toContain(second ?? first);
  if (first === "init") return writeFileSync(at("package.json"), "{}");
  expect(first).toBe("install");
  mkdirSync(at("node_modules"));
  return symlinkSync(ROOT, at("node_modules/mcp-gen"), "junction");
}

/** An HTTP server gets a free port, and is stopped once it is healthy. A login gets a person with a browser. */
async function runNode(args, given, { cwd, home }) {
  const env = { PATH: process.env.PATH, NO_COLOR: "1", SHOP_STATE_DIR: join(home, "state"), ...given };
  const child = spawn(
    process.execPath,
    args.map((arg, at) => (args[at - 1] === "--http" ? "0" : arg)),
    { cwd, env },
  );
  onTestFinished(() => child.kill());
  const output = { stdout: "", stderr: "" };
  let visit: Promise<unknown> | undefined;
  for (const stream of ["stdout", "stderr"])
    child[stream].on("data", (chunk) => {
      output[stream] += chunk;
      const [, origin] = /listening on (\S+)\/mcp/.exec(output.stderr) ?? [];
      const [address] = /^http\S+$/m.exec(output.stderr) ?? [];
      if (origin) visit ??= fetch(`${origin}/health`).then(({ ok }) => child.kill(ok ? "SIGTERM" : "SIGKILL"));
      else if (address) visit ??= browse(address, { login: "ana", password: "any" });
    });
  const [code, signal] = await once(child, "close");
  await visit;
  return { code: code ?? (signal === "SIGTERM" ? 0 : signal), ...output };
}

async function expectTools(server) {
  const client = new Client({ name: "reader", version: "1" });
  await client.connect(new StdioClientTransport({ ...server, stderr: "ignore" }));
  expect((await client.listTools()).tools).not.toEqual([]);
  await client.close();
}
