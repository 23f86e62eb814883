import { type PlanSource, planInMemory } from "../../templates/model/plan/plan.ts";
import { loadServer } from "../../templates/runtime/index.ts";
import { SANDBOX } from "../base/package.ts";
import { lockedPlan } from "../lock/locked-plan.ts";
import { warningLines } from "./diagnostics.ts";
import { type Given, namesFolder } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { hooksOfFolder, planOfFolder, refuseOtherHooks } from "./server-folder.ts";
import { printAside } from "./terminal.ts";

/** Resolves once the server is up. From then on it owns stdout and the end of the process. */
export async function run(given: Given): Promise<number> {
  const { plan, folder } = namesFolder(given)
    ? { plan: planOfFolder(given.spec), folder: given.spec }
    : await planOfDocument(given);
  const http = given.http === undefined ? undefined : { port: given.http, host: given.host };
  const { startServer } = await loadServer();
  await startServer({ plan, hooks: await hooksOfFolder(folder), sandbox: SANDBOX, env: process.env, http });
  return 0;
}

async function planOfDocument(given: Given): Promise<{ plan: PlanSource; folder: string }> {
  const { plan, project, lock, out, warnings } = await withProgress("Planning", () => lockedPlan(given));
  if (!lock && given.out === undefined) refuseOtherHooks(project.specs);
  printAside(warningLines(warnings));
  return { plan: planInMemory(plan), folder: out };
}
