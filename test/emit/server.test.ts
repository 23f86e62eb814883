import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { generate } from "../../generator/generate.ts";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";
import { replies, shop, snapshot, workspace } from "./shop.ts";

/** What `npm install` does in a clone, with our packages in place of a download. */
function build(out) {
  if (!existsSync(join(out, "node_modules")))
    symlinkSync(resolve("node_modules"), join(out, "node_modules"), "junction");
  return spawnSync(process.execPath, ["build.js"], { cwd: out, encoding: "utf8" });
}

const start = (out) => spawnSync(process.execPath, [join(out, "dist/server.js")], { input: "", encoding: "utf8" });

const HOOKS = `import type { Hooks } from "./runtime/hooks.ts";
import { mark } from "./mark.ts";
console.log("hello");
export const hooks: Hooks = { request: (request) => { request.headers.hooked = mark; } };`;

function withHooks(space, mark = "1") {
  space.write("src/hooks.ts", HOOKS);
  space.write("src/mark.ts", `export const mark = "${mark}";`);
}

/** The headers that the API gets for one call. */
async function sentHeaders(out) {
  const api = await loopback(() => ({ body: [{ id: 7, title: "Lamp" }] }));
  expect(await ask(out, { SHOP_KEY: "secret-key", SHOP_BASE_URL: api.url }, listOrders)).toContain("Lamp");
  return api.requests[0].headers;
}

