import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { notesServer } from "../../support/notes-api.ts";
import { documentWith, serve } from "../../support/server.ts";

async function notes(options = {}) {
  const server = await notesServer(options);
  return { ...server, program: (code, rest = {}) => server.call("test_run", { code, ...rest }) };
}

const parameter = (name, place = "path") => ({
  name,
  in: place,
  required: place === "path",
  schema: { type: "string" },
});

/** A server for `paths`, whose API always gives `body`. */
async function fixed(paths, body = {}, env = {}) {
  const api = await loopback(() => ({ body }));
  const server = await serve({
    document: documentWith(paths),
    env: { TEST_BASE_URL: api.url, TEST_CONFIRM: "none", ...env },
  });
  return { ...server, ...api, program: (code) => server.call("test_run", { code }) };
}

test.each([
  ['```js\nreturn (await api("GET /notes/1")).id\n```', "1"],
  ['let n = 0; for await (const note of api("notes.list")) n += note.id; n', "325"],
  ["const two = 2;\nexport default async () => two", "2"],
  ["/^[\\da-f]{8}-[\\da-f]{4}-4/.test(crypto.randomUUID()) && crypto.randomUUID() !== crypto.randomUUID()", "true"],
  ["let n = 0; await new Promise((r) => { const t = setInterval(() => ++n > 2 && r(clearInterval(t)), 1) }); n", "3"],
  [`JSON.parse('{"id": 12345678901234567891}')`, '{"id":12345678901234567891}'],
  ["const a = 1, b = 2;\n{ a, b }", '{"a":1,"b":2}'],
  ['(await api("GET /notes/1")).headers.get("Content-Type")', "application/json"],
  ["1.5e18 / 1000000000000000000", "1.5"],
  ['(await api("notes.list", { limit: Infinity })).length', "25"],
  ['(await api("notes.list", { page: 2, limit: 12 })).map((n) => n.id)[0]', "13"],
  ['const n = await api("GET /notes/1"); n.count = (n.count ?? 0) + 1; n.count', "1"],
  [
    '(await api("notes.list")).map((n) => ({ ...n, odd: n.id % 2 })).filter((n) => n.odd && n.title.length).length',
    "13",
  ],
  ['Object.groupBy((await api("notes.list")).map((n) => ({ ...n })), (n) => n.pinned).true.length', "1"],
])("%s gives %s", async (code, text) => {
  expect(await (await notes()).program(code)).toMatchObject({ text, isError: false });
});

test.each([
  ['import fs from "node:fs";\nreturn 1', "only api() and help()"],
  ['api("notes.list", { limit: 0 })', "limit must be"],
  ['api("notes.update", { id: 1, title: "a", limit: 1 })', "narrows only reads"],
  ['api("notes.update", { id: 1, title: "a", preview: true })', "Unknown input preview"],
  ['api("notes.list", { where: { pinned: true } })', "Unknown input where"],
  ['api("notes.update", { id: 1, colour: new Date("soon") })', "invalid date"],
  ['api("notes.update", { id: 1, title: "By " + {} })', "holds [object Object]"],
  ['api("notes.share", { ids: [1, undefined] })', "holds undefined"],
])("%s is refused", async (code, text) => {
  const { program, requests } = await notes();
  expect(await program(code)).toMatchObject({ isError: true, text: expect.stringContaining(text) });
  expect(requests).toEqual([]);
});

test.each([{ dry_run: true }, { limit: 3 }, { params: { preview: true } }, { params: { id: 1 } }])(
  "%o beside code is not dropped",
  async (rest) => {
    const { program, requests } = await notes();
    expect((await program('api("notes.create", { title: "a" })', rest)).isError).toBe(true);
    expect(requests).toEqual([]);
  },
);

test("a new program beside an old cursor is not dropped", async () => {
  const { program } = await notes();
  const cursor = handleIn(await program('"word ".repeat(3000)'), "cursor");
  expect((await program('api("notes.list")', { cursor })).text).toContain("another program's");
  expect((await program("// more", { cursor })).text).toContain("word word");
});

test("output that cannot be shown does not hide the writes", async () => {
  const code = 'await api("notes.create", { title: "a" }); let a = []; for (let n = 0; n < 600; n++) a = [a]; a';
  expect((await (await notes()).program(code)).text).toMatch(/cannot be shown.*\nSent: 1 notes.create/);
});

test.each([
  ["list.map((r) => ({ ...r, n: 1 })).filter((r) => r.is_open).length", "has no field is_open"],
  ["list.filter(({ is_open }) => is_open).length", "has no field is_open"],
  ["Object.groupBy(list, (r) => r.owner.login)", "› owner has no field login"],
  ["list.filter((r) => r.author.login).length", "› author is a plain value, with no login"],
  ["list.filter((r) => r.tags.some((tag) => tag.name)).length", "› tags is a plain value, with no name"],
  ["list.filter((r) => r.tags.name).length", "› tags is an array, with no name"],
])("%s is told of its wrong field", async (code, text) => {
  const body = [{ id: 1, author: "ana", owner: { name: "bo" }, tags: ["red"] }];
  const { program } = await fixed({ "/rows": { get: {} } }, body);
  expect((await program(`const list = await api("GET /rows"); ${code}`)).text).toContain(text);
});

