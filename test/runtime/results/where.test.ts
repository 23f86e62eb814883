import { expect, test } from "vitest";
import { stage } from "./stage.ts";

/** The places of the values that meet a condition, in a field of this name. */
async function matches(name, values, condition) {
  const json = values.map((value, at) => ({ at, [name]: value }));
  const { text } = await stage({ json }).call({ where: { [name]: condition }, fields: ["at"] });
  return text.match(/^\d+$/gm)?.map(Number) ?? [];
}

const seconds = [1735689599, 1735689600, 1767225600];

test.each([
  ["created", seconds, ">=2025-01-01", [1, 2]],
  ["created", seconds, "2024-12-31", [0]],
  ["created", seconds, ">2025", [2]],
  ["created", seconds.map((time) => `${time}000`), "<2025-01-01T00:00:00Z", [0]],
  ["sent", ["Wed, 01 Apr 2026 10:00:00 GMT", "Thu, 5 Mar 2026 10:00:00 +0100"], ">2026-03-15", [0]],
  ["sent", ["2026-01-01T10:00:00+0530", "2026-01-01T05:00:00Z"], ">2026-01-01T04:45:00Z", [1]],
  ["sent", ["2026-01-01 10:00:00", "2026-01-01 08:00:00"], ">2026-01-01T09:00", [0]],
  ["sent", ["2025-01-01T00:00:01Z", "2024-12-31T00:00:00Z"], ">1735689600", [0]],
  ["total", ["1,200.00", "900.00", "$1,000.01", "1.200,50"], ">1,000", [0, 2, 3]],
  ["total", ["10.50", "10.05"], "10.5", [0]],
  ["size", [5, 50, 500], ">10 <100", [1]],
  ["size", [5, 50, 500], ">=50, <=500 and !=500", [1]],
  ["version", ["1.1", "1.10"], "1.1", [0]],
  ["version", ["1.9", "1.10", "2.0.1"], ">1.9", [1, 2]],
  ["id", ["aB3", "Ab3", "ab3"], "aB3", [0]],
  ["ticket", ["aB3", "Ab3"], "!=aB3", [1]],
  ["state", ["OPEN", "closed"], "open", [0]],
])("%s of %j, where %j", async (name, values, condition, want) =>
  expect(await matches(name, values, condition)).toEqual(want),
);

test.each([
  [["low", "high"], ">low", 'takes a number, a version or a date such as 2026-01-31, not "low"'],
  [["2026-01-02"], ">yesterday", "takes a number"],
  [["01/02/2026"], ">2026-01-15", 'holds "01/02/2026", which cannot be compared'],
  [["5 kg"], ">3", "cannot be compared"],
  [[15], "10..20", "holds numbers"],
  [[true], "yes", "is true or false"],
  [[{ net: 5, tax: 1 }], ">3", "such as value.net"],
])("%j where %j is refused", (values, condition, message) =>
  expect(matches("value", values, condition)).rejects.toThrow(message),
);
