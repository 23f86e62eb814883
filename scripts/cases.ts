import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { startVitest } from "vitest/node";

// Runs a JSON file of request cases through the whole product, by the test that runs our own.

const [file] = process.argv.slice(2);
const cases = file && resolve(process.env.INIT_CWD ?? ".", file);
if (!cases || !existsSync(cases)) {
  console.error("Usage: npm run cases -- FILE");
  process.exit(2);
}
const root = fileURLToPath(new URL("..", import.meta.url));
const options = { root, watch: false, reporters: ["verbose"], env: { REQUEST_CASES: cases } };
await startVitest("test", ["test/runtime/wire/cases.test.ts"], options);
