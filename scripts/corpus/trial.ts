// A process that tries each document that it is sent, and answers with the outcome.
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { load } from "js-yaml";
import { Problem } from "../../generator/base/problem.ts";
import { decodeText } from "../../generator/base/text.ts";
import { type GenerateOptions, generate } from "../../generator/generate.ts";
import { DEFAULT_BUDGET } from "../../generator/plan/definitions/budget.ts";
import { asRead, countTokens } from "../../generator/plan/definitions/tokens.ts";
import { planServer } from "../../generator/plan/plan.ts";
import { loadProject } from "../../generator/project/project.ts";
import { toolDefinitions } from "../../templates/model/definitions/definitions.ts";
import type { PlanSource } from "../../templates/model/plan/plan.ts";
import { planInFolder } from "../../templates/runtime/engine/plan-folder.ts";
import { brokenClientRules } from "../../test/support/client-rules.ts";
import { connect } from "../../test/support/connect.ts";
import { callKnownIds, environmentOf, sampledCalls } from "../../test/support/sampled-calls.ts";

export type Trial = GenerateOptions & { out: string; optional?: boolean };

export interface Outcome {
  operations: number;
  callable: number;
  tokens?: number;
  /** None when the document passes. */
  faults: string[];
}

// A made-up id or page position is rightly unknown to a mock.
const RIGHT_REFUSAL = /^HTTP 404|^HTTP 400: The page position/m;

/** Counted apart from the generator, so that an operation that it drops counts against it. */
async function operationsIn(file: string): Promise<number> {
  const text = decodeText(await readFile(file));
  const { paths } = file.endsWith(".json") ? JSON.parse(text) : (load(text, { json: true }) as { paths?: object });
  // The server signs in by itself, so a sign-in address rightly has no action.
  const signIns = text.match(/(?<=(token|refresh|authorization)Url"?: {0,2}["']?)[^\s"']+/g) ?? [];
  const items = Object.entries(paths ?? {}).filter(
    ([path]) => !path.startsWith("x-") && !signIns.some((url) => url.endsWith(path)),
  );
  const keys = items.flatMap(([, item]) => Object.keys(item ?? {}));
  return keys.filter((key) => /^(get|put|post|delete|options|head|patch|trace)$/.test(key)).length;
}

async function tryServer(plan: PlanSource, budget: number, optional: boolean, outcome: Outcome): Promise<void> {
  const { client, call } = await connect(plan, environmentOf(plan.index, { MODE: "mock" }));
  const [{ tools }, instructions = ""] = [await client.listTools(), client.getInstructions()];
  outcome.faults.push(...brokenClientRules(tools, instructions));
  outcome.tokens = countTokens(JSON.stringify(tools.map(asRead))) + countTokens(instructions);
  if (outcome.tokens > budget) outcome.faults.push(`${outcome.tokens} tokens are over the budget of ${budget}`);
  const called = new Set<string>();
  for (const { key, tool, args } of sampledCalls(plan, optional)) {
    const { isError, text } = await callKnownIds(call, tool, args);
    if (isError && !RIGHT_REFUSAL.test(text)) outcome.faults.push(`${key}: ${text.split("\n")[1]}`);
    else outcome.callable = called.add(key).size;
  }
  await client.close();
}

async function tryDocument({ optional = false, ...options }: Trial, outcome: Outcome): Promise<void> {
  outcome.operations = (await generate(options)).operations;
  const project = await loadProject(options);
  for (const layout of ["split", "flat"] as const) {
    const { index } = planServer({ ...project, options: { ...project.options, layout, budget: undefined } }).plan;
    const faults = brokenClientRules(toolDefinitions(index), index.instructions);
    outcome.faults.push(...faults.map((fault) => `${layout} layout: ${fault}`));
  }
  const plan = planInFolder(pathToFileURL(join(options.out, "plan/")));
  await tryServer(plan, options.budget ?? DEFAULT_BUDGET, optional, outcome);
}

process.on("message", async (trial: Trial) => {
  const outcome: Outcome = { operations: 0, callable: 0, faults: [] };
  await tryDocument(trial, outcome).catch((error: Error) =>
    outcome.faults.push(error instanceof Problem ? `refused: ${error.message}` : `crashed: ${error.stack}`),
  );
  const counted = await operationsIn(trial.spec).catch(() => 0);
  if (counted > outcome.operations) outcome.faults.push(`${counted - outcome.operations} operations have no action`);
  outcome.operations = Math.max(counted, outcome.operations);
  await rm(trial.out, { recursive: true, force: true });
  process.send?.(outcome);
});
