import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratch } from "../../../scripts/scratch.ts";
import { inProject } from "../page.ts";
import { install } from "../peers/workshop.ts";
import type { Suite } from "./suites.ts";

/** The checkout whose generator is tried, and which receives the records. */
export const TREE = process.env.TRIAL_TREE ?? inProject("");

/** Node's arguments and the environment that start a server on stdio. */
export type Launch = (baseUrl: string) => { args: string[]; env?: Record<string, string> };

const CLOUDFLARE = {
  "@cloudflare/codemode": "0.5.6",
  "@modelcontextprotocol/sdk": "^1",
  "@cfworker/json-schema": "^4",
  zod: "^4",
};
const run = promisify(execFile);
const peer = (name: string): string => inProject(`test/bench/trial/peers/${name}.js`);

async function documentFile(suite: Suite): Promise<string> {
  const file = join(mkdtempSync(join(scratch, "side-")), "document.json");
  writeFileSync(file, JSON.stringify(await suite.document(TREE)));
  return file;
}

/** Each makes a side's server as it stands now. */
export const SIDES: Record<string, (suite: Suite) => Promise<Launch>> = {
  async ours(suite) {
    const folder = mkdtempSync(join(scratch, "side-"));
    const out = join(folder, suite.name);
    const source = suite.annotations
      ? [join(TREE, suite.annotations)]
      : [await documentFile(suite), "--name", suite.name];
    await run(process.execPath, ["scripts/build.js"], { cwd: TREE });
    await run(process.execPath, [join(TREE, "dist/cli.js"), "from", ...source, "--out", out], { cwd: folder });
    const server = join(out, "dist/server.js");
    if (!existsSync(server)) {
      symlinkSync(join(TREE, "node_modules"), join(out, "node_modules"), "junction");
      await run("npm", ["run", "build"], { cwd: out });
    }
    return (baseUrl) => {
      const settings = Object.entries({
        BASE_URL: baseUrl,
        STATE_DIR: join(folder, "state"),
        ...suite.settings(baseUrl),
      });
      return {
        args: [server],
        env: Object.fromEntries(settings.map(([key, value]) => [`${suite.name.toUpperCase()}_${key}`, value])),
      };
    };
  },
  async lean(suite) {
    const file = await documentFile(suite);
    return (baseUrl) => ({ args: [peer("lean"), file, baseUrl] });
  },
  async cloudflare(suite) {
    const [file, modules] = [await documentFile(suite), install("cloudflare", CLOUDFLARE)];
    return (baseUrl) => ({ args: [peer("cloudflare"), file, baseUrl, modules] });
  },
};
