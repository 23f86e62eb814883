import { planInMemory } from "../../templates/runtime/plan/source.ts";
import { startServer } from "../../templates/runtime/start.ts";
import { lockedPlan } from "../locked-plan.ts";
import { warningLines } from "./diagnostics.ts";
import type { Given } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { printAside } from "./terminal.ts";

/** Resolves once the server is up. From then on it owns stdout and the end of the process. */
export async function run(given: Given): Promise<number> {
  const { plan, warnings } = await withProgress("Planning", () => lockedPlan(given));
  printAside(warningLines(warnings));
  const http = given.http === undefined ? undefined : { port: given.http, host: given.host };
  await startServer({ plan: planInMemory(plan), env: process.env, http });
  return 0;
}
