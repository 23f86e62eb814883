import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { loopback } from "../support/loopback.ts";
import { replies, shop, snapshot, workspace } from "./shop.ts";

function build(out) {
  symlinkSync(resolve("node_modules"), join(out, "../node_modules"), "junction");
  execFileSync(process.execPath, ["build.js"], { cwd: out });
}

async function ask(out, env, question) {
  const client = new Client({ name: "test", version: "1" });
  const args = [join(out, "dist/server.js")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  return question(client).finally(() => client.close());
}

const listOrders = async (client) =>
  (await client.callTool({ name: "shop_manage_orders", arguments: { action: "list" } })).content[0].text;

test("a built server runs on mocks under the printed config, and live with its hooks and without bytecode", async () => {
  const space = workspace();
  const { env } = (await space.generate()).clientConfig.mcpServers.shop;
  space.write(
    "src/hooks.ts",
    'console.log("hello");\nexport const hooks = { request: (r) => { r.headers.hooked = "1"; } };',
  );
  build(space.out);
  expect(readdirSync(join(space.out, "dist/bytecode"))).toHaveLength(1);
  expect(env).toEqual({ SHOP_KEY: "" });
  expect(await ask(space.out, env, listOrders)).toMatch(/^mock/i);

  rmSync(join(space.out, "dist/bytecode"), { recursive: true });
  const api = await loopback(() => ({ body: [{ id: 7, title: "Lamp" }] }));
  expect(await ask(space.out, { SHOP_KEY: "secret-key", SHOP_BASE_URL: api.url }, listOrders)).toContain("Lamp");
  expect(api.requests[0].headers).toMatchObject({ "x-key": "secret-key", hooked: "1" });
});

test("a run killed before any of its renames leaves a whole server, and the next run recovers", async () => {
  const space = workspace();
  await space.generate();
  const old = snapshot(space.out);
  build(space.out);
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
  buildSync({ entryPoints: ["test/emit/writer.ts"], outfile: writer, bundle: true, platform: "node", format: "esm" });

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
      expect(tools.map(({ name }) => name)).toEqual(["shop_manage_carts", "shop_manage_orders"]);
    }
    expect((await space.generate({ out, accept: fatal === 1 })).blockers).toEqual([]);
    expect(snapshot(out)).toEqual(whole);
    expect(fatal).toBeLessThan(12);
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
  const space = workspace(document, { package: given });
  await space.generate();
  const [manifest, entry] = ["package.json", "server.json"].map((path) => JSON.parse(space.read(path)));
  expect(entry).toMatchObject({ name: manifest.mcpName, packages: [{ identifier: "@shop/mcp", version: "2.0.0" }] });
  expect(entry.packages[0].environmentVariables[0]).toMatchObject({ name: "SHOP_KEY", isSecret: true });
  expect(Object.keys(manifest.dependencies)).toEqual(
    expect.arrayContaining(["@modelcontextprotocol/server", "ms", "undici"]),
  );
  expect(manifest.dependencies).not.toHaveProperty("gpt-tokenizer");
  expect(space.read("README.md")).toContain("# Shop \\<img src=x\\> \\[a\\](b) RUN {{name}} MCP server");
  expect(space.read("README.md")).toContain("| One \\| two \\`three\\` https\\://x.test \\[31m |");
  expect(space.read(".env.example")).toMatch(/^(#.*\n|\w+=\n|\n)+$/);
});
