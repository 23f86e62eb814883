import type { Plan } from "../../templates/model/plan/plan.ts";
import type { Options } from "../base/options.ts";
import type { Diagnostic } from "../base/problem.ts";
import { planServer } from "../plan/plan.ts";
import type { Lineage } from "./lineage.ts";
import { pinsOf } from "./pins.ts";
import { type Recalled, recallProject } from "./recall.ts";

/** The plan that generating would give: where there is a lock, with its names and options. It writes nothing. */
export async function lockedPlan(
  options: Options & { out?: string },
): Promise<Recalled & { plan: Plan; lineage: Lineage; warnings: Diagnostic[] }> {
  const recalled = await recallProject(options);
  const { project, lock } = recalled;
  const { pins, ...lineage } = pinsOf(lock, project);
  const { plan, warnings } = planServer(project, pins, lineage.successorOf);
  return { ...recalled, plan, lineage, warnings: [...project.warnings, ...warnings] };
}
