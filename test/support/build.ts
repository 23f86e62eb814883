import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Builds dist/ before any test, for those that run the command line as a process. */
export function setup() {
  execFileSync(process.execPath, [fileURLToPath(new URL("../../scripts/build.js", import.meta.url))]);
}
