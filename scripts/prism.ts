// Has Prism judge a request for every operation of some documents: `prism` on the PATH, or the one PRISM_BIN names.
// Prism runs as a proxy, so a request has passed exactly when it reaches the stand-in API behind it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { planServer } from "../generator/plan/plan.ts";
import { loadProject } from "../generator/project/project.ts";
import { planInMemory } from "../templates/model/plan/plan.ts";
import { clip } from "../templates/model/words.ts";
import { connect } from "../test/support/connect.ts";
import { environmentOf, sampledCalls } from "../test/support/sampled-calls.ts";
import { typedPath } from "./paths.ts";
import { answering, freePort } from "./scratch.ts";

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("Usage: npm run test:prism -- DOCUMENT...");
  process.exit(2);
}

let arrivals = 0;
const api = createServer((request, response) => {
  arrivals++;
  request.resume().once("end", () => response.writeHead(204).end());
}).listen(0, "127.0.0.1");
await once(api, "listening");
const upstream = `http://127.0.0.1:${(api.address() as AddressInfo).port}`;

/** The number of requests that Prism refuses. */
async function judge(file: string): Promise<number> {
  const spec = typedPath(file);
  const plan = planInMemory(planServer(await loadProject({ spec, annotations: false })).plan);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const args = ["proxy", "--errors", "--host", "127.0.0.1", "--port", `${port}`, spec, upstream];
  const prism = spawn(process.env.PRISM_BIN ?? "prism", args, { stdio: ["ignore", "ignore", "inherit"] });
  await once(prism, "spawn").catch(() => assert.fail("No prism on the PATH. Install it, or set PRISM_BIN."));
  await answering(url, prism);

  const credentials = Object.keys(plan.index.schemes).map((scheme) => [scheme, "someone:their-secret"]);
  const settings = { ...Object.fromEntries(credentials), BASE_URL: url, TOKEN_URL: `${upstream}/token` };
  const { call } = await connect(plan, environmentOf(plan.index, settings));
  let refusals = 0;
  for (const optional of [false, true]) {
    const calls = [...sampledCalls(plan, optional)];
    let accepted = 0;
    for (const { key, tool, args } of calls) {
      const before = arrivals;
      const { text } = await call(tool, args);
      if (arrivals > before) accepted++;
      else console.log(`  refused ${key}: ${clip(text.replace(/^.*validation:/s, ""), 400)}`);
    }
    console.log(`${file}, ${optional ? "all" : "required"} inputs: ${accepted} of ${calls.length} accepted`);
    refusals += calls.length - accepted;
  }
  prism.kill();
  return refusals;
}

let refusals = 0;
for (const file of files) refusals += await judge(file);
process.exit(refusals === 0 ? 0 : 1);
