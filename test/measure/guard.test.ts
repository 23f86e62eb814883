import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, generate } from "../../generator/index.ts";
import { shop } from "../cli/shop.ts";
import { folderWith } from "../support/folder.ts";

const orders = (words = 5) =>
  Array.from({ length: 10 }, (_, id) => ({
    id,
    title: `${id}${" word".repeat(words)}`,
    body: `${id}${" long".repeat(99)}`,
  }));

/** Each run annotates the list of orders anew, and measures it on a saved reply. */
function project() {
  const folder = folderWith({ "shop.openapi.json": shop(), "orders.json": orders(10) });
  const options = { spec: join(folder, "shop.openapi.json"), out: join(folder, "out") };
  async function run(columns, { accept = false, ...more } = {}) {
    const list = {
      operation: "GET /orders",
      sample: "orders.json",
      columns: { id: "id", title: "title", ...columns },
      ...more,
    };
    writeFileSync(join(folder, "shop.mcp.yaml"), JSON.stringify({ tools: { orders: { actions: { list } } } }, null, 1));
    return (await generate({ ...options, accept })).blockers;
  }
  return { folder, options, run };
}

test("a dearer projection stops both generate and check, and the new column is blamed", async () => {
  const { options, run } = project();
  expect(await run({})).toEqual([]);
  const columns = { flag: "id", teaser: "body[:40]" };
  const blockers = await run(columns);
  expect(blockers).toMatchObject([
    { code: "dearer-result", message: expect.stringMatching(/orders\.list .* column teaser /) },
  ]);
  expect((await check(options)).blockers).toEqual(blockers);
  expect(await run(columns, { accept: true })).toEqual([]);
  expect((await check(options)).fresh).toBe(true);
});

test("small steps add up, and a saving lowers the baseline", async () => {
  const { options, run } = project();
  const teaser = (words) => run({ teaser: `body[:${words * 5 + 1}]` });
  await teaser(4);
  expect(await teaser(5)).toEqual([]);
  expect(await teaser(6)).toEqual([]);
  expect((await check(options)).fresh).toBe(true);
  expect(await teaser(7)).toHaveLength(1);
  expect(await teaser(1)).toEqual([]);
  expect(await teaser(4)).toHaveLength(1);
});

test("dearer data under the same projection stops nothing", async () => {
  const { folder, run } = project();
  await run({});
  writeFileSync(join(folder, "orders.json"), JSON.stringify(orders(14)));
  expect(await run({})).toEqual([]);
});

test("max_tokens holds from the first run, until accepted", async () => {
  const { run } = project();
  expect(await run({}, { max_tokens: 100 })).toMatchObject([
    { code: "result-over-limit", message: expect.stringContaining("max_tokens of 100. The column title ") },
  ]);
  await run({}, { max_tokens: 100, accept: true });
  expect(await run({}, { max_tokens: 100 })).toEqual([]);
  expect(await run({}, { max_tokens: 90 })).toHaveLength(1);
});

test("a limit with nothing to measure is an error, and not a guard that never fires", async () => {
  const limited = { operation: "DELETE /orders/{id}", sample: undefined, max_tokens: 9 };
  await expect(project().run({}, limited)).rejects.toThrow(/shop\.mcp\.yaml:\d+: max_tokens has no JSON reply/);
});

test("a sample that cannot be read is a located error", async () => {
  await expect(project().run({}, { sample: "absent.json" })).rejects.toThrow(/shop\.mcp\.yaml:\d+.*absent\.json/);
});

test("a mock rule that fails is a warning, since it leaves a cost unguarded", async () => {
  const { folder, options } = project();
  writeFileSync(join(folder, "shop.mcp.yaml"), "mock:\n  operations:\n    GET /orders:\n      reply: abs('x')\n");
  expect((await check(options)).warnings).toMatchObject([{ code: "mock-rule", place: expect.stringMatching(/:3$/) }]);
});
