import { mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { problem } from "../../base/problem.ts";
import { WORK } from "../../lock/folder.ts";

const PATIENCE_MS = 15_000;

/** This process's claim on a folder, and the place for its scratch files. */
export const claimOf = (out: string): string => join(out, WORK, `run-${process.pid}`);

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Claims first and looks second, so that of two runs at least one sees the other. A killed run's claim is cleared. */
function claim(out: string): string | undefined {
  rmSync(claimOf(out), { recursive: true, force: true });
  mkdirSync(claimOf(out), { recursive: true });
  for (const name of readdirSync(join(out, WORK))) {
    const pid = Number(/^run-(\d+)$/.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    if (isRunning(pid)) return join(out, WORK, name);
    rmSync(join(out, WORK, name), { recursive: true, force: true });
  }
  return undefined;
}

function release(out: string): void {
  try {
    rmSync(claimOf(out), { recursive: true, force: true });
    rmdirSync(join(out, WORK));
  } catch {
    // Another run is using the work folder, or the next one will tidy it.
  }
}

/** Runs `work` while no other process writes to `out`. It is synchronous, which keeps this process's own runs apart. */
export async function exclusively<T>(out: string, work: () => T): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20 + Math.random() * 80)) {
    try {
      const rival = claim(out);
      if (!rival) return work();
      if (Date.now() > deadline)
        throw problem("busy", "Another run is writing here. If there is none, delete this folder.", rival);
    } catch (error) {
      if (!codeOf(error)) throw error;
      // A rival that leaves may take the work folder from under a claim that is being made.
      const { syscall, path, message } = error as NodeJS.ErrnoException;
      const raced = codeOf(error) === "ENOENT" && syscall === "mkdir" && path === claimOf(out);
      if (!raced || Date.now() > deadline) throw problem("cannot-write", `cannot be written: ${message}`, out);
    } finally {
      release(out);
    }
  }
}
