// Runs a JSON file of request cases through the whole product, by the test that runs our own.

import { existsSync } from "node:fs";
import { startVitest } from "vitest/node";
import { root, typedPath } from "./paths.ts";

const [file] = process.argv.slice(2);
const cases = file && typedPath(file);
if (!cases || !existsSync(cases)) {
  console.error("Usage: npm run cases -- FILE");
  process.exit(2);
}
const options = { root, watch: false, reporters: ["verbose"], env: { REQUEST_CASES: cases } };
await startVitest("test", ["test/runtime/wire/cases.test.ts"], options);
