import { Refusal } from "../../templates/model/refusal.ts";
import { counted, figure } from "../base/numbers.ts";
import { type Diagnostic, describe, Problem } from "../base/problem.ts";
import { partition } from "../base/tally.ts";
import { type Line, styled } from "./terminal.ts";

const EXAMPLES = 3;

export const leftOut = (count: number): Line[] =>
  count > 0 ? [styled("dim", `  and ${figure(count)} more, which --json lists`)] : [];

/** Grouped by code, since a large document repeats one fault hundreds of times. */
export function warningLines(warnings: Diagnostic[]): Line[] {
  return [...partition(warnings, ({ code }) => code)].flatMap(([code, group]) => [
    [styled("yellow", counted(group.length, "warning")), ` (${code})`],
    ...group.slice(0, EXAMPLES).map((warning) => `  ${describe(warning)}`),
    ...leftOut(group.length - EXAMPLES),
  ]);
}

export const errorLines = (errors: Diagnostic[]): Line[] =>
  errors.map((error) => [styled("red", "error"), `: ${describe(error)}`]);

/** What the user can act on. Anything else is a fault of ours, and is thrown on with its stack. */
export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof Problem) return error.diagnostics;
  if (error instanceof Refusal) return [{ code: "refused", message: error.message }];
  if (error instanceof Error && "syscall" in error) return [{ code: "system", message: error.message }];
  throw error;
}
