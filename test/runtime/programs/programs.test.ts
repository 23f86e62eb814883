import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { notesServer } from "../../support/notes-api.ts";
import { documentWith, serve } from "../../support/server.ts";

async function notes(options = {}) {
  const server = await notesServer(options);
  return { ...server, program: (code, tool = "test_run") => server.call(tool, { code }) };
}

test.each([
  ['return (await api("notes.list")).length', "25"],
  ['(await api("GET /notes")).length;', "25"],
  ['async () => (await api("/notes", { limit: 3 })).map((note) => note.id)', "[1,2,3]"],
  ['export default async function ({ api }) { return (await api("GET /notes/7")).title }', "Note 7"],
  ['const ids = new Set<number>([1]); ids.add((await api("GET /notes/{id}", { id: 2 })).id as number); ids', "[1,2]"],
  ['async function main() { return (await api("GET /notes?page=2&per_page=2")).map((n) => n.id) }\nmain()', "[3,4]"],
  [
    'console.log("a", { b: 1 }); await new Promise((done) => setTimeout(done, 5)); return { c: 2 }',
    'a {"b":1}\n{"c":2}',
  ],
  ['[1, 2].map(async (id) => (await api("notes.get", { id })).id)', "[1,2]"],
  ['try { await api("GET /notes/99") } catch (error) { return error.status }', "404"],
  ['return (await api("GET /notes/1")).headers["content-type"]', "application/json"],
])("%s gives %s", async (code, text) => {
  expect(await (await notes()).program(code)).toMatchObject({ text, isError: false });
});

test.each([
  ['atob(btoa("café ☕"))', "café ☕"],
  ['btoa("é")', "w6k="],
  ['decodeURIComponent(escape(atob("w6k="))) + btoa(unescape(encodeURIComponent("é")))', "éw6k="],
  ['new TextDecoder().decode(Uint8Array.from(atob("w6k="), (c) => c.charCodeAt(0)))', "é"],
  ['btoa(atob("/9j/4A=="))', "/9j/4A=="],
  ['Buffer.from(Buffer.from("ü").toString("base64") + "\\n", "base64").toString("utf-8")', "ü"],
  [
    'const u = new URL("../b?x=1", "https://a.test/c/d"); u.searchParams.set("y", "é"); u.href',
    "https://a.test/b?x=1&y=%C3%A9",
  ],
  ['["b", "A", "é", "C"].sort((a, b) => a.localeCompare(b)).join("")', "AbCé"],
  ['(1234.5).toLocaleString("de-DE") + new Date(0).toLocaleDateString("en-US", { month: "long" })', "1.234,5January"],
  ['[12345678901234567891, "a 12345678901234567891 b"]', '[12345678901234567891,"a 12345678901234567891 b"]'],
  ['[typeof fetch, typeof process, typeof require, typeof std, typeof os].join("")', "undefined".repeat(5)],
])("the language: %s gives %s", async (code, text) => {
  expect((await (await notes()).program(code)).text).toBe(text);
});

test("nothing of one run is left for the next", async () => {
  const { program } = await notes();
  await program("globalThis.left = 1; Array.prototype.map = null");
  expect((await program("[typeof left].map(String)")).text).toBe('["undefined"]');
});

test("long integers keep their digits, in and out", async () => {
  const api = await loopback(() => ({ body: '{"id":9007199254740993123}' }));
  const id = { name: "id", in: "path", required: true, schema: { type: "integer" } };
  const document = documentWith({ "/things/{id}": { get: { parameters: [id] } } });
  const { call } = await serve({ document, env: { TEST_BASE_URL: api.url } });
  const code =
    'const { id } = await api("GET /things/1"); await api("GET /things/{id}", { id }); JSON.stringify({ id })';
  expect((await call("test_run", { code })).text).toBe('{"id":9007199254740993123}');
  expect(api.requests[1].path).toBe("/things/9007199254740993123");
});