test("records that a wrong field chose are not written to, unless the program expects it to be absent", async () => {
  const { program, writes } = await notes();
  const renaming = (test) => `for (const n of await api("notes.list", { limit: 2 }))
    if (${test}) await api("notes.update", { id: n.id, title: "x" })`;
  expect((await program(renaming("!n.is_pinned"))).text).toMatch(/Not sent.*\n.*no field is_pinned/);
  expect(writes()).toEqual([]);
  await program(renaming("!(n.is_pinned ?? n.pinned)"));
  expect(writes()).toEqual(["PATCH /notes/1"]);
});

test("long decimals keep their digits when they are passed on or returned", async () => {
  const body = '{"price":1234567890.123456789012,"rate":1.00000000000000000001,"count":1}';
  const requestBody = { content: { "application/json": { schema: { type: "object" } } } };
  const { program, requests } = await fixed({ "/a": { get: {}, post: { requestBody } } }, body);
  const { text } = await program('const a = await api("GET /a"); await api("POST /a", { body: a }); [a.price]');
  expect([requests.at(-1).text, text.split("\n")[0]]).toEqual([body, "[1234567890.123456789012]"]);
});

test("a loop that stops at a capped page is told that the list goes on", async () => {
  const { program } = await notes({ fail: ({ query }) => query.set("per_page", "10") });
  const loop = (end) => `let n = 0;
    for (let page = 1; ; page++) {
      const { length } = await api("GET /notes", { page, per_page: 100 });
      n += length;
      if (${end}) return n;
    }`;
  expect((await program(loop("length < 100"))).text).toMatch(/^10\n.*page of 10, not 100/);
  expect((await program(loop("length === 0"))).text).toBe("25");
});

test("an empty or undefined value in a route never reaches another record or a whole collection", async () => {
  const { program, requests } = await fixed({
    "/tags": { delete: {} },
    "/tags/{name}": { delete: { parameters: [parameter("name")] } },
    "/tags/{name}/posts": { delete: { parameters: [parameter("name")] } },
  });
  for (const route of ["/tags/", "/tags//posts", "/tags/undefined", "/tags/[object Object]"])
    expect((await program(`api("DELETE ${route}")`)).text).toContain("Not sent");
  expect(requests).toEqual([]);
});

test("a value cannot spell a forbidden route, in a program or a plain call", async () => {
  const api = await loopback();
  const document = documentWith({
    "/users/{name}": { get: { parameters: [parameter("name")] } },
    "/users/me": { get: {} },
  });
  const actions = { me: { operation: "GET /users/me" }, get: { operation: "GET /users/{name}" } };
  const env = { TEST_BASE_URL: api.url, TEST_DENY: "users.me" };
  const { call, run } = await serve({ document, annotations: { tools: { users: { actions } } }, env });
  expect((await call("test_run", { code: 'api("users.get", { name: "me" })' })).text).toContain("do not permit");
  expect((await run("users.get", { name: "me" })).text).toContain("do not permit");
  await run("users.get", { name: "100% ana" });
  expect(api.requests).toHaveLength(1);
});

test("a program that fails does not wait for its reads", async () => {
  const api = await loopback(() => undefined);
  const { call } = await serve({ document: documentWith({ "/a": { get: {} } }), env: { TEST_BASE_URL: api.url } });
  const start = Date.now();
  const code = 'api("GET /a"); await new Promise((done) => setTimeout(done, 50)); null.a';
  expect((await call("test_run", { code })).isError).toBe(true);
  expect(Date.now() - start).toBeLessThan(10_000);
});

test("a field that is read from a held write's stand-in reply raises no doubt", async () => {
  const schema = { type: "object", properties: { assignees: { type: "array", items: { type: "string" } } } };
  const requestBody = { content: { "application/json": { schema } } };
  const paths = { "/rows": { get: {}, post: { requestBody } } };
  const { program } = await fixed(paths, [{ id: 1, user: { login: "ana" } }], { TEST_CONFIRM: "writes" });
  const write = 'await api("POST /rows", { assignees: ["ana"] })';
  const result = await program(`await api("GET /rows"); return (${write}).assignees.map((each) => each.login ?? 0)`);
  expect(result.text).toContain("Not sent yet");
  expect(result.text).not.toContain("plain value");
});

test("a consent names a field that was read from a text in a real reply", async () => {
  const paths = { "/rows": { get: {}, post: {} } };
  const { program } = await fixed(paths, [{ id: 1, author: "ana" }], { TEST_CONFIRM: "writes" });
  const code = 'const [row] = await api("GET /rows"); if (!(row.author.login ?? null)) await api("POST /rows")';
  expect((await program(code)).text).toMatch(/Not sent yet.*author is a plain value, with no login/s);
});
