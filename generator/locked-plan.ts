import type { Plan } from "../templates/runtime/plan/plan.ts";
import { recallProject } from "./emit/lock/options.ts";
import { pinsOf } from "./emit/lock/pins.ts";
import type { Options } from "./options.ts";
import { planServer } from "./plan/plan.ts";
import type { Diagnostic } from "./problem.ts";
import type { Project } from "./project.ts";

/** The plan that generating would give: where there is a lock, with its names and options. It writes nothing. */
export async function lockedPlan(
  options: Options & { out?: string },
): Promise<{ plan: Plan; project: Project; warnings: Diagnostic[] }> {
  const { project, lock } = await recallProject(options);
  const { pins, successorOf } = pinsOf(lock, project);
  const { plan, warnings } = planServer(project, pins, successorOf);
  return { plan, project, warnings: [...project.warnings, ...warnings] };
}
