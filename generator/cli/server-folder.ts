import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { PlanSource } from "../../templates/model/plan/plan.ts";
import { planInFolder } from "../../templates/runtime/engine/plan-folder.ts";
import { TEMPLATES } from "../base/package.ts";
import { problem } from "../base/problem.ts";
import { HOOKS, LOCK, withLf } from "../lock/folder.ts";
import { type Given, Misuse, planArguments } from "./flags.ts";
import { buildCommand } from "./shell.ts";

/** Whether SPEC names a generated server's folder, which no option can shape any more. */
export function namesFolder(given: Given): boolean {
  if (!existsSync(given.spec) || !statSync(given.spec).isDirectory()) return false;
  const [option] = planArguments(given);
  if (option) throw new Misuse(`${option} shapes a server from its document, and ${given.spec} is a folder.`);
  return true;
}

const textOf = (file: string): string => withLf(readFileSync(file, "utf8"));

const hasHooks = (folder: string): boolean =>
  existsSync(join(folder, HOOKS)) && textOf(join(folder, HOOKS)) !== textOf(join(TEMPLATES, "server", "hooks.ts.hbs"));

/** Only advice, since copying a folder also changes its files' times. */
export function buildAdvice(folder: string): string[] {
  const time = (path: string): number => statSync(join(folder, path)).mtimeMs;
  const outdated = hasHooks(folder) && time(HOOKS) > time("dist/server.js");
  return outdated ? [`${HOOKS} is newer than the build that answered. Build again: ${buildCommand(folder)}`] : [];
}

/** The folder's plan, to run on our own runtime. That is the same server only as long as it has no hooks. */
export function planWithoutBuild(folder: string): PlanSource {
  if (!existsSync(join(folder, LOCK))) throw problem("no-server", "This folder holds no generated server.", folder);
  if (hasHooks(folder))
    throw problem("not-built", `Hooks run only in dist/server.js. Build it: ${buildCommand(folder)}`, folder);
  return planInFolder(pathToFileURL(join(folder, "plan/")));
}
