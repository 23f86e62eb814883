// Writes a server's dist/ by the steps of its own build.js, with the runtime that was built with the package.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { BuildFailure, bundleHooks, put, saveBytecode, tryHooks, writeHooks } from "../../templates/server/build.ts";
import { BUILT_SERVER } from "../base/package.ts";
import { type Diagnostic, problem } from "../base/problem.ts";
import { filesUnder, HOOKS, withLf } from "../lock/folder.ts";
import { readTemplate } from "./render/template.ts";

/** Whether the folder's hooks file is other than the one that we write, which does nothing. */
export const hasHooks = (folder: string): boolean =>
  existsSync(join(folder, HOOKS)) &&
  withLf(readFileSync(join(folder, HOOKS), "utf8")) !== readTemplate("server/hooks.ts.hbs");

const NO_HOOKS = "exports.hooks = {};\n";

/** A folder's hooks, built in memory. */
export const hooksCode = async (folder: string): Promise<string> =>
  hasHooks(folder) ? (await bundleHooks(resolve(folder))).code : NO_HOOKS;

/** Throws what the build refuses as a `Problem`. */
export const refuseHooks =
  (folder: string) =>
  (error: unknown): never => {
    throw error instanceof BuildFailure ? problem("bad-hooks", error.message, folder) : error;
  };

function isInstalled(name: string, folder: string): boolean {
  const places = createRequire(join(folder, HOOKS)).resolve.paths(name) ?? [];
  return places.some((place) => existsSync(join(place, name)));
}

/** `packages` are those that the annotation file adds for the hooks. Gives a warning if they must be installed first. */
export async function writeDist(out: string, packages: string[]): Promise<Diagnostic[]> {
  const dist = join(out, "dist");
  for (const folder of [dist, join(dist, "bytecode")])
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw problem("cannot-write", "is a file or a link, where the build needs a folder of its own.", folder);
  const built = join(BUILT_SERVER, "dist");
  for (const path of filesUnder(built)) put(join(dist, path), readFileSync(join(built, path)));

  if (hasHooks(out)) {
    const missing = packages.filter((name) => !isInstalled(name, out));
    const message = `The hooks need ${missing.join(", ")}. Run npm install in this folder, which also builds it.`;
    if (missing.length > 0) return [{ code: "not-built", message, place: out }];
    await buildHooks(out).catch(refuseHooks(out));
  } else writeHooks(out, { code: NO_HOOKS, sources: [HOOKS] });
  saveBytecode(out);
  return [];
}

async function buildHooks(out: string): Promise<void> {
  writeHooks(out, await bundleHooks(out));
  tryHooks(out);
}
