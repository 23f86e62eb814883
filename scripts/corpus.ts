// Generates a server from each document, starts it in mock mode, checks its tool list and calls every action.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { byText, clip } from "../templates/model/words.ts";
import type { Outcome } from "./corpus/trial.ts";
import { createWorker } from "./corpus/worker.ts";
import { typedPath } from "./paths.ts";
import { scratch } from "./scratch.ts";

const USAGE = `Usage: npm run corpus -- FOLDER_OR_FILE... [options]
  --sample N --seed S    draw N of the documents
  --optional             send optional inputs too
  --jobs N               documents at a time (1)
  --budget TOKENS --max-tools N`;
const SHOWN_FAULTS = 5;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: text, seed: text, jobs: text, budget: text, "max-tools": text, optional: { type: "boolean" } },
});
const number = (given?: string): number | undefined => (given === undefined ? undefined : Number(given));

function documentsAt(given: string): { label: string; spec: string }[] {
  const path = typedPath(given);
  if (!existsSync(path)) stop(`${given} does not exist.`);
  if (!statSync(path).isDirectory()) return [{ label: given, spec: path }];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.mcp)\.(json|ya?ml)$/.test(name))
    .map((label) => ({ label, spec: join(path, label) }));
}

function stop(reason: string): never {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

const lot = (label: string): string =>
  createHash("sha256")
    .update(`${values.seed ?? 1} ${label}`)
    .digest("hex");
const documents = positionals
  .flatMap(documentsAt)
  .sort((a, b) => byText(lot(a.label), lot(b.label)))
  .slice(0, number(values.sample))
  .sort((a, b) => byText(a.label, b.label));
if (documents.length === 0) stop("No documents.");

const row = (cells: unknown[], label: string): void =>
  console.log(`${cells.map((cell) => String(cell ?? "-").padStart(10)).join(" ")}  ${label}`);
const outcomes: Outcome[] = [];
const queue = documents.entries();
const options = { budget: number(values.budget), maxTools: number(values["max-tools"]), optional: values.optional };

async function work(): Promise<void> {
  const run = createWorker();
  for (const [at, { label, spec }] of queue) {
    const start = performance.now();
    const outcome = await run({ ...options, spec, annotations: false, out: join(scratch, String(at)) });
    const { operations, callable, tokens, faults } = outcome;
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    outcomes.push(outcome);
    row([faults.length > 0 ? "FAIL" : "pass", operations, callable, tokens, seconds], label);
    for (const fault of faults.slice(0, SHOWN_FAULTS)) console.log(`    ${clip(fault, 400)}`);
    if (faults.length > SHOWN_FAULTS) console.log(`    and ${faults.length - SHOWN_FAULTS} more`);
  }
}

row(["outcome", "operations", "callable", "tokens", "seconds"], "document");
await Promise.all(Array.from({ length: number(values.jobs) ?? 1 }, work));

const share = (part: number, whole: number): string => `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
const sum = (key: "operations" | "callable"): number => outcomes.reduce((total, each) => total + each[key], 0);
const passed = outcomes.filter(({ faults }) => faults.length === 0).length;
console.log(`Documents that pass: ${share(passed, outcomes.length)}`);
console.log(`Operations callable: ${share(sum("callable"), sum("operations"))}`);
process.exit(passed === outcomes.length ? 0 : 1);
