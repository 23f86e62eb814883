import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { callerWith, connect, connectLive, inTurn, refusalOf } from "./connect.ts";

const OK = { body: { ok: true } };
const POST = { method: "POST" };
const soon = (status) => ({ status, headers: { "retry-after": "0" } });
const reset = (_, response) => void response.socket.destroy();
const to = (status, location) => ({ status, headers: { location } });

describe("retries", () => {
  test.each([
    ["a read after a 429", {}, soon(429)],
    ["a read after a 503", {}, soon(503)],
    ["a read after a reset", {}, reset],
    ["a POST that only reads", { ...POST, risk: "read" }, soon(502)],
    ["a write after a 429", POST, soon(429)],
  ])("%s is repeated", async (_, operation, first) => {
    const { send, requests } = await connectLive(inTurn(first, OK));
    expect([(await send(operation)).json, requests.length]).toEqual([OK.body, 2]);
  });

  test.each([
    ["a 503", POST, soon(503)],
    ["a 500", POST, { status: 500 }],
    ["a reset", { method: "DELETE" }, reset],
    ["a reset, though it is a GET", { risk: "write" }, reset],
  ])("a write that met %s is left uncertain", async (_, operation, first) => {
    const { send, requests } = await connectLive(inTurn(first, OK));
    expect(await refusalOf(send(operation))).toMatchObject({
      uncertain: true,
      message: expect.stringContaining("may have gone through"),
    });
    expect(requests).toHaveLength(1);
  });

  test("they end", async () => {
    const { send, requests } = await connectLive(() => soon(429));
    expect([(await refusalOf(send(POST))).uncertain, requests.length]).toEqual([undefined, 3]);
  });

  test.each([
    { "retry-after": "120" },
    { "retry-after": "Mon, 01 Jan 2001 00:02:00 GMT", date: "Mon, 01 Jan 2001 00:00:00 GMT" },
  ])("a long wait is reported: %j", async (headers) => {
    const { send, requests } = await connectLive(() => ({ status: 429, headers }));
    await expect(send()).rejects.toThrow("HTTP 429. Retry after 120 s.");
    expect(requests).toHaveLength(1);
  });
});

describe("a failing network", () => {
  test("a body that stalls times out, and the next call works", async () => {
    const stall = (_, response) => void response.write("[");
    const { send } = await connectLive(inTurn(stall, OK), { env: { SHOP_TIMEOUT: "0.5" } });
    await expect(send()).rejects.toThrow("The API timed out after 0.5 s (SHOP_TIMEOUT).");
    expect((await send()).status).toBe(200);
  });

  test("a cancelled write hangs up, and is uncertain only once it has left", async () => {
    const controller = new AbortController();
    const caller = callerWith({ signal: controller.signal });
    let closed = null;
    const { send, requests } = await connectLive((_, response) => {
      closed = new Promise((resolve) => response.on("close", resolve));
      controller.abort();
    });
    expect((await refusalOf(send(POST, {}, caller))).uncertain).toBe(true);
    await closed;
    const second = await refusalOf(send(POST, {}, caller));
    expect([second.message, second.uncertain, requests.length]).toEqual(["The call was cancelled.", undefined, 1]);
  });

  test("a write that never connected is certain", async () => {
    const { url } = await loopback();
    const refusal = await refusalOf(connect({ index: { baseUrl: url.replace("http", "https") } }).send(POST));
    expect([refusal.message.slice(0, 22), refusal.uncertain]).toEqual(["Cannot reach 127.0.0.1", undefined]);
  });
});

test("connections are kept alive", async () => {
  const ports = new Set();
  const { send } = await connectLive((_, response) => ports.add(response.socket.remotePort) && OK);
  for (let n = 0; n < 8; n++) await send();
  expect(ports.size).toBeLessThan(3);
});

test("a proxy is used, unless NO_PROXY names the host", async () => {
  const proxy = await loopback();
  const proxied = await connectLive(undefined, { env: { HTTP_PROXY: proxy.url } });
  const direct = await connectLive(undefined, { env: { HTTP_PROXY: proxy.url, no_proxy: "127.0.0.1" } });
  await Promise.all([proxied.send(), direct.send()]);
  expect([proxy.requests.map(({ url }) => url), direct.requests.length]).toEqual([[`${proxied.url}/things`], 1]);
});

