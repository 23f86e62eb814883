import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { put } from "../../templates/server/build.ts";
import { connect, ERAS } from "../runtime/protocol/clients.ts";
import { cli, quickCli } from "../support/cli.ts";
import { callerOf } from "../support/connect.ts";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";
import { documentWith } from "../support/server.ts";

const document = documentWith(
  { "/items": { get: {}, post: {} } },
  {
    servers: [{ url: "http://127.0.0.1:9" }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "key" } } },
  },
);

async function generated(annotations = {}) {
  const cwd = folderWith({ "shop.openapi.json": document, "shop.mcp.yaml": { name: "shop", ...annotations } });
  await quickCli(["from", "shop.openapi.json"], { cwd });
  const pack = (...args) => cli(["pack", ...args], { cwd });
  return { cwd, server: join(cwd, "generated/shop"), pack };
}

test("a bundle runs elsewhere with its latest hooks, on mocks until it is filled in, and holds no secret", async () => {
  const { cwd, server, pack } = await generated();
  for (const path of [".env", "dist/.env", "plan/token.json", "dist/token.js"]) put(join(server, path), "hunter2");
  put(join(server, "src/hooks.ts"), "export const hooks = { result: () => ({ hooked: 'yes' }) };");
  expect((await pack("generated/shop")).stdout).toMatch(/^Wrote shop.mcpb/);
  const bytes = readFileSync(join(cwd, "shop.mcpb"));
  rmSync(join(server, "dist"), { recursive: true });
  await pack("generated/shop", "--out", "out/again.mcpb");
  expect(bytes.equals(readFileSync(join(cwd, "out/again.mcpb")))).toBe(true);

  const folder = folderWith();
  for (const [path, content] of Object.entries(unzipSync(bytes))) {
    expect(Buffer.from(content).includes("hunter2"), path).toBe(false);
    put(join(folder, path), content);
  }
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  expect(manifest.user_config).toMatchObject({ key: { sensitive: true, default: "" }, read_only: { default: false } });

  /** Leaves the placeholder of each setting that is not given. */
  async function start(settings) {
    const fill = (text) => text.replace(/\$\{(?:user_config\.)?(\w+)}/, (whole, key) => settings[key] ?? whole);
    const { args, env } = manifest.server.mcp_config;
    const filled = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)]));
    const client = await connect(ERAS[0], { script: fill(args[0]), env: filled });
    onTestFinished(() => client.close());
    return async (code) => (await callerOf(client)("shop_run", { code })).text;
  }
  expect(await (await start({ __dirname: folder }))('api("GET /items")')).toMatch(/^Mock data/);
  const api = await loopback();
  const run = await start({ __dirname: folder, key: "key-0001", base_url: api.url, read_only: "true" });
  expect(await run('(await api("GET /items")).hooked')).toBe("yes");
  expect(await run('api("POST /items")')).toContain("do not permit");
  expect(api.requests.map(({ headers }) => headers.key)).toEqual(["key-0001"]);
});

test("what cannot be packed, or would overwrite another file, is refused", async () => {
  const { server, pack } = await generated();
  expect((await pack("shop.openapi.json")).stderr).toContain("pack takes a generated server's folder");
  expect((await pack("generated")).stderr).toContain("holds no generated server");
  for (const out of ["shop.openapi.json", "generated"])
    expect((await pack(server, "--out", out)).stderr).toContain("is not an earlier bundle");
  expect([(await pack(server)).code, (await pack(server)).code]).toEqual([0, 0]);
  writeFileSync(join(server, "src/hooks.ts"), "export const other = 1;");
  expect((await pack(server)).stderr).toContain("must export an object named hooks");
  writeFileSync(join(server, "src/runtime/server.cjs"), "");
  expect((await pack(server)).stderr).toContain("another version of mcp-gen");
});

test.each([
  [{}, { command: "node", args: [expect.stringMatching(/^\$\{workspaceFolder}\/generated\/shop\/dist\/server.js$/)] }],
  [{ package: { name: "@acme/shop", version: "1.2.0" } }, { command: "npx", args: ["-y", "@acme/shop@1.2.0"] }],
])("with %j, the README's links install the server", async (annotations, launch) => {
  const readme = readFileSync(join((await generated(annotations)).server, "README.md"), "utf8");
  const [cursor, vscode] = ["Cursor", "VS Code"].map((client) =>
    new URL(new RegExp(`\\[Add to ${client}]\\((.*?)\\)`).exec(readme)[1]).searchParams.get("config"),
  );
  const expected = { ...launch, env: { SHOP_KEY: "" } };
  expect([JSON.parse(atob(cursor)), JSON.parse(vscode)]).toEqual([expected, { type: "stdio", ...expected }]);
});