test.each([
  ["const a = [];\nfor (;;) a.push(new Uint8Array(1e7));", "more than 256 MB"],
  ["const f = () => f() + 1;\nf()", "nested too deep"],
  ["await new Promise(() => {})", "nothing will settle"],
  ['"x".repeat(3e6)', "output is over"],
  ['await Promise.all(Array.from({ length: 2001 }, () => api("GET /notes/1")))', "2000 calls"],
  ["1;\nconst = 3", "line 2"],
  ['await fetch("http://127.0.0.1/")', "only api() and help()"],
])("%s ends in an error, and the next call works", async (code, text) => {
  const { program } = await notes();
  expect(await program(code)).toMatchObject({ isError: true, text: expect.stringContaining(text) });
  expect((await program("1 + 1")).text).toBe("2");
});

test("an endless loop ends, and others are served meanwhile", async () => {
  const { program } = await notes();
  const order = [];
  const endless = program("for (;;) try { for (;;); } catch {}").finally(() => order.push("endless"));
  await program("1").finally(() => order.push("other"));
  expect(await endless).toMatchObject({ isError: true, text: expect.stringContaining("more than 5 s") });
  expect(order).toEqual(["other", "endless"]);
});

test("a failure gives the line, the signature and the writes that went through", async () => {
  const { program } = await notes();
  const { text, isError } = await program(
    'for (const id of [1, 2, 3]) await api("notes.update", { id, title: "x" });\nawait api("notes.create", { titel: "y" })',
  );
  expect(isError).toBe(true);
  expect(text).toMatch(
    /line 2.*Did you mean title\?[\s\S]*POST \/notes \{title,[\s\S]*Sent:\nPATCH \S*\/notes\/\{1, 2, 3\}/,
  );
});

test("a list is whole, or the call throws", async () => {
  const fail = ({ query }) => query.get("page") === "2" && { status: 500, body: {} };
  const capped = ({ path, query }) => (path === "/notes" && query.set("per_page", "10")) || fail({ query });
  const { program } = await notes({ fail: capped });
  expect(await program('(await api("notes.list")).length')).toMatchObject({ isError: true });
});

test("a field that neither the schema nor the reply has is named, and no write is made from it", async () => {
  const { program, writes } = await notes();
  const counted = await program('(await api("notes.list")).filter((note) => note.is_pinned).length');
  expect(counted.text).toMatch(/^0\nnotes.list has no field is_pinned. It has: .*pinned/);
  const written = await program(
    'const n = await api("GET /notes/1"); await api("PATCH /notes/1", { title: n.name + "!" })',
  );
  expect(written).toMatchObject({ isError: true, text: expect.stringContaining("has no field name") });
  expect(writes()).toEqual([]);
});

test("calls that were not awaited are finished and reported", async () => {
  const { program, writes } = await notes();
  const { text } = await program('[1, 2].forEach(async (id) => api("notes.update", { id, title: "x" })); return "ok"');
  expect(writes()).toHaveLength(2);
  expect(text).toContain("Calls not awaited: 2");
  expect(await program('api("GET /notes/99"); return 1')).toMatchObject({ isError: true });
});

test("parallel calls overlap, six at a time", async () => {
  let [open, most] = [0, 0];
  const api = await loopback(async () => {
    most = Math.max(most, ++open);
    await new Promise((done) => setTimeout(done, 30));
    return { body: { open: open-- } };
  });
  const { call } = await serve({ document: documentWith({ "/a": { get: {} } }), env: { TEST_BASE_URL: api.url } });
  await call("test_run", { code: 'await Promise.all(Array.from({ length: 20 }, () => api("GET /a")))' });
  expect(most).toBe(6);
});

test("untouched records are shown by their projection, and anything else whole or with a cursor", async () => {
  const { program, call } = await notes();
  expect((await program('(await api("notes.list")).slice(0, 2)')).text).toMatch(
    /^id\|title\|pinned[\s\S]*\n2\|Note 2\|true/,
  );
  const changed = await program('return { ...(await api("GET /notes/1")), id: 0 }');
  expect(JSON.parse(changed.text)).toEqual({ id: 0, title: "Note 1", pinned: false, colour: null });
  const first = await program('"word ".repeat(3000)');
  const rest = await call("test_run", { cursor: handleIn(first, "cursor") });
  expect(first.content[0].text + rest.text).toBe("word ".repeat(3000));
});

const SPELLINGS = [
  '"notes.delete", { id: 1 }',
  '"DELETE /notes/{id}", { id: 1 }',
  '"delete /notes/1/"',
  '"DELETE /%6Eotes/1?"',
  '"test_manage_notes.delete", { id: 1 }',
];

test.each([
  [{ TEST_READ_ONLY: "1" }, "test_run", "do not permit"],
  [{ TEST_DENY: "notes.delete" }, "test_run", "do not permit"],
  [{}, "test_query", "needs test_run"],
])("with %o, %s sends no delete however it is spelt", async (env, tool, text) => {
  const { program, writes } = await notes({ env: { TEST_CONFIRM: "none", ...env }, options: { layout: "code" } });
  for (const spelling of SPELLINGS) expect((await program(`api(${spelling})`, tool)).text).toContain(text);
  expect(writes()).toEqual([]);
});

test("a route picks the most exact action, fills its inputs, and is otherwise refused with the nearest", async () => {
  const api = await loopback();
  const text = (name, place = "path") => ({ name, in: place, required: place === "path", schema: { type: "string" } });
  const requestBody = { content: { "application/json": { schema: { properties: { name: { type: "string" } } } } } };
  const document = documentWith(
    {
      "/users/{name}": { get: { parameters: [text("name")] }, patch: { parameters: [text("name")], requestBody } },
      "/users/me": { get: { operationId: "getMe" } },
      "/files/{path}": { get: { parameters: [text("path"), text("ref", "query")] } },
    },
    { servers: [{ url: "https://api.test/api/v1" }] },
  );
  const annotations = { tools: { users: { actions: { me: { operation: "GET /users/me" } } } } };
  const { call } = await serve({ document, annotations, env: { TEST_BASE_URL: api.url, TEST_DENY: "users.me" } });
  const run = async (code) => (await call("test_run", { code })).text;
  await run('await api("GET /api/v1/files/a/b c.md?ref=x%2By"); await api("PATCH /users/ana", { name: "bo" })');
  expect(api.requests.map(({ url, text }) => url + text)).toEqual([
    "/files/a%2Fb%20c.md?ref=x%2By",
    '/users/ana{"name":"bo"}',
  ]);
  expect(await run('api("GET /users/%6De")')).toContain("do not permit users.me");
  expect(await run('api("GET /users/ana/friends")')).toMatch(/No action[\s\S]*GET \/users\/\{name\}/);
  expect(api.requests).toHaveLength(2);
});

test("help gives routes, inputs and result fields for several phrases, and a page for a name", async () => {
  const { program } = await notes();
  const { text } = await program('help("list notes", "create note")');
  expect(text).toMatch(/notes.list GET \/notes → \[\{title,[\s\S]*notes.create POST \/notes \{title,/);
  expect((await program('help("PATCH /notes/3")')).text).toContain("- colour? Null clears it.");
});

test("TEST_PROGRAMS=0 removes the program tools, unless they are the only ones", async () => {
  const names = async (options) =>
    (await (await notes({ env: { TEST_PROGRAMS: "0" }, options })).client.listTools()).tools.map(({ name }) => name);
  expect(await names({})).toEqual(["test_manage_notes"]);
  expect(await names({ layout: "code" })).toEqual(["test_run", "test_query"]);
});

test("an annotated column can be read like a field, and the record stays the API's", async () => {
  const actions = { list: { operation: "GET /notes", columns: { id: "title", caption: "title" } } };
  const { program } = await notes({ annotations: { tools: { notes: { actions } } } });
  const { text } = await program('const [n] = await api("notes.list"); [n.id, n.caption, Object.keys(n).join()]');
  expect(text).toBe('[1,"Note 1","id,title,pinned,colour"]');
});

test("in a program's own rows, an inner record keeps what names it, and the result says so", async () => {
  const owner = { id: 7, login: "ana", bio: "x", place: "y", followers: 3, following: 4, visibility: "public" };
  const api = await loopback(() => ({ body: [1, 2, 3, 4, 5, 6].map((id) => ({ id, owner })) }));
  const { call } = await serve({ document: documentWith({ "/pies": { get: {} } }), env: { TEST_BASE_URL: api.url } });
  const { text } = await call("test_run", { code: '(await api("GET /pies")).map((pie) => [pie.id, pie.owner])' });
  const [rows, note] = text.split("\n");
  expect(JSON.parse(rows)[5]).toMatchObject([6, { id: 7, login: "ana" }]);
  expect([rows.includes("visibility"), note]).toEqual([false, expect.stringMatching(/^Omitted: .*visibility/)]);
});
