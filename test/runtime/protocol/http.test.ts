import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { textResult } from "../../../templates/runtime/contract/result.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { serveHttp } from "../../../templates/runtime/protocol/http.ts";
import { readHttpConfig } from "../../../templates/runtime/protocol/http-config.ts";
import { keepCookies } from "../../../templates/runtime/wire/cookies.ts";
import { connect, ERAS } from "./clients.ts";

const index = { name: "shop", schemes: { ApiKey: { type: "bearer" } }, logins: [["ApiKey"]] };
const tools = [{ name: "echo", inputSchema: { type: "object" } }];
const echo = async (_, args, { canAsk }) => ({
  ...textResult(JSON.stringify({ args, canAsk })),
  trace: { rawBytes: 0 },
});
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
const MCP_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

afterEach(() => vi.useRealTimers());

async function listen(env = {}, call = echo, port = 0) {
  const engine = { name: "shop", title: "Shop", version: "1", instructions: "Be brief.", tools, call };
  const server = await serveHttp(engine, memoryStore(), readHttpConfig(index, env, { port }));
  onTestFinished(() => server.close(0));
  const send = (headers = {}, { body = PING, path = "/mcp" } = {}) =>
    new Promise((resolve, reject) =>
      request(new URL(path, server.url), { method: "POST", headers: { ...MCP_HEADERS, ...headers } }, async (reply) =>
        resolve({ status: reply.statusCode, headers: reply.headers, text: await text(reply) }),
      )
        .on("error", reject)
        .end(body),
    );
  return { ...server, send };
}

test.each(ERAS)("a client of %s lists and calls, and undeclared arguments pass through", async (era) => {
  const client = await connect(era, await listen());
  const listed = await client.listTools();
  expect([listed.tools, client.getInstructions()]).toEqual([tools, "Be brief."]);
  expect(listed.ttlMs).toBe(era === ERAS[1] ? 300_000 : undefined);
  const { _meta, ...result } = await client.callTool({ name: "echo", arguments: { extra: [1] } });
  expect(result).toEqual(textResult('{"args":{"extra":[1]},"canAsk":false}'));
  expect((await client.listResources()).resources).toEqual([]);
});

test.each([
  [{}, true],
  [{ form: {}, url: {} }, true],
  [{ url: {} }, false],
])("a client with elicitation %j can be asked: %s", async (elicitation, canAsk) => {
  const client = await connect(ERAS[1], { ...(await listen()), person: () => {}, elicitation });
  expect(JSON.parse((await client.callTool({ name: "echo" })).content[0].text)).toEqual({ args: {}, canAsk });
});

const TOKEN = { SHOP_MCP_TOKEN: "secret" };
const BEARER = { authorization: "Bearer secret" };
const PROXIED = { ...TOKEN, SHOP_ALLOWED_HOSTS: "MCP.shop.test:443", SHOP_ALLOWED_ORIGINS: "https://app.shop.test" };
const USERS = { ...TOKEN, SHOP_CREDENTIAL_HEADER: "X-Key" };

test.each([
  [{}, { origin: "http://localhost:5173" }, 200],
  [{}, { host: "other.test" }, 403],
  [{}, { origin: "https://other.test" }, 403],
  [{}, { origin: "null" }, 403],
  [PROXIED, { ...BEARER, host: "mcp.shop.test", origin: "https://app.shop.test" }, 200],
  [PROXIED, { ...BEARER, host: "app.shop.test" }, 403],
  [TOKEN, {}, 401],
  [TOKEN, { authorization: "Bearer secre" }, 401],
  [TOKEN, { authorization: "bearer secret" }, 200],
  [USERS, { ...BEARER, "x-key": "mine" }, 200],
  [USERS, BEARER, 400],
  [USERS, { ...BEARER, "x-key": ["mine", "yours"] }, 400],
  [USERS, { ...BEARER, "x-key": "Bearer secret" }, 400],
  [{ SHOP_MAX_REQUEST_BYTES: "10" }, {}, 413],
  [{ SHOP_MAX_REQUEST_BYTES: "10" }, { "transfer-encoding": "chunked" }, 413],
])("with %j, a request with %j gets %i", async (env, headers, status) => {
  expect((await (await listen(env)).send(headers)).status).toBe(status);
});

