// Generates a server from a real Gitea's own document, with no annotation file, and works with it through stdio.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Generation } from "../generator/generate.ts";
import { countTokens } from "../generator/plan/definitions/tokens.ts";
import { callerOf, handleIn } from "../test/support/connect.ts";
import { OWNER, startGitea } from "./gitea/instance.ts";
import { logInByBrowser } from "./gitea/login.ts";
import { root } from "./paths.ts";
import { scratch } from "./scratch.ts";

const { origin, token } = await startGitea();
const ask = (path: string): Promise<Response> =>
  fetch(`${origin}/api/v1${path}`, { headers: { authorization: `token ${token}` } });

const out = join(scratch, "server");
execSync("npm run --silent build", { cwd: root });
const from = [
  join(root, "dist/cli.js"),
  "from",
  `${origin}/swagger.v1.json`,
  "--out",
  out,
  "--layout",
  "domain",
  "--json",
];
const { actions }: Generation = JSON.parse(execFileSync(process.execPath, from, { cwd: scratch, encoding: "utf8" }));

const client = new Client({ name: "gitea-test", version: "1" });
const env = { GITEA_BASE_URL: `${origin}/api/v1`, GITEA_AUTHORIZATION_HEADER_TOKEN: token };
await client.connect(new StdioClientTransport({ command: process.execPath, args: [join(out, "dist/server.js")], env }));

async function run(operation: string, params: object): Promise<{ text: string }> {
  const { tool, action } = actions.find(({ operations }) => operations.includes(operation)) ?? assert.fail(operation);
  const result = await callerOf(client)(tool, { action, params });
  assert.ok(!result.isError, `${operation}: ${result.text}`);
  return result;
}

const REPO = "/repos/{owner}/{repo}";
const repo = { owner: OWNER, repo: "garden" };
const home = `/repos/${OWNER}/garden`;
const PLANTS = ["basil", "chard", "dill", "fennel", "kale", "leek", "mint", "okra", "sage"];

await run("POST /user/repos", { name: repo.repo, description: "Plans for the garden", auto_init: true });
for (let number = 1; number <= 25; number++) {
  const body = `The soil in bed ${number} is dry by noon. Water it early, and add mulch.`;
  await run(`POST ${REPO}/issues`, { ...repo, title: `Water bed ${number}`, body });
}
const titles: string[] = [];
for (let params: object | undefined = repo; params; ) {
  const page = await run(`GET ${REPO}/issues`, params);
  titles.push(...(page.text.match(/Water bed \d+/g) ?? []));
  const cursor = handleIn(page, "cursor");
  params = cursor && { cursor };
}
assert.deepEqual([titles.length, new Set(titles).size], [25, 25]);
console.log("ok creates a repository and 25 issues, and pages through them");

// These have no ids, and Gitea caps a page at 50.
const code = `for (let n = 0; n < 60; n++) await api("POST ${home}/actions/variables/BED_" + n, { value: "dry" });
  const all = await api("GET ${home}/actions/variables");
  return all.length + " of which differ " + new Set(all.map((each) => each.name)).size;`;
assert.match((await callerOf(client)("gitea_run", { code })).text, /^60 of which differ 60$/m);
console.log("ok reads each of 60 variables once, in a program");

await run(`PATCH ${REPO}/issues/{index}`, { ...repo, index: 7, title: "Drain bed 7" });
const edited = await (await ask(`${home}/issues/7`)).json();
assert.deepEqual([edited.title, edited.state], ["Drain bed 7", "open"]);
assert.match(edited.body, /^The soil in bed 7/);
console.log("ok edits an issue's title and nothing else");

const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const attachment = { name: "soil.zip", base64: bytes.toString("base64") };
await run(`POST ${REPO}/issues/{index}/assets`, { ...repo, index: 7, attachment });
const [asset] = await (await ask(`${home}/issues/7/assets`)).json();
assert.equal(asset.name, attachment.name);
assert.deepEqual(Buffer.from(await (await fetch(asset.browser_download_url)).arrayBuffer()), bytes);
console.log("ok uploads an attachment, byte for byte");

for (const plant of PLANTS) {
  const content = Buffer.from(`Sow ${plant} at 18 °C.\n`).toString("base64");
  const file = { filepath: `herbs and greens/${plant}.txt`, content, message: `Add notes on ${plant}` };
  await run(`POST ${REPO}/contents/{filepath}`, { ...repo, ...file });
  await run("POST /user/repos", { name: plant, description: `All about growing ${plant}` });
}
const file = await run(`GET ${REPO}/raw/{filepath}`, { ...repo, filepath: "herbs and greens/dill.txt" });
assert.match(file.text, /Sow dill at 18 °C\./);
console.log("ok writes files and reads one back");

// Each list holds ten items, and its summary must still have what the next call takes.
const LISTS = [
  { operation: `GET ${REPO}/issues`, params: repo, needed: (item) => [item.number, item.title] },
  { operation: "GET /user/repos", params: {}, needed: (item) => [item.owner.login, item.name] },
  { operation: `GET ${REPO}/commits`, params: repo, needed: (item) => [item.sha, item.commit.message.trim()] },
];
const ratios: number[] = [];
for (const { operation, params, needed } of LISTS) {
  const { text } = await run(operation, params);
  const items = await (await ask(`${operation.replace("GET ", "").replace(REPO, home)}?page=1&limit=10`)).json();
  assert.equal(items.length, 10);
  for (const value of items.flatMap(needed)) assert.ok(text.includes(value), `${value} is not in:\n${text}`);
  const [summary, json] = [countTokens(text), countTokens(JSON.stringify(items))];
  ratios.push(json / summary);
  console.log(`${text}\n=> ${operation}: ${summary} tokens against ${json} of JSON, ${(json / summary).toFixed(1)}x\n`);
}
assert.ok(Math.min(...ratios) >= 10, "A summary is not 10 times smaller than its JSON.");

const confirm = handleIn(await run(`DELETE ${REPO}`, repo), "confirm");
assert.equal((await ask(home)).status, 200);
await run(`DELETE ${REPO}`, { ...repo, confirm });
assert.equal((await ask(home)).status, 404);
console.log("ok deletes the repository, and only once that is confirmed");
await client.close();
await logInByBrowser(origin, token);
process.exit();
