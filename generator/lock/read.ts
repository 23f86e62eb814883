import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { problem } from "../base/problem.ts";
import { LOCK, PENDING } from "./folder.ts";
import { LOCK_VERSION, type Lock, lockFormat } from "./format.ts";

interface LockFile {
  file: string;
  text: string;
}

/** The lock of a run that was cut short, if there is one, and then the folder's own. */
function lockFiles(out: string): LockFile[] {
  return [join(out, PENDING, "files", LOCK), join(out, LOCK)].flatMap((file) => {
    try {
      return { file, text: readFileSync(file, "utf8") };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "ENOENT" || code === "ENOTDIR") return [];
      throw problem("damaged-lock", `cannot be read: ${message}`, file);
    }
  });
}

// A run consults its lock several times, and a large one takes a while to validate.
let latest: { text: string; lock: Lock } | undefined;

function parseLock({ file, text }: LockFile): Lock {
  if (latest?.text === text) return latest.lock;
  const conflict = /^(<{7}|>{7}|={7})/m.exec(text);
  if (conflict) {
    const message = "has merge-conflict markers. Take one side for the whole generated folder, then run again.";
    throw problem("conflicted-lock", message, `${file}:${text.slice(0, conflict.index).split("\n").length}`);
  }
  const damaged = (why: string): Error =>
    problem("damaged-lock", `is damaged (${why}). Restore it from version control, or choose another --out.`, file);
  let lock: Lock;
  try {
    lock = JSON.parse(text.trim());
  } catch {
    throw damaged("not JSON");
  }
  if (typeof lock?.lockVersion === "number" && lock.lockVersion > LOCK_VERSION) {
    const message = `has format ${lock.lockVersion}, and this mcp-gen reads format ${LOCK_VERSION}. Upgrade mcp-gen.`;
    throw problem("newer-lock", message, file);
  }
  // The parsed value is the one that is kept, since zod's copy would lack an input called __proto__.
  const [issue] = lockFormat.safeParse(lock).error?.issues ?? [];
  if (issue) throw damaged(`${JSON.stringify(issue.path.join("/"))}: ${issue.message}`);
  latest = { text, lock };
  return lock;
}

export const lockText = (out: string): string | undefined => lockFiles(out)[0]?.text;

export function readLock(out: string): { lock: Lock; text: string } | undefined {
  const [newest] = lockFiles(out);
  return newest && { lock: parseLock(newest), text: newest.text };
}

/** Whether two locks differ at most in where their server came from, as they do after a move or after `init`. */
export function describeSameServer(...texts: [string, string]): boolean {
  const [a, b] = texts.map((text) => {
    const { spec, annotations, options, overrode, ...server } = JSON.parse(text.trim());
    return server;
  });
  return isDeepStrictEqual(a, b);
}

/** By path, the contents that are our own work: after a killed run, its files and those before it. */
export function ownedHashes(out: string): Map<string, string[]> | undefined {
  const locks = lockFiles(out).map(parseLock);
  const owned = new Map<string, string[]>();
  for (const { files } of locks)
    for (const [path, hash] of Object.entries(files)) owned.set(path, [...(owned.get(path) ?? []), hash]);
  return locks.length > 0 ? owned : undefined;
}
