import type { ChildProcess } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder outside the project that lasts as long as the script. */
export const scratch: string = mkdtempSync(join(tmpdir(), "mcp-gen-"));

const children: ChildProcess[] = [];

export function endWithScript(child: ChildProcess): void {
  children.push(child);
}

process.once("SIGINT", () => process.exit(130));
process.once("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
