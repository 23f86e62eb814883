import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { array, integer, object, operation, ref, shop, string } from "./shop.ts";

const state = { type: "string", enum: ["open", "closed"] };
const schemas = {
  Issue: object({ id: integer, number: integer, title: string, state, labels: array(object({ name: string })) }),
  Repo: object({ id: integer, name: string, description: string }),
};
const issue = ref("Issue");
const draft = object({ title: string, state, labels: array(string) });
const ISSUES = "/repos/{owner}/{repo}/issues";
const paths = {
  "/user/repos": { post: operation(ref("Repo"), {}, object({ name: string, description: string })) },
  "/repos/{owner}/{repo}": { get: operation(ref("Repo")), delete: operation() },
  [ISSUES]: {
    get: operation(array(issue), { page: integer, per_page: integer, state, q: string }),
    post: operation(issue, {}, draft),
  },
  [`${ISSUES}/{index}`]: { get: operation(issue), patch: operation(issue, {}, draft), delete: operation() },
  [`${ISSUES}/{index}/notes`]: { get: operation(array(object({ id: integer }))) },
  "/settings": { get: operation(object({ theme: string })), put: operation(undefined, {}, object({ theme: string })) },
};
const at = { owner: "acme", repo: "site" };

test("what is created can be fetched, updated, listed and deleted", async () => {
  const { json, all, run } = await shop(paths, schemas);
  const made = await json(`POST ${ISSUES}`, { ...at, title: "Leak", labels: ["bug"] });
  expect(made).toMatchObject({ number: 24, title: "Leak", state: "open", labels: [{ name: "bug" }] });
  const one = { ...at, index: "24" };
  expect(await json(`GET ${ISSUES}/{index}`, one)).toEqual(made);
  await run(`PATCH ${ISSUES}/{index}`, { ...one, state: "closed" });
  expect((await all(`GET ${ISSUES}`, at))[0]).toEqual({ ...made, state: "closed" });
  expect(await all(`GET ${ISSUES}`, { ...at, repo: "other" })).toHaveLength(23);
  await run(`DELETE ${ISSUES}/{index}`, one);
  expect((await run(`GET ${ISSUES}/{index}`, one)).text).toMatch(/404.*No 24 in issues\. Try 23, 22, 21\./s);
});

test("a listed record is the one that a get shows, on every server", async () => {
  const listed = (await (await shop(paths, schemas)).all(`GET ${ISSUES}`, at))[12];
  const { json } = await shop(paths, schemas);
  expect(await json(`GET ${ISSUES}/{index}`, { ...at, index: String(listed.number) })).toEqual(listed);
});

test("an unknown parent is a 404 only if it could have been listed", async () => {
  const { run, json } = await shop(paths, schemas);
  expect((await run(`GET ${ISSUES}/{index}/notes`, { ...at, index: "999" })).text).toContain("404");
  expect(await json("GET /repos/{owner}/{repo}", at)).toMatchObject({ name: "site" });
  await run("DELETE /repos/{owner}/{repo}", at);
  expect((await run(`GET ${ISSUES}`, at)).text).toContain("404");
  const made = await json("POST /user/repos", { name: "site", description: "Again" });
  expect(await json("GET /repos/{owner}/{repo}", at)).toEqual(made);
});

test("lists honour filters and searches", async () => {
  const { all } = await shop(paths, schemas);
  const issues = await all(`GET ${ISSUES}`, at);
  const closed = await all(`GET ${ISSUES}`, { ...at, state: "closed" });
  expect(closed).toHaveLength(11);
  expect(closed).toEqual(issues.filter((some) => some.state === "closed"));
  expect(await all(`GET ${ISSUES}`, { ...at, q: issues[3].title.toUpperCase() })).toEqual([issues[3]]);
});

test("a record that is one of a kind keeps what is written", async () => {
  const { run, json } = await shop(paths, schemas);
  await run("PUT /settings", { theme: "dark" });
  expect(await json("GET /settings")).toEqual({ theme: "dark" });
});

test("wrappers around a body and a reply are seen through", async () => {
  const reply = object({ data: object({ id: string, title: string }) });
  const { json } = await shop({
    "/notes": { post: operation(reply, {}, object({ note: object({ title: string }) })) },
    "/notes/{id}": { get: operation(reply) },
  });
  const { data } = await json("POST /notes", { note: { title: "Hello" } });
  expect(await json("GET /notes/{id}", { id: data.id })).toEqual({ data: { id: data.id, title: "Hello" } });
});

const items = array(object({ id: string }));
const flag = { type: "boolean" };

test.each([
  ["page numbers from 0", operation(items, { page: { ...integer, minimum: 0, default: 0 }, size: integer })],
  ["offsets", operation(object({ items, total: integer }), { offset: integer, limit: integer })],
  ["cursors", operation(object({ items, meta: object({ next_cursor: string }) }), { cursor: string, limit: integer })],
  ["a required cursor", operation(object({ items, nextPageToken: string }, ["nextPageToken"]), { pageToken: string })],
  ["the last id", operation(object({ data: items, has_more: flag }), { starting_after: string, limit: integer })],
  ["links in the body", operation(object({ items, next_url: string }))],
  ["links in a header", operation(items, { limit: integer })],
  ["pages with no schema", { ...operation(items, { page: integer }), responses: { 200: { description: "Done" } } }],
])("a list pages by %s", async (_, get) => {
  const { all } = await shop({ "/things": { get } });
  const ids = (await all("GET /things")).map((thing) => thing.id);
  expect([ids.length, new Set(ids).size]).toEqual([23, 23]);
});

test("text, tables, images and PDFs come as what they are", async () => {
  const get = (type) => ({ get: { responses: { 200: { description: "Done", content: { [type]: {} } } } } });
  const { run } = await shop({
    "/log": get("text/plain"),
    "/export": get("text/csv"),
    "/logo": get("image/png"),
    "/label": get("application/pdf"),
  });
  expect((await run("GET /log")).text).toContain("The first version worked");
  expect((await run("GET /export")).text).toMatch(/id.+name/);
  expect((await run("GET /logo")).content).toContainEqual(expect.objectContaining({ mimeType: "image/png" }));
  const pdf = readFileSync(/\/\S+\.pdf/.exec((await run("GET /label")).text)[0], "latin1");
  expect(pdf.slice(Number(/startxref\n(\d+)/.exec(pdf)[1]))).toMatch(/^xref/);
});

test("where a list shows no id that the parameter would take, any id is good", async () => {
  const page = object({ slug: string, title: string });
  const parameters = [{ name: "id", in: "path", required: true, schema: integer }];
  const { run } = await shop({
    "/pages": { get: operation(array(page)) },
    "/pages/{id}": { parameters, get: operation(page) },
  });
  expect(await run("GET /pages/{id}", { id: 7 })).toMatchObject({
    isError: false,
    text: expect.stringContaining("title"),
  });
});

test("a schema that reaches itself through alternatives is answered", async () => {
  const node = object({ id: string, parent: { anyOf: [string, ref("Node")] } });
  const { all } = await shop({ "/nodes": { get: operation(array(ref("Node"))) } }, { Node: node });
  expect(await all("GET /nodes")).toHaveLength(8);
});
