import { expect, test } from "vitest";
import { countTokens } from "../../../generator/plan/definitions/tokens.ts";
import { folderWith } from "../../support/folder.ts";
import { figuresOf, trialTable } from "./figures.ts";
import { PRIVATE, renamedJson, renamedUrl } from "./gitea/renaming.ts";
import { readRecords, saveRecord } from "./records.ts";
import { faultsOf } from "./task.ts";

const call = { name: "run", arguments: { code: "1" }, result: "one two three" };
const record = (rest) => ({
  ...{ suite: "known", set: "tuning", side: "ours", task: "a", text: "Count them", answer: "Three", faults: [] },
  ...{ definitions: { tools: [], instructions: "Be brief" }, turns: [], ...rest },
});

test("every turn reads all that came before, and calls side by side are one turn", () => {
  const [start, asked] = [5, countTokens('{"name":"run","arguments":{"code":"1"}}')];
  const each = asked + 3;
  expect(figuresOf(record({})).input).toBe(start);
  expect(figuresOf(record({ turns: [[call, call], [call]] }))).toEqual({
    input: start + (start + 2 * each) + (start + 3 * each),
    turns: 2,
    output: 3 * asked + 1,
    right: 1,
  });
});

test("a ratio compares only the tasks that both sides ran", () => {
  const lean = [
    record({ side: "lean", text: "a b c d e f g", faults: ["wrong"] }),
    record({ side: "lean", task: "b" }),
  ];
  expect(trialTable([record({}), ...lean])).toContain("| known, tuning | lean | 15 | 0 | 2 | 1/2 | 0.50 (on 1) |");
});

test("a second run replaces the task's record, and others keep their definitions", () => {
  const folder = folderWith({});
  const [other, again] = [record({ task: "b" }), record({ definitions: { tools: [], instructions: "New" } })];
  for (const each of [record({}), other, again]) saveRecord(folder, each);
  expect(readRecords(folder)).toEqual([again, other]);
});

test.each([
  [{ a: 2, b: 1 }, "There are 1,200.", []],
  [{ a: 2, b: 1 }, "There are 11200.", ["the answer lacks 1200"]],
  [{ a: 1, b: 1 }, "1200", ["state.a is 1, not 2"]],
  [{ a: 2 }, "1200", ["state.b is undefined, not 1"]],
])("the state %j with the answer %j has the faults %j", (after, answer, faults) => {
  const task = { says: () => [1200], change: (state) => Object.assign(state, { a: 2 }) };
  expect(faultsOf(task, { a: 1, b: 1 }, after, answer)).toEqual(faults);
});

test("the private API has other names, and Gitea's do not reach it", () => {
  expect(renamedUrl("/depots/a/b/tickets?phase=all", PRIVATE)).toBe("/repos/a/b/issues?state=all");
  expect(renamedUrl("/repos/a/b/issues", PRIVATE)).toBe("/depots/a/b/tickets");
  expect(renamedJson({ number: 1, content: "Issue+" }, PRIVATE)).toEqual({ serial: 1, content: "Issue+" });
});
