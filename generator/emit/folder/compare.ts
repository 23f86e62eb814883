import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import type { Diagnostic } from "../../base/problem.ts";
import { type Files, HOOKS, hashOf, LOCK, PENDING, WORK, withLf } from "../../lock/folder.ts";
import { ownedHashes } from "../../lock/read.ts";

/** Paths within the server's folder, in order. */
export interface FileReport {
  /** Ours, and out of date. */
  stale: string[];
  missing: string[];
  /** Ours, and no longer part of the server. */
  orphaned: string[];
  /** Not as we wrote them, so never overwritten or removed. */
  edited: string[];
}

const EDITED =
  "is not as mcp-gen wrote it, so it is left alone. Put the change into the annotation file or " +
  `${HOOKS}, then delete this file and run again.`;

/** The first part of a path that is a link or of the wrong kind. Following a link could lead out of the folder. */
function obstruction(out: string, path: string, isFile = true): string | undefined {
  if (path === ".") return undefined;
  const above = obstruction(out, posix.dirname(path), false);
  if (above) return above;
  const entry = lstatSync(join(out, path), { throwIfNoEntry: false });
  return !entry || (isFile ? entry.isFile() : entry.isDirectory()) ? undefined : path;
}

/** What a folder may hold and still look empty to its owner, as a new repository does. */
const UNSEEN = [WORK, ".git", ".DS_Store"];

const isVacant = (out: string): boolean =>
  !existsSync(out) || (statSync(out).isDirectory() && readdirSync(out).every((name) => UNSEEN.includes(name)));

/** How the folder differs from `wanted`, and what forbids writing to it. */
export function compareFolder(out: string, wanted: Files): { files: FileReport; obstacles: Diagnostic[] } {
  const owned = ownedHashes(out);
  const files: FileReport = { stale: [], missing: [], orphaned: [], edited: [] };
  if (!owned && !isVacant(out)) {
    const message = `is not an empty folder, and has no ${LOCK}. Choose another --out, or restore the lock.`;
    return { files, obstacles: [{ code: "foreign-folder", message, place: out }] };
  }
  const edited = new Set<string>();
  for (const path of [...new Set([...wanted.keys(), ...(owned?.keys() ?? [])])].sort()) {
    const text = wanted.get(path);
    const inTheWay = obstruction(out, path);
    if (path === HOOKS && (!inTheWay || inTheWay === HOOKS) && existsSync(join(out, path))) continue;
    if (inTheWay) edited.add(inTheWay);
    else if (!existsSync(join(out, path))) {
      if (text !== undefined) files.missing.push(path);
    } else {
      const found = withLf(readFileSync(join(out, path), "utf8"));
      if (found === text) continue;
      if (path !== LOCK && !owned?.get(path)?.includes(hashOf(found))) edited.add(path);
      else files[text === undefined ? "orphaned" : "stale"].push(path);
    }
  }
  const badWork = obstruction(out, `${PENDING}/files`, false);
  if (badWork) edited.add(badWork);
  else if (existsSync(join(out, PENDING))) files.orphaned.unshift(PENDING);
  files.edited = [...edited];
  return {
    files,
    obstacles: files.edited.map((path) => ({ code: "hand-edit", message: EDITED, place: join(out, path) })),
  };
}
