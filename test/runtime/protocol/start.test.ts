import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, ERAS } from "./clients.ts";
import { buildShop, callShop, launch, MANUAL, shopApi } from "./shop.ts";

const NOISY_HOOKS = `
  console.log("loading");
  setInterval(() => {}, 1000);
  export default { request() { console.log("logged"); process.stdout.write("written\\n"); } };`;

const folder = mkdtempSync(join(tmpdir(), "mcp-gen-"));
const arrived = [];
const script = await buildShop(folder, NOISY_HOOKS);
const api = await shopApi(({ method, url, headers }, response) => arrived.push({ method, url, headers, response }));
const live = { SHOP_BASE_URL: api.url, SHOP_API_KEY: "servers-own-key" };
afterAll(() => {
  api.close();
  rmSync(folder, { recursive: true });
});

const requestsFor = (id) => arrived.filter(({ url }) => url === `/items/${id}`);
async function open(era, target) {
  const client = await connect(era, target);
  onTestFinished(() => client.close());
  return client;
}
function start(args, env) {
  const server = launch([script, ...args], env);
  onTestFinished(() => server.child.kill("SIGKILL"));
  return server;
}
async function cancelStalledCall(client) {
  const [earlier, abort] = [requestsFor("stall").length, new AbortController()];
  const call = callShop(client, { action: "get", id: "stall" }, { signal: abort.signal });
  const { response } = await vi.waitUntil(() => requestsFor("stall")[earlier], 20_000);
  abort.abort();
  await expect(call).rejects.toThrow();
  await vi.waitUntil(() => response.destroyed, 20_000);
}

test.each(ERAS)("over stdio in %s, only the person's yes deletes, and a cancellation reaches the API", async (era) => {
  const person = vi.fn();
  const client = await open(era, { script, env: live, person });
  for (const action of ["decline", "cancel", "accept"]) {
    person.mockResolvedValueOnce({ action, ...(action === "accept" && { content: { allow: true } }) });
    const { text } = await callShop(client, { action: "delete", id: `${action}${era}` });
    expect(requestsFor(`${action}${era}`).some(({ method }) => method === "DELETE")).toBe(action === "accept");
    expect(text).not.toMatch(/k\d{6}/);
  }
  expect(person).toHaveBeenLastCalledWith(
    expect.objectContaining({ message: expect.stringContaining(`accept${era}`) }),
  );
  await cancelStalledCall(client);
});

test("piped requests are answered, stdout holds nothing else, and the process ends with stdin", async () => {
  const { child, output, exited } = start([], live);
  const params = { name: "shop_manage_items", arguments: { action: "get", id: "piped" } };
  child.stdin.end(`not json\n{}\n${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
  expect(await exited).toBe(0);
  expect(JSON.parse(output.stdout).result).toEqual({
    content: [{ type: "text", text: expect.stringMatching(/piped/) }],
  });
  expect(output.stderr).toMatch(/^loading\nshop: live mode \(.+\)\nshop: ignored a line.*\nlogged\nwritten\n$/);
});

test.each([
  [["--port", "1"], {}, 2, /^shop: Options: /],
  [[], { SHOP_CREDENTIAL_HEADER: "x-key" }, 1, /^shop: SHOP_CREDENTIAL_HEADER needs --http/],
  [["--http", "0"], { SHOP_STORE_URL: "redis://:hunter2@127.0.0.1:x" }, 1, /^shop: SHOP_STORE_URL must look like/m],
])("%j with %j exits with one line", async (args, env, code, line) => {
  const { output, exited } = start(args, env);
  expect(await exited).toBe(code);
  expect(output.stderr).toMatch(line);
  expect(output.stderr).not.toMatch(/hunter2|\n\s+at /);
});

describe("many users over HTTP", async () => {
  const env = { ...live, SHOP_MCP_TOKEN: "mcp-secret", SHOP_CREDENTIAL_HEADER: "X-Key" };
  const server = launch([script, "--http", "0"], env);
  afterAll(() => server.child.kill("SIGKILL"));
  const url = await server.url();
  const as = (era, key, more) =>
    open(era, { url, headers: { authorization: "Bearer mcp-secret", "x-key": key }, ...more });

  test.each(ERAS)("in %s, credentials, cursors, confirmations and files stay with their owner", async (era) => {
    const [ada, bob] = [await as(era, "key-of-ada"), await as(era, "key-of-bob")];
    const { cursor } = await callShop(ada, { action: "list" });
    expect(arrived.at(-1).headers["api-key"]).toBe("key-of-ada");
    expect(JSON.stringify(arrived.at(-1).headers)).not.toMatch(/mcp-secret|servers-own-key/);
    expect((await callShop(bob, { action: "list", params: { cursor } })).isError).toBe(true);
    expect((await callShop(ada, { action: "list", params: { cursor } })).text).toContain("item-11");

    const { confirm } = await callShop(ada, { action: "delete", id: era });
    for (const client of [bob, ada, ada]) await callShop(client, { action: "delete", id: era, params: { confirm } });
    const deletions = requestsFor(era).filter(({ method }) => method === "DELETE");
    expect(deletions.map(({ headers }) => headers["api-key"])).toEqual(["key-of-ada"]);

    const { uri } = (await callShop(ada, { action: "manual", id: "1" })).content.find((block) => block.uri);
    const blob = MANUAL.toString("base64");
    expect((await ada.readResource({ uri })).contents).toEqual([{ uri, mimeType: "application/pdf", blob }]);
    await expect(bob.readResource({ uri })).rejects.toThrow(/Unknown or expired download/);
  });

  test("only a client of the stateless era is asked; the older one gets a confirm handle", async () => {
    const person = () => ({ action: "accept", content: { allow: true } });
    const [old, current] = [await as(ERAS[0], "key-of-ada", { person }), await as(ERAS[1], "key-of-ada", { person })];
    expect((await callShop(old, { action: "delete", id: "asked" })).confirm).toBeDefined();
    expect((await callShop(current, { action: "delete", id: "asked" })).confirm).toBeUndefined();
    expect(requestsFor("asked").filter(({ method }) => method === "DELETE")).toHaveLength(1);
    await cancelStalledCall(current);
  });

  test("a call is logged without secret or payload, and SIGTERM lets one under way finish", async () => {
    const earlier = requestsFor("stall").length;
    const call = callShop(await as(ERAS[1], "key-of-ada"), { action: "get", id: "stall" });
    const { response } = await vi.waitUntil(() => requestsFor("stall")[earlier], 20_000);
    server.child.kill("SIGTERM");
    await vi.waitFor(() => expect(fetch(new URL("/health", url))).rejects.toThrow(), 20_000);
    response.writeHead(200, { "content-type": "application/json" }).end('{"name":"late"}');
    const { text } = await call;
    expect([text, await server.exited]).toEqual([expect.stringContaining("late"), 0]);
    expect(JSON.parse(server.output.stderr.trim().split("\n").at(-1))).toEqual({
      time: expect.any(String),
      action: "items.get",
      outcome: "ok",
      status: 200,
      ms: expect.any(Number),
      raw_bytes: 15,
      returned_bytes: text.length,
    });
    expect(server.output.stderr).not.toMatch(/mcp-secret|key-of|servers-own-key|item-1/);
  });
});
