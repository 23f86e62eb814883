import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, quickCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";
import { shop } from "./shop.ts";

const SPEC = "shop.openapi.json";
const CALL = ["call", SPEC, "shop_manage_orders"];

test("a long id keeps its digits, the environment reaches the server, and a tool error exits with 1", async () => {
  const api = await loopback(() => ({ status: 404, body: { error: "No such order" } }));
  const cwd = folderWith({ [SPEC]: shop() });
  const env = { SHOP_BASE_URL: api.url, SHOP_KEY: "secret" };
  const run = await cli([...CALL, "action=get", 'params={"id":9007199254740993}', "--json"], { cwd, env });
  expect(api.requests).toMatchObject([{ path: "/orders/9007199254740993", headers: { "x-key": "secret" } }]);
  expect(run.code).toBe(1);
  expect(run.json()).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("No such order") }] });
  expect(readdirSync(cwd)).toEqual([SPEC]);
});

test("--pages follows cursors, under the names that the lock pins", async () => {
  const orders = Array.from({ length: 30 }, (_, at) => ({ id: at + 1, title: `Order ${at + 1}` }));
  const api = await loopback(() => ({ body: orders }));
  const cwd = folderWith({ [SPEC]: shop((document) => (document.paths["/orders"].get.operationId = "listOrders")) });
  const pinned = "tools:\n  sales:\n    actions:\n      recent:\n        operation: GET /orders\n";
  writeFileSync(join(cwd, "once.yaml"), pinned);
  await quickCli([SPEC, "--annotations", "once.yaml"], { cwd });
  const env = { SHOP_BASE_URL: api.url, SHOP_KEY: "secret" };
  const run = await cli(["call", SPEC, "shop_manage_sales", "action=recent", "--pages", "2"], { cwd, env });
  expect(run.code).toBe(0);
  expect(run.stdout.match(/Order \d+/g)).toEqual(orders.slice(0, 20).map(({ title }) => title));
  expect(run.stderr).toContain("--pages 3");
});

test("off a terminal, a destructive action sends nothing and names the setting", async () => {
  const api = await loopback();
  const env = { SHOP_BASE_URL: api.url, SHOP_KEY: "secret" };
  const run = await cli([...CALL, "action=delete", "id=1"], { cwd: folderWith({ [SPEC]: shop() }), env });
  expect(run.stderr).toContain("SHOP_CONFIRM=none");
  expect(api.requests.map(({ method }) => method)).not.toContain("DELETE");
});

test("a folder's hooks apply to its document too, and to the folder before it is built", async () => {
  const cwd = folderWith({ [SPEC]: shop() });
  await quickCli([SPEC], { cwd });
  const folder = join(cwd, "generated/shop");
  const call = (spec, from = cwd) => cli(["call", spec, "shop_manage_orders", "action=list"], { cwd: from });
  writeFileSync(join(folder, "src/hooks.ts"), 'export const hooks = { result: () => [{ title: "Hooked" }] };');
  const [stale, document, elsewhere] = await Promise.all([
    call(folder),
    call(SPEC),
    call(join(cwd, SPEC), folderWith()),
  ]);
  expect(stale).toMatchObject({ code: 1, stderr: expect.stringContaining("src/hooks.ts has changed") });
  expect(document).toMatchObject({ code: 0, stdout: expect.stringContaining("Hooked") });
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining("server has hooks") });
  rmSync(join(folder, "dist"), { recursive: true });
  expect(await call(folder)).toMatchObject({ code: 0, stdout: expect.stringContaining("Hooked") });
});
