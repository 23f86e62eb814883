// Applies overlays as the Overlay Specification's compliant sets lay them out, and compares the results.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { openDocuments } from "../generator/openapi/open.ts";
import { typedPath } from "./paths.ts";

const [given] = process.argv.slice(2);
if (!given) {
  console.error("Usage: npm run cases:overlays -- DIR (with a folder for each set: openapi, overlay and output.yaml)");
  process.exit(2);
}

const rootOf = async (file: string, overlays: string[] = []) =>
  (await openDocuments([file], { overlays })).documents[0]?.root.node;

const sets = readdirSync(typedPath(given), { withFileTypes: true }).filter((entry) => entry.isDirectory());
let passed = 0;
for (const { parentPath, name } of sets) {
  const file = (stem: string): string => join(parentPath, name, `${stem}.yaml`);
  const isRight = isDeepStrictEqual(await rootOf(file("openapi"), [file("overlay")]), await rootOf(file("output")));
  console.log(`${isRight ? "pass" : "FAIL"}  ${name}`);
  passed += Number(isRight);
}
console.log(`${passed} of ${sets.length} sets pass.`);
process.exitCode = passed > 0 && passed === sets.length ? 0 : 1;
