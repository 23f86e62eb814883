import type { Plan } from "../../templates/model/plan/plan.ts";
import { byText } from "../../templates/model/words.ts";
import type { Options } from "../base/options.ts";
import type { Diagnostic } from "../base/problem.ts";
import { type Files, HOOKS, hashOf, LOCK } from "../lock/folder.ts";
import { LOCK_VERSION, type Lock, type LockedOptions } from "../lock/format.ts";
import { lockedPlan } from "../lock/locked-plan.ts";
import { surfaceOf } from "../lock/surface.ts";
import { measureCosts, unmeasured } from "../measure/costs.ts";
import { type Figures, figuresOf } from "../measure/figures.ts";
import { costsToLock, guardCosts } from "../measure/guard.ts";
import { mockResults } from "../measure/replies.ts";
import { type Change, change } from "./changes/change.ts";
import { changesBetween } from "./changes/changes.ts";
import { narrowedOperations } from "./changes/narrowed.ts";
import { renderFiles } from "./render/files.ts";
import { serialise } from "./render/serialise.ts";

/** A whole server in memory. */
export interface Draft {
  name: string;
  out: string;
  /** The text of the lock that it builds on. */
  basis?: string;
  recalled: LockedOptions;
  plan: Plan;
  layoutReason: string;
  figures: Figures;
  warnings: Diagnostic[];
  changes: Change[];
  files: Files;
  /** What the annotation file adds for the hooks to import. */
  packages: string[];
}

function hashesOf(files: Files): Lock["files"] {
  const owned = [...files].filter(([path]) => path !== HOOKS).sort(([a], [b]) => byText(a, b));
  return Object.fromEntries(owned.map(([path, text]) => [path, hashOf(text)]));
}

export async function draftServer(options: Options & { out?: string }): Promise<Draft> {
  const { project, out, basis, lock, provenance, plan, lineage, warnings, layoutReason } = await lockedPlan(options);
  const figures = figuresOf(plan);

  const { costs, lockedCosts, kept } = measureCosts(plan, project, lock);
  warnings.push(...unmeasured(costs, plan, project), ...narrowedOperations(plan, project, lock));
  const surface = surfaceOf(plan, costsToLock(lockedCosts, kept), figures.tokens);
  const changes = [
    ...(lock ? changesBetween(lock, surface, lineage) : []),
    ...guardCosts(lockedCosts, costs, plan, project).map(({ code, message, place }) =>
      change("blocking", code, message, place),
    ),
  ].sort((a, b) => Number(b.blocking) - Number(a.blocking));

  const files = renderFiles(plan, figures, mockResults(plan, project), project.annotations.package);
  const next: Lock = { lockVersion: LOCK_VERSION, ...provenance, ...surface, files: hashesOf(files) };
  // One line an action, a shape and a file, so that a diff shows just what changed.
  files.set(LOCK, serialise(next, 2));
  // The name is always recorded, and always shown.
  const recalled = Object.fromEntries(
    Object.entries(provenance.options).filter(([key]) => key !== "name" && options[key as keyof Options] === undefined),
  );
  const packages = Object.keys(project.annotations.package?.dependencies ?? {});
  return { name: project.name, out, basis, recalled, plan, layoutReason, figures, warnings, changes, files, packages };
}
