import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../../scripts/scratch.ts";
import { inProject } from "../page.ts";
import type { Document } from "./documents.ts";
import { inPeers, install, run } from "./workshop.ts";

export const CLI = inProject("dist/cli.js");
export const [OURS, GENERATOR] = ["mcp-gen", "openapi-mcp-generator"];
/** A large API gets the code layout by default, where each call is a program. This one's calls are plain. */
export const OURS_DOMAIN = "mcp-gen, domain layout";

const COMMANDS = {
  [OURS]: ({ spec, name }: Document, out: string) => [CLI, "from", spec, "--name", name, "--out", out],
  [OURS_DOMAIN]: (document: Document, out: string) => [...COMMANDS[OURS](document, out), "--layout", "domain"],
  // It writes a base URL into the server. This one is on loopback, and a variable replaces it at start.
  [GENERATOR]: ({ spec }: Document, out: string) => [
    inPeers("openapi-mcp-generator/bin/openapi-mcp-generator.js"),
    ...["-i", spec, "-o", out, "-b", "http://127.0.0.1:1", "--force"],
  ],
};

export const folderOf = (tool: string, { name }: Document): string =>
  join(scratch, `${tool}-${name}`.replace(/\W+/g, "-"));

/** Generates a server into an empty folder, and gives the milliseconds. */
export function generate(tool: string, document: Document): number {
  const out = folderOf(tool, document);
  rmSync(out, { recursive: true, force: true });
  return run(process.execPath, COMMANDS[tool](document, out), scratch);
}

/** Gives a generated server the packages that it asks for, outside any timing. */
export function supply(tool: string, document: Document): string {
  const out = folderOf(tool, document);
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(out, "package.json"), "utf8"));
  const modules = install(`for-${tool}`, { ...dependencies, ...devDependencies });
  if (!existsSync(join(out, "node_modules"))) symlinkSync(modules, join(out, "node_modules"), "junction");
  return out;
}

/** Runs a generated server's own build script, and gives the milliseconds. */
export const build = (tool: string, document: Document): number => run("npm", ["run", "build"], supply(tool, document));
