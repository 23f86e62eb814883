import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, report } from "../../generator/index.ts";
import { fieldSizes } from "../../generator/measure/fields.ts";
import { shop } from "../cli/shop.ts";
import { quickCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";

test.each(["domain", "split", "flat"])("in the %s layout, the parts add up to what from counts", async (layout) => {
  const folder = folderWith({ "shop.openapi.json": shop() });
  const options = { spec: join(folder, "shop.openapi.json"), out: join(folder, "out"), layout };
  const [{ tokens, definitions }, generation] = [await report(options), await check(options)];
  expect(generation.tokens).toMatchObject(tokens);
  expect(definitions.tools.map((tool) => tool.names + tool.enums + tool.signatures + tool.arguments)).toEqual(
    generation.tools.map(({ after }) => after),
  );
  expect(
    definitions.tools.every(
      (tool) =>
        tool.enums > 0 === (tool.actions > 0 && layout !== "flat" && tool.actions > 0) && tool.listed > tool.tokens,
    ),
  ).toBe(true);
});

test("a reply is compared on the items that its result shows", async () => {
  const orders = Array.from({ length: 30 }, (_, id) => ({ id }));
  const annotations = { tools: { orders: { actions: { list: { operation: "GET /orders", sample: "orders.json" } } } } };
  const folder = folderWith({ "shop.openapi.json": shop(), "shop.mcp.yaml": annotations, "orders.json": orders });
  const { results } = await report({ spec: join(folder, "shop.mcp.yaml"), out: join(folder, "out") });
  expect(results.find(({ data }) => data === "sample").raw.bytes).toBe(JSON.stringify(orders.slice(0, 10)).length);
});

test("fields are summed over a list's items, and a wrapper is opened", () => {
  const item = { id: 1, user: { name: "a b c d e" }, text: "one two three" };
  expect(fieldSizes({ total: 2, items: [item, item] }).map(({ field, bytes }) => [field, bytes])).toEqual([
    ["items.user", 56],
    ["items.text", 46],
    ["items.id", 14],
    ["total", 10],
  ]);
});

test("a document's text stays text on the page and in the terminal", async () => {
  const markup = "<script>x</script>\u001b[2J";
  const document = shop(({ info, components }) => {
    info.title = markup;
    components.schemas.Order.properties[markup] = { type: "string" };
  });
  const cwd = folderWith({ "shop.openapi.json": document });
  const run = await quickCli(["report", "shop.openapi.json", "--html"], { cwd });
  expect(run.stdout).toMatch(/^orders\.list +mock .*█/m);
  expect(run.stdout).toContain("</script>\\u001b[2J");
  const page = readFileSync(join(cwd, "shop.report.html"), "utf8");
  expect(page).toContain("<h1>&lt;script&gt;");
  expect(page).not.toMatch(/<script|https?:/);
});