test("HTTPS asks the proxy for a tunnel, once if it hangs up", async () => {
  const asked = [];
  const proxy = createServer().on("connect", ({ url }, socket) => asked.push(url) && socket.end());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  const { host } = new URL((await loopback()).url);
  const env = { SHOP_BASE_URL: `https://${host}`, HTTPS_PROXY: `127.0.0.1:${proxy.address().port}` };
  await expect(connect({ env }).send()).rejects.toThrow(`Cannot reach ${host} (proxy: other side closed).`);
  expect(asked).toEqual([host]);
});

describe("redirects", () => {
  const schemes = {
    key: { type: "apiKey", in: "query", name: "k" },
    site: { type: "apiKey", in: "header", name: "S" },
  };
  const signed = {
    index: { schemes, logins: [["key", "site"]], headers: { "x-fixed": "1" } },
    env: { SHOP_KEY: "key-0001", SHOP_SITE: "site-0002" },
  };
  const lines = (requests) => requests.map(({ method, url, text }) => `${method} ${url} ${text}`.trim());

  test.each([
    [301, {}, "GET /b?k=key-0001"],
    [307, POST, "POST /b?k=key-0001 1"],
    [303, POST, "GET /b?k=key-0001"],
  ])("a %i at home is followed with credentials", async (status, operation, want) => {
    const { send, requests, url } = await connectLive(inTurn(to(status, "/b?k=key-0001"), OK), signed);
    expect((await send(operation, operation.method ? { body: 1 } : {})).url).toBe(`${url}/b`);
    expect(lines(requests)[1]).toBe(want);
  });

  test.each([
    [301, undefined],
    [302, true],
  ])("a write is not taken through a %i", async (status, uncertain) => {
    const { send, requests } = await connectLive(inTurn(to(status, "/b"), OK));
    expect([(await refusalOf(send(POST))).uncertain, requests.length]).toEqual([uncertain, 1]);
  });

  test("a write whose outcome cannot be read is not repeated", async () => {
    const { send, requests } = await connectLive(inTurn(to(303, "/b"), soon(503), { status: 404 }));
    expect((await refusalOf(send(POST))).uncertain).toBe(true);
    expect(lines(requests)).toEqual(["POST /things", "GET /b", "GET /b"]);
  });

  test("another origin gets no secret, by redirect or by link, and no body", async () => {
    const other = await loopback();
    const away = `${other.url}/b?sig=1&k=key-0001&echo=site-0002`;
    const { send } = await connectLive(() => to(307, away), signed);
    const values = { header: { "x-own": "1" }, cookie: { c: "1" } };
    await send({}, values);
    await send({ link: away }, values);
    await expect(send({ ...POST, risk: "read" }, { body: 1 })).rejects.toThrow("was not followed");
    expect(lines(other.requests)).toEqual(["GET /b?sig=1", "GET /b?sig=1"]);
    for (const { headers } of other.requests)
      expect(Object.keys(headers).sort()).toEqual(["accept", "accept-encoding", "connection", "host", "user-agent"]);
  });

  test("no credential follows a redirect that has left the origin and come back", async () => {
    const home = await connectLive(
      inTurn(() => to(302, `${other.url}/away`), OK),
      signed,
    );
    const other = await loopback(() => to(302, `${home.url}/back`));
    await home.send();
    const seen = home.requests.map(({ url, headers }) => [url, headers.s]);
    expect(seen).toEqual([
      ["/things?k=key-0001", "site-0002"],
      ["/back", undefined],
    ]);
  });

  test("a link at home is fetched with GET and the real key", async () => {
    const { send, requests, url } = await connectLive(undefined, signed);
    await send({ ...POST, link: `${url}/next?k=[redacted]&p=2` }, { body: 1, query: { p: 1 } });
    expect(lines(requests)).toEqual(["GET /next?p=2&k=key-0001"]);
  });

  test.each([
    ["/things", "redirects too many times"],
    ["mailto:shop", "no HTTP URL"],
  ])("%s is refused", async (location, want) => {
    await expect((await connectLive(() => to(302, location))).send()).rejects.toThrow(want);
  });
});
