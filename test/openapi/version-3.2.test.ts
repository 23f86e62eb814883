import { expect, test } from "vitest";
import { loopback } from "../support/loopback.ts";
import { planOf, serve } from "../support/server.ts";
import { documentWith, json, read, refusalOf } from "./documents.ts";

const latest = (paths, members = {}) => documentWith({ openapi: "3.2.0", paths, ...members });
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const TEXT = { type: "string" };
const FORM = "application/x-www-form-urlencoded";

async function live(paths, answer = undefined) {
  const { url, requests } = await loopback(answer);
  const env = { TEST_BASE_URL: url, TEST_MOCK: "0", TEST_CONFIRM: "none" };
  return { ...(await serve({ document: latest(paths), env })), requests };
}

test.each(["3.3.0", "3.10.1", "2.1"])("version %s is refused", async (openapi) => {
  expect(await refusalOf(read(documentWith({ openapi })))).toContain(`Version "${openapi}" is not supported`);
});

test("QUERY keeps its body, also through a redirect, and other methods are sent by name", async () => {
  const paths = {
    "/lamps": { query: { requestBody: json(object({ colour: TEXT })) }, additionalOperations: { COPY: {} } },
  };
  const moved = ({ path, method }) =>
    path === "/lamps" && method === "QUERY" ? { status: 302, headers: { location: "/new" } } : { body: {} };
  const { run, requests } = await live(paths, moved);
  await run("QUERY /lamps", { colour: "red" });
  await run("COPY /lamps");
  expect(requests.map(({ method, url, text }) => `${method} ${url} ${text}`)).toEqual([
    'QUERY /lamps {"colour":"red"}',
    'QUERY /new {"colour":"red"}',
    "COPY /lamps ",
  ]);
});

test("a method names its action and tells its risk", async () => {
  const query = { requestBody: json(object({ query: TEXT })) };
  const { plan } = await planOf({
    document: latest({ "/lamps": { query, additionalOperations: { COPY: {}, PURGE: {} } } }),
  });
  expect(plan.index.domains.lamps.actions).toEqual({ search: "read", copy: "write", purge: "destructive" });
});

test("a method that cannot be sent is a warning", async () => {
  const { codes, api } = await read(
    latest({ "/lamps": { get: {}, additionalOperations: { CONNECT: {}, "A B": {} } } }),
  );
  expect([codes, api.operations.length]).toEqual([["bad-method", "bad-method"], 1]);
});

test.each([
  [
    FORM,
    { schema: object({ a: TEXT, b: { type: "array" }, c: object({}) }) },
    { a: "x&y", b: [1, 2], c: { d: 1 } },
    "?a=x%26y&b=1&b=2&c=%7B%22d%22%3A1%7D",
  ],
  [
    FORM,
    { schema: object({ c: object({}) }), encoding: { c: { style: "deepObject" } } },
    { c: { d: 1 } },
    "?c%5Bd%5D=1",
  ],
  [FORM, { schema: object({ a: TEXT }, { additionalProperties: TEXT }) }, { a: "1", whole: { b: "2" } }, "?a=1&b=2"],
  [FORM, { schema: { type: "object" } }, { whole: { a: "1 2" } }, "?a=1%202"],
  [FORM, { schema: TEXT }, { whole: "a=1+2&b=#" }, "?a=1+2&b=%23"],
  ["application/json", { schema: object({ n: { type: "array" } }) }, { whole: { n: [1] } }, "?%7B%22n%22%3A%5B1%5D%7D"],
  ["application/jsonpath", { schema: TEXT }, { whole: "$.a[1]" }, "?%24.a%5B1%5D"],
  ["application/json", {}, {}, ""],
])("a whole query string in %s: %#", async (type, media, inputs, query) => {
  const parameters = [{ name: "whole", in: "querystring", content: { [type]: media } }];
  const { run, requests } = await live({ "/lamps": { post: { parameters } } });
  await run("POST /lamps", inputs);
  expect(requests.map(({ url }) => url)).toEqual([`/lamps${query}`]);
});

test("the cookie style escapes nothing, and refuses what would begin another cookie", async () => {
  const parameters = [{ name: "a", in: "cookie", style: "cookie", schema: TEXT }];
  const { run, requests } = await live({ "/lamps": { get: { parameters } } });
  await run("GET /lamps", { a: "x%2C y" });
  expect((await run("GET /lamps", { a: "x; b=1" })).text).toContain('cannot hold ";"');
  expect(requests.map(({ headers }) => headers.cookie)).toEqual(["a=x%2C y"]);
});

test("a parent tag selects what is nested in it, and a badge selects but does not group", async () => {
  const tags = [
    { name: "lamps", parent: "stock" },
    { name: "stock", parent: "lamps" },
    { name: "beta", kind: "badge" },
  ];
  const document = latest({ "/a": { get: { tags: ["beta", "lamps"] } }, "/b": { get: {} } }, { tags });
  expect((await read(document)).operation).toMatchObject({ tags: ["lamps", "stock"], labels: ["beta"] });
  for (const tag of ["stock", "beta"]) {
    const { plan } = await planOf({ document, options: { include: [tag] } });
    expect(Object.values(plan.actions).flatMap(Object.values)).toMatchObject([
      { steps: [{ operation: { path: "/a" } }] },
    ]);
  }
});

test("shared media types, item schemas and data values are read", async () => {
  const content = (type, name) => ({ content: { [type]: { $ref: `#/components/mediaTypes/${name}` } } });
  const post = {
    parameters: [{ name: "a", in: "query", schema: TEXT, examples: { one: { dataValue: "red" } } }],
    requestBody: content("application/json", "Lamp"),
    responses: { 200: content("application/jsonl", "Lamps") },
  };
  const mediaTypes = { Lamp: { schema: object({ a: TEXT }) }, Lamps: { itemSchema: object({ b: TEXT }) } };
  expect((await read(latest({ "/lamps": { post } }, { components: { mediaTypes } }))).operation).toMatchObject({
    parameters: [{ schema: { example: "red" } }],
    body: { schema: object({ a: TEXT }) },
    reply: { schema: { type: "array", items: object({ b: TEXT }) } },
  });
});

test.each([
  "https://depot.invalid/v1/openapi#/x-lamp",
  "openapi#/x-lamp",
  "https://depot.invalid/v1/lamp.json",
  "lamp.json",
])("with $self, %s is found among the local files", async ($ref) => {
  const members = { $self: "https://depot.invalid/v1/openapi", "x-lamp": object({ a: TEXT }) };
  const document = latest({ "/lamps": { post: { requestBody: json({ $ref }) } } }, members);
  const { api, codes } = await read(document, { "lamp.json": object({ a: TEXT }) });
  expect([Object.values(api.schemas), codes]).toEqual([[object({ a: TEXT })], []]);
});
