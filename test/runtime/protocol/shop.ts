import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build } from "esbuild";
import { SANDBOX } from "../../../generator/base/package.ts";
import { planServer } from "../../../generator/plan/plan.ts";
import { loadProject } from "../../../generator/project/project.ts";

const runtime = join(import.meta.dirname, "../../../templates/runtime");
const parameters = [{ name: "id", in: "path", required: true, schema: { type: "string" } }];
const operation = (more) => ({ responses: { 200: { description: "OK" } }, ...more });

const document = {
  openapi: "3.0.3",
  info: { title: "Shop", version: "1" },
  security: [{ ApiKey: [] }],
  components: { securitySchemes: { ApiKey: { type: "apiKey", in: "header", name: "api-key" } } },
  paths: {
    "/items": { get: operation() },
    "/items/{id}": { get: operation({ parameters }), delete: operation({ parameters }) },
    "/items/{id}/manual": { get: operation({ parameters }) },
  },
};
const actions = {
  list: { operation: "GET /items" },
  get: { operation: "GET /items/{id}" },
  delete: { operation: "DELETE /items/{id}" },
  manual: { operation: "GET /items/{id}/manual" },
};

/** Bundles a whole server into `folder`, as a generated one is. `hooks` is the source of its hooks file. */
export async function buildShop(folder, hooks = "export default {};") {
  const [spec, annotations, script] = ["shop.json", "shop.mcp.yaml", "server.mjs"].map((name) => join(folder, name));
  writeFileSync(spec, JSON.stringify(document));
  writeFileSync(annotations, JSON.stringify({ name: "shop", tools: { items: { actions } } }));
  writeFileSync(join(folder, "hooks.mjs"), hooks);
  const { plan } = planServer(await loadProject({ spec, annotations }));
  const contents = `
    import { planInMemory } from "../model/plan/plan.ts";
    import { runServer } from "./start.ts";
    const hooks = async () => (await import("./hooks.mjs")).default;
    const sandbox = new URL(${JSON.stringify(SANDBOX)});
    await runServer({ plan: planInMemory(${JSON.stringify(plan)}), hooks, sandbox });`;
  await build({
    stdin: { contents, resolveDir: runtime },
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
    external: ["./hooks.mjs"],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile: script,
  });
  return script;
}

export const MANUAL = Buffer.from("%PDF-1.7\n\x00\xff", "latin1");

/** The shop's API on loopback. An item's id can ask for trouble: `stall`, `reset`, `429` or `500`. */
export async function shopApi(onRequest = () => {}) {
  const server = createServer((request, response) => {
    onRequest(request, response);
    const [, , id, manual] = request.url.split("?")[0].split("/");
    const owner = [...(request.headers["api-key"] ?? "")].reverse().join("");
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (id === "reset") request.socket.resetAndDestroy();
    else if (id === "429" || id === "500") send(Number(id), { message: "Not now" });
    else if (manual) response.writeHead(200, { "content-type": "application/pdf" }).end(MANUAL);
    else if (id === undefined)
      send(
        200,
        Array.from({ length: 45 }, (_, n) => ({ id: n + 1, name: `item-${n + 1}`, owner })),
      );
    else if (id !== "stall") send(200, { id, owner });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

export const runProgram = (client, args) => callShop(client, args, undefined, "shop_run");

export async function callShop(client, args, options, name = "shop_manage_items") {
  const request = { name, arguments: args };
  // The older client takes a result schema before its options.
  const result = await client.callTool(request, ...("discover" in client ? [options] : [undefined, options]));
  const text = result.content.map((block) => block.text ?? "").join("\n");
  const handle = (kind) => new RegExp(`"${kind}":"(\\w+)"`).exec(text)?.[1];
  return { ...result, text, cursor: handle("cursor"), confirm: handle("confirm") };
}

/** Runs Node with nothing but `env`. `until(pattern)` waits for a match on stderr. */
export function launch(args, env = {}) {
  const child = spawn(process.execPath, args, { env });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
  const exited = once(child, "close").then(([code]) => code);
  async function until(pattern) {
    while (!pattern.test(output.stderr))
      if ((await Promise.race([once(child.stderr, "data"), exited.then(() => "exited")])) === "exited")
        throw new Error(`The server exited:\n${output.stderr}`);
    return pattern.exec(output.stderr)[0];
  }
  return { child, output, exited, until, url: () => until(/(?<=listening on )\S+/) };
}
