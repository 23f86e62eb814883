import { PassThrough } from "node:stream";
import { WriteStream } from "node:tty";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { warningLines } from "../../generator/cli/diagnostics.ts";
import { table } from "../../generator/cli/table.ts";
import { print, styled } from "../../generator/cli/terminal.ts";

function printed(lines, isTTY = false) {
  const stream = Object.assign(new PassThrough(), { isTTY, getColorDepth: WriteStream.prototype.getColorDepth });
  print(lines, stream);
  return stream.read().toString();
}

afterEach(() => vi.unstubAllEnvs());

test("control characters are spelt out", () => {
  expect(printed([["a\u001b[2J\r", styled("red", "\u009b\u202e")]])).toBe("a\\u001b[2J\\u000d\\u009b\\u202e\n");
});

test("JSON keeps its meaning", () => {
  const same = (text) => JSON.parse(printed([JSON.stringify(text)])) === text;
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom("\\", "\u007f", "\u0085", "\u2066", "\n", "é") }), same), {
    seed: 1,
  });
});

test("colour is for terminals, unless NO_COLOR is set", () => {
  for (const variable of ["FORCE_COLOR", "NO_COLOR", "CI"]) vi.stubEnv(variable, undefined);
  vi.stubEnv("TERM", "xterm-256color");
  expect(printed([styled("red", "x")], true)).toBe("\u001b[31mx\u001b[39m\n");
  expect(printed([styled("red", "x")], false)).toBe("x\n");
  vi.stubEnv("NO_COLOR", "1");
  expect(printed([styled("red", "x")], true)).toBe("x\n");
});

test("warnings are grouped by code, with three examples", () => {
  const many = [1, 2, 3, 4, 5].map((line) => ({ code: "odd", message: "Odd.", place: `a:${line}` }));
  expect(printed(warningLines([...many, { code: "rare", message: "Rare." }]))).toBe(
    "5 warnings (odd)\n  a:1: Odd.\n  a:2: Odd.\n  a:3: Odd.\n  and 2 more, which --json lists\n1 warning (rare)\n  Rare.\n",
  );
});

test("a table aligns its figures and scales its bars", () => {
  const rows = [
    { cells: ["a", 2400], bar: { paid: 600, whole: 2400 } },
    { cells: ["long", 7], bar: { paid: 7 } },
  ];
  expect(printed(table(["x", "n"], rows))).toBe(
    `x         n\na     2,400  ${"█".repeat(6)}${"░".repeat(18)}\nlong      7  █\n`,
  );
});