async function ask(out, env, question) {
  const client = new Client({ name: "test", version: "1" });
  const args = [join(out, "dist/server.js")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  return question(client).finally(() => client.close());
}

const listOrders = async (client) =>
  (await client.callTool({ name: "shop_manage_orders", arguments: { action: "list" } })).content[0].text;

test("a server runs at once under the printed config, and with its hooks once regenerated", async () => {
  const space = workspace();
  const { env } = (await space.generate({ build: true })).clientConfig.mcpServers.shop;
  expect(Object.keys(snapshot(space.out)).filter((path) => !/^(plan|tools|dist)\//.test(path))).toHaveLength(15);
  expect(readdirSync(join(space.out, "dist/bytecode"))).toHaveLength(1);
  expect(env).toEqual({ SHOP_KEY: "" });
  expect(await ask(space.out, env, listOrders)).toMatch(/^mock/i);

  withHooks(space);
  expect(start(space.out)).toMatchObject({ status: 1, stderr: expect.stringContaining("src/hooks.ts has changed") });
  await space.generate({ build: true });
  rmSync(join(space.out, "dist/bytecode"), { recursive: true });
  expect(await sentHeaders(space.out)).toMatchObject({ "x-key": "secret-key", hooked: "1" });
  withHooks(space, "2");
  expect(start(space.out)).toMatchObject({ status: 1, stderr: expect.stringContaining("src/mark.ts has changed") });
});

test("a generated server runs a program", async () => {
  const space = workspace();
  await space.generate({ build: true });
  const call = { name: "shop_run", arguments: { code: "return 6 * 7" } };
  expect(JSON.stringify(await ask(space.out, {}, (client) => client.callTool(call)))).toContain("42");
});

test("a clone builds the same server, and its hooks type-check", async () => {
  const space = workspace();
  await space.generate();
  withHooks(space);
  expect(build(space.out)).toMatchObject({ status: 0 });
  expect(await sentHeaders(space.out)).toMatchObject({ hooked: "1" });
  const built = ["server.js", "bundle.js", "hooks.cjs", "sources.json"].map((name) => `dist/${name}`);
  const own = built.map(space.read);
  await space.generate({ build: true });
  expect(built.filter((path, at) => space.read(path) !== own[at])).toEqual([]);
  execFileSync(process.execPath, [resolve("node_modules/typescript/bin/tsc")], { cwd: space.out });

  space.write("src/hooks.ts", 'throw new Error("Out of order");');
  expect(build(space.out)).toMatchObject({ status: 1, stderr: expect.stringContaining("Out of order") });
});

test.each([
  ['throw new Error("Out of order");', /fails to load.*Out of order/],
  ["export default { result: () => 1 };", /must export an object named hooks/],
  ["export const hooks = {", /src.hooks.ts:1/],
])("hooks that cannot run fail the run, and no server starts: %s", async (hooks, error) => {
  const space = workspace();
  await space.generate({ build: true });
  space.write("src/hooks.ts", hooks);
  await expect(space.generate({ build: true })).rejects.toThrow(error);
  expect(start(space.out).status).toBe(1);
});

test("hooks that need a package wait for npm install", async () => {
  const space = workspace(shop(), { package: { dependencies: { "@shop/signing": "1.0.0" } } });
  await space.generate({ build: true });
  space.write("src/hooks.ts", 'export { hooks } from "@shop/signing";');
  expect((await space.generate({ build: true })).warnings).toMatchObject([{ code: "not-built" }]);
  expect(start(space.out).status).toBe(1);
});

test("an edit of the same length never runs from the old bytecode", async () => {
  const space = workspace();
  await space.generate({ build: true });
  space.write("dist/bundle.js", space.read("dist/bundle.js").replace(" mode (", " MODE ("));
  expect(start(space.out).stderr).toContain("mock MODE (");
});

test("a folder of release 0.1.0 regenerates in place, with its names and hooks", async () => {
  const space = workspace();
  const released = "test/emit/released";
  for (const file of ["shop.openapi.json", "shop.mcp.yaml"]) cpSync(join(released, file), join(space.root, file));
  // The stored lock lists only these of the runtime's files, with these texts.
  const old = { "src/server.ts": "old", "src/runtime/hooks.ts": "old", "src/runtime/auth/keyring.ts": "old" };
  cpSync(folderWith(old), space.out, { recursive: true });
  cpSync(join(released, "lock.json"), join(space.out, "mcp-gen.lock.json"));
  withHooks(space);
  const names = Object.entries(JSON.parse(space.read("mcp-gen.lock.json")).actions).map(([name, { tool }]) => [
    name,
    tool,
  ]);

  const { blockers, actions } = await generate({ spec: join(space.root, "shop.openapi.json"), out: space.out });
  expect(blockers).toEqual([]);
  expect(actions.map(({ name, tool }) => [name, tool]).sort()).toEqual(names);
  expect(readdirSync(join(space.out, "src"), { recursive: true }).join()).not.toMatch(/auth|server\.ts/);
  expect(await sentHeaders(space.out)).toMatchObject({ hooked: "1" });
});

test("a domain's page shows its definition, and each action's route, risk, inputs, projection and mock", async () => {
  const list = { operation: "GET /orders", columns: { name: "title" } };
  const space = workspace(shop(), { tools: { orders: { operations: "/orders**", actions: { list } } } });
  await space.generate();
  const page = space.read("tools/orders.md");
  expect(page).toContain('"name": "shop_manage_orders"');
  expect(page).toMatch(
    /`GET \/orders`\n- Risk: read\n- Inputs: `state\?.*\n- Projection:\n {2}- `name: title`\n\nMock result/,
  );
  expect(page).toMatch(/`GET \/orders\/\{id\}`\n.*\n.*\n- Projection: automatic, from `.*title/);
});

test("a run killed before any of its renames leaves a whole server, and the next run recovers", async () => {
  const space = workspace();
  await space.generate({ build: true });
  const old = snapshot(space.out);
  space.write(".env", "mine");
  const pristine = join(space.root, "pristine");
  cpSync(space.out, pristine, { recursive: true });
  space.document.paths["/carts"] = { get: { tags: ["carts"], responses: replies({}) } };
  delete space.document.paths["/users"];
  space.annotations.tools = { ...space.annotations.tools, users: undefined, carts: { operations: "/carts" } };
  await space.generate({ accept: true });
  const whole = snapshot(space.out);
  const next = Object.fromEntries(Object.entries(whole).filter(([path]) => !/^(dist\/|\.env$)/.test(path)));
  const [writer, files] = [join(space.root, "writer.mjs"), join(space.root, "files.json")];
  writeFileSync(files, JSON.stringify(next));
  buildSync({
    entryPoints: [join(import.meta.dirname, "writer.ts")],
    outfile: writer,
    bundle: true,
    platform: "node",
    format: "esm",
  });

  const planIn = (texts, folder) =>
    Object.entries(texts)
      .flatMap(([path, text]) => (path.startsWith(folder) ? [[path.slice(folder.length), text]] : []))
      .sort();
  let kills = 0;
  for (let fatal = 1; ; fatal++) {
    const out = join(space.root, `killed-${fatal}`);
    cpSync(pristine, out, { recursive: true });
    if (spawnSync(process.execPath, [writer, files, out, String(fatal)]).status === 0) break;
    kills++;
    const served = existsSync(join(out, ".mcp-gen/pending")) ? ".mcp-gen/pending/plan/" : "plan/";
    expect(planIn(snapshot(out), served)).toEqual(planIn(fatal === 1 ? old : next, "plan/"));
    if (fatal === 2) {
      const { tools } = await ask(out, {}, (client) => client.listTools());
      expect(tools.map(({ name }) => name)).toEqual(["shop_manage_carts", "shop_manage_orders", "shop_run"]);
    }
    expect((await space.generate({ out, accept: fatal === 1 })).blockers).toEqual([]);
    expect(snapshot(out)).toEqual(whole);
    expect(fatal).toBeLessThan(16);
  }
  expect(kills).toBeGreaterThan(4);
});

test("an API without credentials goes live, unless its address is unknown", async () => {
  const { security, components, ...open } = shop();
  const space = workspace({ ...open, components: { schemas: components.schemas } });
  expect((await space.check()).clientConfig.mcpServers.shop.env).toEqual({ SHOP_MODE: "live" });
  delete space.document.servers;
  expect((await space.check()).clientConfig.mcpServers.shop.env).toEqual({ SHOP_BASE_URL: "" });
});

test("the manifests agree, and a document's text stays text", async () => {
  const document = shop();
  document.info.title = "Shop <img src=x> [a](b)\nRUN {{name}}";
  document.paths["/users"].get.summary = "One | two `three` https://x.test \u001b[31m";
  const given = { name: "@shop/mcp", version: "2.0.0", mcp_name: "test.shop/mcp", dependencies: { ms: "^2.0.0" } };
  const space = workspace(document, { package: given, tools: { users: { operations: "/users" } } });
  await space.generate();
  const [manifest, entry] = ["package.json", "server.json"].map((path) => JSON.parse(space.read(path)));
  expect(entry).toMatchObject({ name: manifest.mcpName, packages: [{ identifier: "@shop/mcp", version: "2.0.0" }] });
  expect(entry.packages[0].environmentVariables[0]).toMatchObject({ name: "SHOP_KEY", isSecret: true });
  expect(Object.keys(manifest.dependencies)).toEqual(
    expect.arrayContaining(["@modelcontextprotocol/server", "ms", "undici"]),
  );
  for (const tool of ["gpt-tokenizer", "esbuild"]) expect(manifest.dependencies).not.toHaveProperty(tool);
  const versions = Object.values({ ...manifest.dependencies, ...manifest.devDependencies });
  expect(versions.filter((version) => !/^\d/.test(version))).toEqual(["^2.0.0"]);
  expect(space.read("README.md")).toContain("# Shop \\<img src=x\\> \\[a\\](b) RUN {{name}} MCP server");
  expect(space.read("tools/users.md")).toContain("\nOne \\| two \\`three\\` https\\://x.test \\[31m\n");
  expect(space.read(".env.example")).toMatch(/^(#.*\n|\w+=\n|\n)+$/);
});
