import { describe, expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { notesServer } from "../../support/notes-api.ts";

const listed = async ({ client }) => JSON.stringify((await client.listTools()).tools);

describe.each(["domain", "split", "flat"])("in the %s layout", (layout) => {
  test.each([{ TEST_READ_ONLY: "1" }, { TEST_DENY: "*.delete" }, { TEST_ALLOW: "notes.get, notes.list" }])(
    "%o hides and refuses a forbidden action, also as a step",
    async (env) => {
      const server = await notesServer({ env: { ...env, TEST_CONFIRM: "none" }, options: { layout } });
      expect(await listed(server)).not.toMatch(/delete|replace/);
      expect((await server.run("notes.delete", { id: 1 })).isError).toBe(true);
      expect((await server.run("notes.delete", {}, { id: 1 })).isError).toBe(true);
      expect((await server.run("notes.replace", { id: 1 })).isError).toBe(true);
      expect((await server.run("notes.get", { id: 1 })).text).toContain("Note 1");
      expect(server.writes()).toEqual([]);
    },
  );
});

test("help, search and suggestions know no forbidden action", async () => {
  const { call } = await notesServer({ env: { TEST_DENY: "notes.delete" } });
  for (const args of [{ action: "help" }, { action: "help", query: "delete a note" }, { action: "remove" }])
    expect((await call("test_manage_notes", args)).text).not.toMatch(/delete\(|replace\(/);
  expect((await call("test_manage_notes", { action: "help", params: { action: "delete" } })).isError).toBe(true);
});

test("a read tool does not run a write", async () => {
  const { call, writes } = await notesServer({ options: { layout: "split" } });
  const { text } = await call("test_read_notes", { action: "update", id: 1, title: "x" });
  expect(text).toContain("test_write_notes update(");
  expect(writes()).toEqual([]);
});

test("an allowed action may look things up, unless the lookup is denied", async () => {
  const allowed = await notesServer({ env: { TEST_ALLOW: "notes.edit" } });
  expect((await allowed.run("notes.edit", { id: 1, title: "New" })).isError).toBe(false);
  const denied = await notesServer({ env: { TEST_DENY: "notes.get" } });
  expect((await denied.run("notes.edit", { id: 1, title: "New" })).isError).toBe(true);
  await denied.run("notes.update", { id: 1, title: "New", preview: true });
  expect(denied.requests).toEqual([]);
});

test("no undo is offered whose inverse is forbidden", async () => {
  const { run } = await notesServer({ env: { TEST_DENY: "notes.delete" } });
  const created = await run("notes.create", { title: "New" });
  expect([created.isError, handleIn(created, "undo")]).toEqual([false, undefined]);
});

test("hints follow the permitted actions", async () => {
  const hints = async (given) =>
    (await (await notesServer(given)).client.listTools()).tools.map((tool) => tool.annotations);
  const [reads, destroys] = [
    { readOnlyHint: true, destructiveHint: false, openWorldHint: true },
    { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  ];
  expect(await hints({})).toEqual([destroys, destroys]);
  expect(await hints({ env: { TEST_READ_ONLY: "true" } })).toEqual([reads, reads]);
  expect(await hints({ options: { layout: "split" } })).toEqual([reads, destroys, destroys, reads]);
});

test.each([
  [{ TEST_DENY: "notes.delet" }, 'TEST_DENY: "notes.delet" matches no domain.action. Did you mean notes.delete?'],
  [{ TEST_ALLOW: "notes" }, 'TEST_ALLOW: "notes" matches no domain.action.'],
  [{ TEST_READ_ONLY: "maybe" }, 'TEST_READ_ONLY must be 1 or 0, not "maybe".'],
  [{ TEST_MODE: "test" }, 'TEST_MODE must be live or mock, not "test".'],
  [{ TEST_CONFIRM: "all" }, "TEST_CONFIRM must be destructive, writes or none"],
])("%o is an error at start", async (env, message) => {
  await expect(notesServer({ env })).rejects.toThrow(message);
});
