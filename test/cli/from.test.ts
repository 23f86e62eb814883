import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quickCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { shop } from "./shop.ts";

const SPEC = "shop.openapi.json";

async function generated() {
  const cwd = folderWith({ [SPEC]: shop() });
  const run = (...args) => quickCli(args, { cwd });
  return { cwd, run, first: await run(SPEC) };
}

test("from prints the counts that --json gives, and a config ready to paste", async () => {
  const { cwd, run, first } = await generated();
  const { tokens, actions } = (await run("from", SPEC, "--json")).json();
  expect(first.code).toBe(0);
  expect(first.stdout).toContain("shop: 3 operations in 2 tools\n");
  expect(first.stdout).toMatch(new RegExp(`^total +3 +${tokens.before} +${tokens.after} +[\\d.]+x +█`, "m"));
  expect(actions).toContainEqual({
    tool: "shop_manage_orders",
    action: "list",
    name: "orders.list",
    risk: "read",
    operations: ["GET /orders"],
  });
  const config = JSON.parse(/^\{.*^\}/ms.exec(first.stdout)[0]);
  expect(config.mcpServers.shop.args).toEqual([join(cwd, "generated", "shop", "dist", "server.js")]);
});

test("a breaking change stops from and check until it is accepted", async () => {
  const { cwd, run } = await generated();
  const changed = shop((document) => delete document.paths["/orders/{id}"].delete);
  writeFileSync(join(cwd, SPEC), JSON.stringify(changed));
  const stopped = await run(SPEC);
  expect(stopped.code).toBe(1);
  expect(stopped.stderr).toMatch(/--accept:\n {2}breaking .*orders\.delete.*Nothing was written/s);
  const markdown = await run("check", SPEC, "--markdown");
  expect(markdown.code).toBe(1);
  expect(markdown.stdout).toMatch(/^## `shop` is out of date.*need `--accept` \(1\)\n\n {4}breaking .*orders\.delete/s);
  expect(await run(SPEC, "--accept")).toMatchObject({ code: 0, stdout: expect.stringContaining("breaking") });
  expect((await run("check", SPEC)).code).toBe(0);
});

test("check names missing and edited files, and writes nothing", async () => {
  const { cwd, run } = await generated();
  rmSync(join(cwd, "generated/shop/README.md"));
  appendFileSync(join(cwd, "generated/shop/package.json"), " ");
  const checked = await run("check", SPEC);
  expect(checked.code).toBe(1);
  expect(checked.stdout).toMatch(/missing +README\.md\n +edited +package\.json/);
  expect(existsSync(join(cwd, "generated/shop/README.md"))).toBe(false);
});

test("without a spec every annotation file is taken, even after one has failed", async () => {
  const cwd = folderWith({
    "specs/a.mcp.yaml": "spec: absent.json\n",
    "specs/b.mcp.yaml": `name: b\nspec: ${SPEC}\n`,
    [`specs/${SPEC}`]: shop(),
  });
  const run = await quickCli(["--json"], { cwd });
  expect(run.code).toBe(1);
  expect(run.json().servers.map(({ name, errors }) => [name, errors.length])).toEqual([
    [undefined, 1],
    ["b", 0],
  ]);
  expect(readdirSync(join(cwd, "generated"))).toEqual(["b"]);
  rmSync(join(cwd, "specs/a.mcp.yaml"));
  expect(await quickCli(["check"], { cwd })).toMatchObject({
    code: 0,
    stdout: `${join("generated", "b")} is up to date.\n`,
  });
});

test("from suggests a read to try, and shows the options that it took from the lock until they are deleted there", async () => {
  const cwd = folderWith({ [SPEC]: shop() });
  const run = async (...args) => (await quickCli([SPEC, "--name", "my-shop", ...args], { cwd })).stdout;
  const first = await run("--max-tools", "12", "--budget", "300");
  expect(first).toContain("call generated/my-shop my_shop_manage_orders action=list\n");
  expect(first).not.toContain("last run");
  expect(await run()).toContain("From the last run: --budget=300 --max-tools=12.");
  const file = join(cwd, "generated/my-shop/mcp-gen.lock.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), options: {} }));
  expect(await run()).toMatch(/^(?!.*last run).*Wrote/s);
});

test("a bare check also takes a server that has no annotation file", async () => {
  const cwd = folderWith({ "shop.openapi.json": shop() });
  await quickCli(["shop.openapi.json"], { cwd });
  expect(await quickCli(["check"], { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining("up to date") });
  rmSync(join(cwd, "generated/shop/README.md"));
  expect((await quickCli(["check"], { cwd })).code).toBe(1);
});

test("a report replaces an earlier one, and never another file", async () => {
  const cwd = folderWith({ "shop.openapi.json": shop() });
  const report = async (file) => (await quickCli(["report", "shop.openapi.json", "--html", file], { cwd })).code;
  expect([await report("./shop.openapi.json"), await report("a.html"), await report("a.html")]).toEqual([1, 0, 0]);
});
