// What `serve` and `call` take from a generated folder: its plan, and its hooks.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import type { PlanSource } from "../../templates/model/plan/plan.ts";
import type { Hooks } from "../../templates/runtime/index.ts";
import { planInFolder } from "../../templates/runtime/index.ts";
import { bundleHooks } from "../../templates/server/build.ts";
import { problem } from "../base/problem.ts";
import { hasHooks, refuseHooks } from "../emit/dist.ts";
import { LOCK, serversUnder } from "../lock/folder.ts";
import { isMadeFrom } from "../lock/recall.ts";
import { shellWord, shortPath } from "./shell.ts";

export function planOfFolder(folder: string): PlanSource {
  if (!existsSync(join(folder, LOCK))) throw problem("no-server", "This folder holds no generated server.", folder);
  return planInFolder(pathToFileURL(join(folder, "plan/")));
}

/** A loader of the folder's hooks, built in memory from their source, so that they cannot be out of date. */
export async function hooksOfFolder(folder: string): Promise<(() => Promise<Hooks>) | undefined> {
  if (!existsSync(join(folder, LOCK)) || !hasHooks(folder)) return undefined;
  const { code } = await bundleHooks(resolve(folder)).catch(refuseHooks(folder));
  const filename = resolve(folder, "dist/hooks.cjs");
  return async () => {
    const module: { exports: { hooks?: Hooks } } = { exports: {} };
    const load = compileFunction(code, ["module", "exports", "require", "__filename", "__dirname"], { filename });
    load(module, module.exports, createRequire(filename), filename, dirname(filename));
    return module.exports.hooks as Hooks;
  };
}

/**
 * Refuses to go on without the hooks of a server that was made from this document under another name or from another
 * working folder, as when a client starts `serve`. Code that was only found nearby is not run.
 */
export function refuseOtherHooks(specs: string[]): void {
  const [spec = ""] = specs;
  const nearby = [resolve("."), ...(isAbsolute(spec) ? [dirname(spec), dirname(dirname(spec))] : [])];
  const server = nearby.flatMap(serversUnder).find((folder) => hasHooks(folder) && isMadeFrom(folder, specs));
  if (!server) return;
  const message = `This document's server has hooks. To run with them, add --out ${shellWord(shortPath(server))}`;
  throw problem("hooks-elsewhere", message);
}
