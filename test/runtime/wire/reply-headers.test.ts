import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";
import { asks, gives, listOf, object, text } from "./case.ts";
import { callerWith, connectLive, inTurn } from "./connect.ts";

const jar = object({ id: text, name: text, pin: text });
const declaring = (status, names, rest = {}) => ({
  responses: { [status]: { ...rest, headers: Object.fromEntries(names.map((name) => [name, { schema: text }])) } },
});
const NOISE = ["X-RateLimit-Remaining", "X-Request-Id", "X-Total-Count"];
const paths = {
  "/jars": {
    get: declaring(200, [...NOISE, "ETag"], gives(listOf(jar)).responses[200]),
    head: declaring(200, NOISE),
    post: declaring(201, ["X-Jar-Id", "X-Auth-Token"]),
  },
  "/jars/{id}": { get: { ...asks({ "path id": text }), ...gives(jar) } },
  "/orders": { post: declaring(303, ["Location"]) },
  "/exports": { get: declaring(302, ["Location"]) },
  "/events": { get: { ...asks({ "query watch": { type: "boolean" } }), ...gives(listOf(jar)) } },
};

async function served(answer, annotations = undefined) {
  const api = await loopback(answer);
  const { run, call } = await serve({ document: documentWith(paths), annotations, env: { TEST_BASE_URL: api.url } });
  const program = async (code) => (await call("test_run", { code })).text;
  return { ...api, program, run: async (...given) => (await run(...given)).text };
}
const headers = { etag: '"v7"', "x-ratelimit-remaining": "99", "x-request-id": "r-1", "x-total-count": "1" };

test("a record shows its ETag, a HEAD its headers, and a list neither", async () => {
  const record = { id: "j1", name: "plum" };
  const { run, program } = await served(({ path }) => ({ headers, body: path === "/jars" ? [record] : record }));
  expect(await run("GET /jars/{id}", { id: "j1" })).toBe('etag: "v7"\nid: j1\nname: plum');
  expect(await run("GET /jars")).not.toMatch(/v7|99|r-1|x-total/);
  expect(await run("HEAD /jars")).toMatch(/x-total-count: 1/);
  expect(await program('api("GET /jars/j1")')).toMatch(/^etag: "v7"\n.*plum/s);
  expect(await program('api("GET /jars")')).not.toContain("v7");
  expect(await program('(await api("HEAD /jars"))["x-total-count"]')).toBe("1");
});

test("an empty reply gives its declared headers and Location, but no secret", async () => {
  const made = { "x-jar-id": "j9", location: "/jars/j9", "x-auth-token": "k81-secret-value", "x-other": "no" };
  const { run, program } = await served(() => ({ status: 201, headers: made }));
  const shown = [await run("POST /jars"), await program('api("POST /jars")')];
  for (const each of shown) expect(each).toMatch(/x-jar-id.*j9.*location.*\/jars\/j9/s);
  expect(shown.join()).not.toMatch(/k81|x-other/);
  expect(await program('help("POST /jars")')).toContain("{status,x-auth-token,x-jar-id}");
});

test("a hidden field is hidden in a header too", async () => {
  const reply = { headers: { location: "/pins/4711" }, body: { id: "j1", pin: "4711" } };
  const { run, program } = await served(() => reply, { hide: ["pin"] });
  expect(await run("GET /jars/{id}", { id: "j1" })).not.toContain("4711");
  expect(await program('(await api("GET /jars/j1")).headers')).not.toContain("4711");
});

test("a documented redirect is a success, which only a read follows", async () => {
  const { run, requests } = await served(({ path, method }) =>
    path === "/pay"
      ? { headers: { "content-type": "text/html" }, body: "<html>" }
      : { status: method === "GET" ? 302 : 303, headers: { location: "/pay?s=1" } },
  );
  expect(await run("POST /orders")).toBe("Done: POST /orders (303)\nlocation: /pay?s=1");
  expect(requests).toHaveLength(1);
  expect(await run("GET /exports")).toBe("OK (302)\nlocation: /pay?s=1");
});

test("a reply that stays open gives what has arrived, and says so", async () => {
  const { run, program } = await served(({ query }, response) => {
    const isWatch = query.has("watch");
    response.writeHead(200, { "content-type": isWatch ? "application/json" : "text/event-stream" });
    response.write(isWatch ? '[{"id":"j1"}]\n{"id":"ha' : "data: one\n\ndata: ha");
  });
  const [events, watch, seen] = await Promise.all([
    run("GET /events"),
    run("GET /events", { watch: true }),
    program('Array.isArray(await api("GET /events?watch=true"))'),
  ]);
  expect(events).toMatch(/still open.*data: one$/s);
  expect(watch).toMatch(/still open.*j1"\}\]$/s);
  expect(seen).toMatch(/false/);
  expect(seen).toMatch(/still open/);
});

test("a slow reply that ends is whole", async () => {
  const { send } = await connectLive((_, response) => {
    response.writeHead(200, { "content-type": "application/json" }).write("[\n1,");
    setTimeout(() => response.end("2]"), 1600);
  });
  expect(await send({ path: "/things?watch=true" })).toMatchObject({ json: [1, 2] });
});

test("cookies go back to the API, apart for each caller, and an input wins", async () => {
  const setting = { headers: { "set-cookie": ["s=1; Expires=Wed, 01 Jan 2200 00:00:00 GMT", "far=2; Path=/else"] } };
  const { send, requests } = await connectLive(
    inTurn(setting, {}, {}, {}, { headers: { "set-cookie": "s=; Max-Age=0" } }, {}),
  );
  expect((await send()).headers["set-cookie"]).toBeUndefined();
  await send();
  await send({}, {}, callerWith({ id: "other" }));
  await send({}, { cookie: { s: "mine" } });
  await send();
  await send();
  expect(requests.map((each) => each.headers.cookie)).toEqual([
    undefined,
    "s=1",
    undefined,
    "s=mine",
    "s=1",
    undefined,
  ]);
});

test("cookies do not follow a redirect to another origin", async () => {
  const other = await loopback();
  const { send } = await connectLive(() => ({ status: 302, headers: { "set-cookie": "s=1", location: other.url } }));
  await send();
  expect(other.requests.map((each) => each.headers.cookie)).toEqual([undefined]);
});
