import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";

/** Texts by path. A path is relative to the server's folder and uses `/`. */
export type Files = Map<string, string>;

export const LOCK = "mcp-gen.lock.json";
/** Written when it is missing, and the user's from then on. */
export const HOOKS = "src/hooks.ts";
/** Exists only while a run writes, or after one was killed. */
export const WORK = ".mcp-gen";
/** A run counts from the moment when this appears. It holds `files/`, yet to be moved, and the whole new `plan/`. */
export const PENDING = `${WORK}/pending`;

/** Git may check text out with CRLF, which is no edit. */
export const withLf = (text: string): string => text.replaceAll("\r\n", "\n");

export const hashOf = (text: string): string => createHash("sha256").update(withLf(text)).digest("hex").slice(0, 16);

export const relativePath = (from: string, to: string): string => relative(from, to).replaceAll(sep, "/");

export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relativePath(folder, join(entry.parentPath, entry.name)))
    .sort();

/** The servers in `generated/` under a folder. */
export function serversUnder(folder: string): string[] {
  const generated = join(folder, "generated");
  const names = statSync(generated, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(generated).sort() : [];
  return names.map((name) => join(generated, name)).filter((server) => existsSync(join(server, LOCK)));
}
