import type { PlanSource } from "../../templates/model/plan/plan.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import { startServer } from "../../templates/runtime/start.ts";
import { SANDBOX } from "../base/package.ts";
import { lockedPlan } from "../lock/locked-plan.ts";
import { warningLines } from "./diagnostics.ts";
import type { Given } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { namesFolder, planWithoutBuild } from "./server-folder.ts";
import { printAside } from "./terminal.ts";

/** Resolves once the server is up. From then on it owns stdout and the end of the process. */
export async function run(given: Given): Promise<number> {
  const plan = namesFolder(given) ? planWithoutBuild(given.spec) : await planOfDocument(given);
  const http = given.http === undefined ? undefined : { port: given.http, host: given.host };
  await startServer({ plan, sandbox: SANDBOX, env: process.env, http });
  return 0;
}

async function planOfDocument(given: Given): Promise<PlanSource> {
  const { plan, warnings } = await withProgress("Planning", () => lockedPlan(given));
  printAside(warningLines(warnings));
  return planInMemory(plan);
}
