import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** A folder outside the project that lasts as long as the script. */
export const scratch: string = mkdtempSync(join(tmpdir(), "mcp-gen-"));

const children: ChildProcess[] = [];

export function endWithScript(child: ChildProcess): void {
  children.push(child);
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Waits until the server that `child` runs answers at `url`. */
export async function answering(url: string, child: ChildProcess): Promise<void> {
  endWithScript(child);
  while (!(await fetch(url).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`${child.spawnfile} ended with code ${child.exitCode}.`);
    await setTimeout(200);
  }
}

process.once("SIGINT", () => process.exit(130));
process.once("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
