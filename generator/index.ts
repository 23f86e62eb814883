// The programmatic API. Nothing here prints or exits: a refusal is thrown as a `Problem`.

export { type Diagnostic, Problem } from "./base/problem.ts";
export type { Change } from "./emit/changes/change.ts";
export { check, type GenerateOptions, type Generation, generate } from "./generate.ts";
export { type Report, report } from "./measure/report.ts";
