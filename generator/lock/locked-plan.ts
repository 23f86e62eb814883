import type { Options } from "../base/options.ts";
import { type Planned, planServer } from "../plan/plan.ts";
import type { Lineage } from "./lineage.ts";
import { pinsOf } from "./pins.ts";
import { type Recalled, recallProject } from "./recall.ts";

/** The plan that generating would give: where there is a lock, with its names and options. It writes nothing. */
export async function lockedPlan(
  options: Options & { out?: string },
): Promise<Recalled & Planned & { lineage: Lineage }> {
  const recalled = await recallProject(options);
  const { project, lock } = recalled;
  const { pins, ...lineage } = pinsOf(lock, project);
  const planned = planServer(project, pins, lineage.successorOf);
  return { ...recalled, ...planned, lineage, warnings: [...project.warnings, ...planned.warnings] };
}
