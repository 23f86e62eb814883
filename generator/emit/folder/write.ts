import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Problem } from "../../base/problem.ts";
import { type Files, filesUnder, HOOKS, LOCK, PENDING } from "../../lock/folder.ts";
import { ownedHashes, readLock } from "../../lock/read.ts";
import { compareFolder, type FileReport } from "./compare.ts";
import { claimOf } from "./exclusive.ts";

function put(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Removes a file, and the folders that this leaves empty. */
function remove(out: string, path: string): void {
  rmSync(join(out, path), { force: true });
  const isEmpty = (folder: string): boolean => existsSync(folder) && readdirSync(folder).length === 0;
  for (let at = dirname(path); at !== "." && isEmpty(join(out, at)); at = dirname(at)) rmdirSync(join(out, at));
}

// Until package.json is there, a first run has made nothing that could pass for a server.
const LAST = ["package.json", LOCK];

/** What a run that was cut short meant to remove. */
function pendingOrphans(out: string): string[] {
  const kept = readLock(out)?.lock.files ?? {};
  return [...(ownedHashes(out)?.keys() ?? [])].filter((path) => !Object.hasOwn(kept, path));
}

/** Moves the pending files into place, the lock last. It can be cut short and run again any number of times. */
function install(out: string, orphans: string[]): void {
  const staged = join(out, PENDING, "files");
  const paths = filesUnder(staged).sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b));
  for (const path of orphans) remove(out, path);
  for (const path of paths) {
    if (path === HOOKS && existsSync(join(out, path))) continue;
    mkdirSync(dirname(join(out, path)), { recursive: true });
    renameSync(join(staged, path), join(out, path));
  }
  // Renamed before it is removed, so that no server starts on half a plan.
  const done = join(claimOf(out), "done");
  renameSync(join(out, PENDING), done);
  rmSync(done, { recursive: true });
}

function nearestFolder(file: string): string {
  const folder = dirname(file);
  return existsSync(folder) ? folder : nearestFolder(folder);
}

/**
 * Makes the folder hold `files`, touching only what differs. One rename switches from the old server to the new:
 * that of the pending folder, whose plan a server prefers for as long as it exists.
 */
export function writeFolder(out: string, files: Files): void {
  const survey = (): FileReport => {
    const found = compareFolder(out, files);
    if (found.obstacles.length > 0) throw new Problem(found.obstacles);
    return found.files;
  };
  let found = survey();
  if (found.orphaned.includes(PENDING)) {
    install(out, pendingOrphans(out));
    found = survey();
  }
  const written = new Set([...found.stale, ...found.missing]);
  const touched = [...written, ...found.orphaned];
  for (const path of touched) accessSync(nearestFolder(join(out, path)), constants.W_OK);

  const stage = join(claimOf(out), "stage");
  const replacesPlan = existsSync(join(out, LOCK)) && touched.some((path) => path.startsWith("plan/"));
  mkdirSync(join(stage, "files"), { recursive: true });
  for (const [path, text] of files) {
    if (written.has(path)) put(join(stage, "files", path), text);
    if (replacesPlan && path.startsWith("plan/")) put(join(stage, path), text);
  }
  renameSync(stage, join(out, PENDING));
  install(out, found.orphaned);
}
