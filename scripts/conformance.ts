// Runs the official conformance suite and the official Inspector against the DEV.to server, in mock mode. Then the
// official mcpb tool validates and unpacks its bundle, which runs with the settings that the tool makes.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connect, ERAS } from "../test/runtime/protocol/clients.ts";
import { launch, shopApi } from "../test/runtime/protocol/shop.ts";
import { callerOf } from "../test/support/connect.ts";
import { root } from "./paths.ts";
import { endWithScript, scratch } from "./scratch.ts";

// The first two tools need a newer Node than this project does.
const PACKAGES =
  "node@22 @modelcontextprotocol/conformance@0.1.16 @modelcontextprotocol/inspector@2.19.0 @anthropic-ai/mcpb@2.1.2";
// The other scenarios call for tools, prompts and resources with set names.
const SCENARIOS = ["server-initialize", "ping", "tools-list", "resources-list", "dns-rebinding-protection"];

execSync(`npm install --prefix . --no-audit --no-fund --loglevel=error ${PACKAGES}`, {
  cwd: scratch,
  stdio: "inherit",
});

function run(script: string, args: string[]): string {
  const modules = join(scratch, "node_modules");
  return execFileSync(join(modules, "node/bin/node"), [join(modules, script), ...args], {
    cwd: scratch,
    env: { PATH: process.env.PATH, HOME: scratch, MCP_INSPECTOR_SECRET_STORE: "memory" },
    encoding: "utf8",
    timeout: 120_000,
  });
}

const cli = (...args: string[]) =>
  execFileSync(process.execPath, [join(root, "dist/cli.js"), ...args], { cwd: scratch, stdio: "pipe" });
cli("from", join(root, "specs/devto.openapi.yaml"));
const serve = [join(scratch, "generated/devto/dist/server.js")];
const env = { DEVTO_MODE: "mock" };
const server = launch([...serve, "--http", "0"], env);
endWithScript(server.child);
const url: string = await server.url();

for (const scenario of SCENARIOS) {
  const report = run("@modelcontextprotocol/conformance/dist/index.js", [
    "server",
    "--url",
    url,
    "--scenario",
    scenario,
  ]);
  assert.match(report, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  console.log(`ok conformance ${scenario}: ${/Passed: .*/.exec(report)?.[0]}`);
}

const config = join(scratch, "servers.json");
const mcpServers = { stdio: { command: process.execPath, args: serve, env }, http: { type: "http", url } };
writeFileSync(config, JSON.stringify({ mcpServers }));
for (const transport of Object.keys(mcpServers)) {
  const target = ["--cli", "--config", config, "--server", transport, "--method"];
  const inspect = (...args: string[]) =>
    JSON.parse(run("@modelcontextprotocol/inspector/clients/launcher/build/index.js", [...target, ...args]));
  const { tools } = inspect("tools/list");
  const result = inspect("tools/call", "--tool-name", "devto_manage_articles", "--tool-arg", "action=list_mine");
  assert.ok(!result.isError);
  assert.match(result.content[0].text, /^id\|title/m);
  console.log(`ok Inspector over ${transport}: lists ${tools.length} tools and calls one`);
}

const hooks = 'export const hooks = { request(request) { request.headers.hooked = "yes"; } };';
writeFileSync(join(scratch, "generated/devto/src/hooks.ts"), hooks);
cli("pack", "generated/devto");
const mcpb = (...args: string[]): string => run("@anthropic-ai/mcpb/dist/cli/cli.js", args);
const extensionPath = join(scratch, "unpacked bundle");
mcpb("unpack", "devto.mcpb", extensionPath);
assert.match(mcpb("validate", join(extensionPath, "manifest.json")), /validation passes/);
console.log("ok mcpb unpacks and validates the bundle");

const library = pathToFileURL(join(scratch, "node_modules/@anthropic-ai/mcpb/dist/index.js"));
const { getMcpConfigForManifest } = await import(library.href);
const manifest = JSON.parse(readFileSync(join(extensionPath, "manifest.json"), "utf8"));
const received: string[] = [];
const api = await shopApi(({ headers }) => received.push(`${headers["api-key"]} ${headers.hooked}`));
for (const [mode, userConfig] of Object.entries({ mock: {}, live: { api_key: "key-0001", base_url: api.url } })) {
  const { args, env } = await getMcpConfigForManifest({ manifest, extensionPath, userConfig, pathSeparator: "/" });
  const call = callerOf(await connect(ERAS[0], { script: args[0], env }));
  for (const { isError, text } of [
    await call("devto_manage_community", { action: "get_user", params: { username: "ana" } }),
    await call("devto_run", { code: 'await api("GET /api/users/me"); return 6 * 7' }),
  ])
    assert.ok(!isError && text.startsWith("Mock data") === (mode === "mock"), text);
  console.log(`ok the unpacked bundle answers a call and runs a program, in ${mode} mode`);
}
// A profile is public, so only the second request carries the key.
assert.deepEqual(received, ["undefined yes", "key-0001 yes"]);
process.exit();
