// Generates a server from a real kube-apiserver's protected documents, with no annotation file, and works with it.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Generation } from "../generator/generate.ts";
import { callerOf, handleIn } from "../test/support/connect.ts";
import { startCluster } from "./kubernetes/instance.ts";
import { root } from "./paths.ts";
import { scratch } from "./scratch.ts";

const { origin, token, authority, ask } = await startCluster();
// biome-ignore lint/suspicious/noExplicitAny: the assertions say what is expected.
const stored = async (path: string): Promise<any> => (await ask(path)).json();

execSync("npm run --silent build", { cwd: root });
const documents = ["api/v1", "apis/apps/v1"].map((group) => `${origin}/openapi/v3/${group}`);

async function generate(folder: string, ...more: string[]) {
  const out = join(scratch, folder);
  const flags = ["--header", `Authorization: Bearer ${token}`, "--name", "kube", "--out", out, "--json", ...more];
  const report = execFileSync(process.execPath, [join(root, "dist/cli.js"), "from", ...documents, ...flags], {
    cwd: scratch,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: authority },
    encoding: "utf8",
  });
  const client = new Client({ name: "kubernetes-test", version: "1" });
  const env = { KUBE_BASE_URL: origin, KUBE_BEARER_TOKEN: token, KUBE_CA_CERT: authority };
  const args = [join(out, "dist/server.js")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  async function call(tool: string, input: object): Promise<{ text: string }> {
    const result = await callerOf(client)(tool, input);
    assert.ok(!result.isError, result.text);
    return result;
  }
  return { client, call, actions: (JSON.parse(report) as Generation).actions };
}

const server = await generate("default");
const run = (input: object): Promise<{ text: string }> => server.call("kube_run", input);
const api = (route: string, inputs: object = {}): Promise<{ text: string }> =>
  run({ code: `return api(${JSON.stringify(route)}, ${JSON.stringify(inputs)})` });

const [CORE, APPS] = ["/api/v1/namespaces/default", "/apis/apps/v1/namespaces/default"];
const WEB = `${APPS}/deployments/web`;
const labels = { app: "web" };
const containers = [
  { name: "site", image: "site:1", args: ["--port", "8080"] },
  { name: "sidecar", image: "logs:1" },
];
const images = async (): Promise<string[]> =>
  (await stored(WEB)).spec.template.spec.containers.map(({ image }: { image: string }) => image);

const template = { metadata: { labels }, spec: { containers } };
await api(`POST ${APPS}/deployments`, {
  metadata: { name: "web" },
  spec: { selector: { matchLabels: labels }, template },
});
assert.deepEqual(await images(), ["site:1", "logs:1"]);
const ports = [{ port: 80, targetPort: 8080 }];
await api(`POST ${CORE}/services`, { metadata: { name: "web" }, spec: { selector: labels, ports } });
assert.equal((await stored(`${CORE}/services/web`)).spec.ports[0].targetPort, 8080);
console.log("ok creates a deployment with two containers, and a service with a numeric target port");

const body = { spec: { template: { spec: { containers: [{ name: "site", image: "site:2" }] } } } };
const lossy = await api(`PATCH ${WEB}`, { body, "Content-Type": "application/merge-patch+json" });
assert.match(lossy.text, /^Not sent.*erases.*containers/s);
assert.deepEqual(await images(), ["site:1", "logs:1"]);
await api(`PATCH ${WEB}`, { body });
assert.deepEqual(await images(), ["site:2", "logs:1"]);
console.log("ok changes one image and keeps the other container, and asks first under a type that would not");

await api(`PATCH ${WEB}`, { body: [{ op: "replace", path: "/spec/replicas", value: 3 }] });
assert.equal((await stored(WEB)).spec.replicas, 3);
console.log("ok applies a JSON Patch");

for (let number = 1; number <= 35; number++)
  await api(`POST ${CORE}/configmaps`, { metadata: { name: `bed-${number}` }, data: { crop: "kale" } });
assert.equal((await run({ code: `(await api("GET ${CORE}/configmaps")).length` })).text, "35");
// A program gets every page at once, so the pages themselves are turned with plain calls.
const plain = await generate("domain", "--layout", "domain");
const LIST = "GET /api/v1/namespaces/{namespace}/configmaps";
const { tool, action } = plain.actions.find(({ operations }) => operations.includes(LIST)) ?? assert.fail(LIST);
const pages: string[][] = [];
for (let params: object | undefined = { namespace: "default", limit: 10 }; params; ) {
  const page = await plain.call(tool, { action, params });
  pages.push(page.text.match(/bed-\d+/g) ?? []);
  const cursor = handleIn(page, "cursor");
  params = cursor && { cursor };
}
assert.deepEqual([pages.map((page) => page.length), new Set(pages.flat()).size], [[10, 10, 10, 5], 35]);
console.log("ok pages 35 config maps");

const watch = await api(`GET ${CORE}/configmaps`, { watch: true, fieldSelector: "metadata.name=bed-7" });
assert.match(watch.text, /ADDED.*bed-7/s);
assert.match(watch.text, /still open/);
console.log("ok reads a watch");

const confirm = handleIn(await api(`DELETE ${WEB}`), "confirm");
assert.equal((await ask(WEB)).status, 200);
await run({ confirm });
assert.equal((await ask(WEB)).status, 404);
console.log("ok deletes the deployment, and only once that is confirmed");
await Promise.all([server.client.close(), plain.client.close()]);
process.exit();
