import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { folderWith } from "../../support/folder.ts";
import { loopback } from "../../support/loopback.ts";
import { notesServer } from "../../support/notes-api.ts";
import { documentWith, serve } from "../../support/server.ts";

const bodyOf = (type, properties) => ({
  requestBody: { content: { [type]: { schema: { type: "object", properties } } } },
});
const document = documentWith({
  "/items": {
    get: {},
    delete: bodyOf("application/json", {
      ids: { type: "array" },
      permanent: { type: "boolean" },
      note: { type: "string" },
    }),
  },
  "/files": { post: bodyOf("multipart/form-data", { file: { type: "string", format: "binary" } }) },
  "/backups": { post: {} },
});
const found = { name: "found", operation: "GET /items" };
const actions = {
  drop: { operation: "DELETE /items" },
  drop_too: { operation: "DELETE /items" },
  drop_all: { arguments: {}, steps: [found], operation: "DELETE /items", send: { ids: "found[].id" } },
  back_up_and_drop: {
    arguments: {},
    steps: [found, { name: "backup", operation: "POST /backups" }],
    operation: "DELETE /items",
    send: { ids: "found[].id", note: "backup.name" },
  },
  upload: { operation: "POST /files", risk: "destructive" },
};

async function items({ hooks = undefined, env = {} } = {}) {
  const stored = [{ id: 1 }, { id: 2 }];
  const api = await loopback(() => ({ body: stored }));
  const { run } = await serve({
    document,
    annotations: { tools: { items: { actions } } },
    hooks,
    env: { TEST_BASE_URL: api.url, ...env },
  });
  /** Asks, lets something happen, and confirms. Gives how many writes have arrived by then. */
  async function confirmed(action, params, meanwhile = () => {}) {
    const confirm = handleIn(await run(action, params), "confirm");
    meanwhile();
    await run(action, { ...params, confirm });
    return api.requests.filter(({ method }) => method !== "GET").length;
  }
  return { run, stored, confirmed, requests: api.requests };
}

test("a confirmation is bound to its action, though another would send the same request", async () => {
  const { run, requests } = await items();
  const confirm = handleIn(await run("items.drop", { ids: [1] }), "confirm");
  expect((await run("items.drop_too", { ids: [1], confirm })).isError).toBe(true);
  expect(requests).toEqual([]);
});

test.each([
  ["items.drop_all", 1],
  ["items.back_up_and_drop", 2],
])("a confirmation of %s covers what its lookup found, and no more", async (action, writes) => {
  const { run, stored, confirmed } = await items();
  expect((await run(action)).text).toContain('ids":[1,2]');
  expect(await confirmed(action, {}, () => stored.push({ id: 3 }))).toBe(0);
  expect(await confirmed(action, {}, () => Object.assign(stored[0], { views: 9 }))).toBe(writes);
});

test("a confirmation covers the contents of an upload", async () => {
  const folder = folderWith({ "a.txt": "one" });
  const { confirmed } = await items({ env: { TEST_UPLOAD_DIR: folder } });
  const params = { file: { path: "a.txt" } };
  expect(await confirmed("items.upload", params, () => writeFileSync(join(folder, "a.txt"), "two"))).toBe(0);
  expect(await confirmed("items.upload", params)).toBe(1);
});

test("a hook may stamp a confirmed request anew, but not change it otherwise", async () => {
  let [now, force] = [1_800_000_000_000, "no"];
  function request(open) {
    now += 1234;
    Object.assign(open.headers, {
      "x-date": new Date(now).toUTCString(),
      "x-count": String(now % 1000),
      "x-id": randomUUID(),
    });
    open.query.set("at", new Date(now).toISOString());
    open.query.set("force", force);
    open.body = JSON.stringify({ ...JSON.parse(open.body), time: now });
  }
  const { confirmed } = await items({ hooks: { request } });
  expect(
    await confirmed("items.drop", { ids: [1] }, () => {
      force = "yes";
    }),
  ).toBe(0);
  expect(await confirmed("items.drop", { ids: [1] })).toBe(1);
});

test("a long preview keeps every member, the odd item and the end of a text", async () => {
  const { run } = await items();
  const ids = Array.from({ length: 150 }, (_, at) => ({ id: `item-${at}`, mode: at === 95 ? "purge" : "hide" }));
  const { text } = await run("items.drop", { ids, note: `${"word ".repeat(2000)}the end`, permanent: true });
  for (const part of ["more of 150", '{"id":"item-95","mode":"purge"}', "more chars", 'the end","permanent":true}'])
    expect(text).toContain(part);
  expect(text.length).toBeLessThan(1700);
});

test("inputs may be repeated beside a cursor or an undo, but not changed", async () => {
  const { run, writes } = await notesServer();
  const cursor = handleIn(await run("notes.list", { per_page: 5 }), "cursor");
  expect((await run("notes.list", { cursor, per_page: 7 })).text).toContain("per_page cannot change beside cursor");
  const next = await run("notes.list", { cursor, per_page: "5" });
  expect(next.text).toContain("Note 6");
  expect((await run("notes.list", { cursor: handleIn(next, "cursor"), per_page: 5 })).text).toContain("Note 11");
  const undo = handleIn(await run("notes.edit", { id: 1, title: "New" }), "undo");
  expect((await run("notes.edit", { undo, id: 3 })).text).toContain("id cannot change beside undo");
  await run("notes.edit", { undo, id: 1 });
  expect(writes()).toEqual(["PATCH /notes/1", "PATCH /notes/1"]);
});
