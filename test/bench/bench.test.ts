import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { showsCall } from "./agents/help.ts";
import { missingFacts } from "./facts.ts";
import { totalInput, turnTokens } from "./ledger.ts";
import { PAGE, pageWith } from "./page.ts";
import { suiteTable } from "./report.ts";
import { againstRest, SUITES } from "./suites.ts";

test("docs/benchmarks.md has today's token figures, from a calendar API the size of YEA's", async () => {
  const scores = {};
  for (const [name, suite] of Object.entries(SUITES)) scores[name] = await againstRest(suite);

  const { minified, pretty } = scores.calendar;
  expect(minified.definitions.read).toBeLessThanOrEqual(761);
  expect(minified.read / 12_902).toBeCloseTo(1, 1);
  expect(pretty.read / 15_179).toBeCloseTo(1, 1);

  const tables = Object.entries(SUITES).map(([name, { title }]) => suiteTable(title, scores[name]));
  expect(readFileSync(PAGE, "utf8"), "Stale: run npm run bench").toBe(pageWith("tokens", tables.join("\n\n")));
});

test("every turn reads the definitions and all that came before", () => {
  expect(totalInput(100, [])).toBe(100);
  expect(totalInput(100, [10, 1])).toBe(100 + 110 + 111);
});

test("a handle's digits and the loopback port cannot change a count", () => {
  const cost = (handle, port) => turnTokens({ call: `{"cursor":"${handle}"}`, result: `http://127.0.0.1:${port}/a` });
  expect(cost("c100000", 80)).toBe(cost("c987019", 65_535));
});

const FACTS = [
  { id: 1, views: 12 },
  { id: 2, views: 40 },
];

test.each([
  ["id|views\n-|-\n1|12\n2|40", [], false],
  [JSON.stringify(FACTS), [], false],
  ["id|title\n-|-\n1|a\n2|b", ["views"], false],
  ["id|views\n-|-\n1|3120\n2|40", ["views"], false],
  ["id|views\n-|-\n1|12\n2|", ["views"], false],
  ["id|views\n-|-\n1|40\n2|12", ["views"], false],
  ["id|views\n-|-\n1|12", ["id", "views"], true],
])("the facts missing from %j are %j", (result, fields, rows) => {
  expect(missingFacts(FACTS, [result])).toEqual({ fields, rows });
});

test.each([
  ["get(id) list(tag?,…)", { tag: "a" }, true],
  ["get(id) list(tag?,…)", { top: 7 }, false],
  ["get(top) list(tag?,…)", { top: 7 }, false],
  ["get(id) reading_list()", {}, false],
  ["list(filter:{state,…})", { filter: { sku: "a" } }, false],
  ["list(body:{*:{stock}})", { body: { "MUG-1": { stock: 1 } } }, true],
])("whether %s shows list with %j is %s", (text, inputs, shown) => {
  expect(showsCall(text, "list", inputs)).toBe(shown);
});
