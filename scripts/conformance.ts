// Runs the official conformance suite and the official Inspector against the DEV.to server, in mock mode.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "../test/runtime/protocol/shop.ts";
import { root } from "./paths.ts";
import { endWithScript, scratch } from "./scratch.ts";

// Both tools need a newer Node than this project does.
const PACKAGES = "node@22 @modelcontextprotocol/conformance@0.1.16 @modelcontextprotocol/inspector@2.19.0";
// The other scenarios call for tools, prompts and resources with set names.
const SCENARIOS = ["server-initialize", "ping", "tools-list", "resources-list", "dns-rebinding-protection"];

execSync(`npm install --prefix . --no-audit --no-fund --loglevel=error ${PACKAGES}`, {
  cwd: scratch,
  stdio: "inherit",
});

function run(script: string, args: string[]): string {
  const modules = join(scratch, "node_modules");
  return execFileSync(join(modules, "node/bin/node"), [join(modules, "@modelcontextprotocol", script), ...args], {
    cwd: scratch,
    env: { PATH: process.env.PATH, HOME: scratch, MCP_INSPECTOR_SECRET_STORE: "memory" },
    encoding: "utf8",
    timeout: 120_000,
  });
}

const command = ["--import", import.meta.resolve("tsx"), join(root, "generator/cli/main.ts")];
const serve = [...command, "serve", join(root, "specs/devto.openapi.yaml")];
const env = { DEVTO_MODE: "mock" };
const server = launch([...serve, "--http", "0"], env);
endWithScript(server.child);
const url: string = await server.url();

for (const scenario of SCENARIOS) {
  const report = run("conformance/dist/index.js", ["server", "--url", url, "--scenario", scenario]);
  assert.match(report, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  console.log(`ok conformance ${scenario}: ${/Passed: .*/.exec(report)?.[0]}`);
}

const config = join(scratch, "servers.json");
const mcpServers = { stdio: { command: process.execPath, args: serve, env }, http: { type: "http", url } };
writeFileSync(config, JSON.stringify({ mcpServers }));
for (const transport of Object.keys(mcpServers)) {
  const target = ["--cli", "--config", config, "--server", transport, "--method"];
  const inspect = (...args: string[]) =>
    JSON.parse(run("inspector/clients/launcher/build/index.js", [...target, ...args]));
  const { tools } = inspect("tools/list");
  const result = inspect("tools/call", "--tool-name", "devto_manage_articles", "--tool-arg", "action=list_mine");
  assert.ok(!result.isError);
  assert.match(result.content[0].text, /^id\|title/m);
  console.log(`ok Inspector over ${transport}: lists ${tools.length} tools and calls one`);
}
process.exit();