test("health needs no token, and a wrong path or a broken body is named", async () => {
  const { send } = await listen(TOKEN);
  expect((await send({ host: "pod.test" }, { path: "/health" })).text).toBe('{"status":"ok"}');
  expect(await send(BEARER, { path: "/" })).toMatchObject({ status: 404, text: expect.stringContaining("/mcp") });
  expect(await send(BEARER, { body: "{" })).toMatchObject({ status: 400, text: expect.stringContaining("Parse") });
});

test("the rate limit counts each caller apart, and lifts after a minute", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { send } = await listen({ ...USERS, SHOP_RATE_LIMIT: "2" });
  const from = (key) => send({ ...BEARER, "x-key": key });
  const replies = [await from("ada"), await from("ada"), await from("ada"), await from("bob")];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 429, 200]);
  expect(replies[2].headers["retry-after"]).toBe("60");
  vi.advanceTimersByTime(60_000);
  expect((await from("ada")).status).toBe(200);
});

test.each(ERAS)("a call of %s that outlasts the shutdown's grace is cancelled", async (era) => {
  const call = vi.fn(() => new Promise(() => {}));
  const server = await listen({}, call);
  const client = await connect(era, server);
  onTestFinished(() => client.close());
  client.callTool({ name: "echo" }).catch(() => {});
  const [, , { signal }] = await vi.waitUntil(() => call.mock.calls[0], 20_000);
  await server.close(0);
  await vi.waitFor(() => expect(signal.aborted).toBe(true), 20_000);
});

test("a port in use is a refusal", async () => {
  const { port } = new URL((await listen()).url);
  await expect(listen({}, echo, Number(port))).rejects.toThrow(
    `Cannot listen on 127.0.0.1:${port}: the port is in use.`,
  );
});

test.each([
  [{}, { host: "0.0.0.0" }, "SHOP_MCP_TOKEN must be set to serve on 0.0.0.0, which is not loopback."],
  [{ SHOP_HOST: "::" }, {}, "SHOP_MCP_TOKEN must be set to serve on ::,"],
  [{}, { host: "127.shop.test" }, "SHOP_MCP_TOKEN must be set"],
  [{ SHOP_ALLOWED_HOSTS: "mcp.shop.test" }, {}, "SHOP_MCP_TOKEN must be set to serve on mcp.shop.test,"],
  [{ ...TOKEN, SHOP_ALLOWED_ORIGINS: "*" }, {}, "SHOP_ALLOWED_ORIGINS must list whole host names"],
  [{ ...TOKEN, SHOP_API_KEY: "secret" }, {}, "SHOP_MCP_TOKEN must differ from SHOP_API_KEY"],
  [{ SHOP_CREDENTIAL_HEADER: "Authorization" }, {}, "SHOP_CREDENTIAL_HEADER cannot be Authorization"],
  [{ SHOP_CREDENTIAL_HEADER: "x key" }, {}, "SHOP_CREDENTIAL_HEADER must be a header's name"],
  [{ SHOP_RATE_LIMIT: "fast" }, {}, "SHOP_RATE_LIMIT must be a whole number from 0 up."],
  [{}, { port: 70_000 }, "--http takes a port from 0 to 65535."],
])("the settings %j and %j are refused", (env, address, message) => {
  expect(() => readHttpConfig(index, env, { port: 0, ...address })).toThrow(message);
});

test.each(["localhost", "127.0.0.2", "::1", "[::1]"])("%s needs no token", (host) => {
  expect(readHttpConfig(index, {}, { port: 0, host }).rateLimit).toBe(600_000);
});

test("clients that nothing tells apart get none of each other's cookies", async () => {
  const cookiesOf = keepCookies();
  const request = { url: "http://127.0.0.1/me", headers: {} };
  const sent = [];
  const server = await listen({}, async (tool, args, caller) => {
    sent.push(cookiesOf(caller).addTo(request).headers.cookie);
    await cookiesOf(caller).keep(request.url, { status: 200, cookies: [`session=${args.name}`] });
    sent.push(cookiesOf(caller).addTo(request).headers.cookie);
    return echo(tool, args, caller);
  });
  for (const name of ["ana", "bo"])
    await (await connect(ERAS[0], server)).callTool({ name: "echo", arguments: { name } });
  expect(sent).toEqual([undefined, "session=ana", undefined, "session=bo"]);
});
