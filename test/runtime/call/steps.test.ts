import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { notesServer } from "../../support/notes-api.ts";

const unasked = { TEST_CONFIRM: "none" };

test("steps draw on the call and on earlier replies", async () => {
  const { run, requests, writes } = await notesServer({ env: unasked });
  expect((await run("notes.replace", { id: 1 })).isError).toBe(false);
  expect(writes()).toEqual(["POST /notes", "DELETE /notes/1", "POST /notes/share"]);
  expect([requests[1].json(), requests[3].json()]).toEqual([{ title: "Note 1" }, { ids: [26] }]);
});

test("a guard refuses before any write", async () => {
  const { run, writes } = await notesServer({ env: unasked });
  expect(await run("notes.replace", { id: 2 })).toMatchObject({ isError: true, text: "Note 2 is pinned." });
  expect(writes()).toEqual([]);
});

test("a failure midway says which steps took effect", async () => {
  const fail = ({ method }) => method === "DELETE" && { status: 409, body: { message: "locked" } };
  const { text, isError } = await (await notesServer({ env: unasked, fail })).run("notes.replace", { id: 1 });
  expect(isError).toBe(true);
  expect(text).toMatch(
    /^Stopped at original: .*409.*locked.*\nTook effect: copy \(POST \/notes\)\.\nNot run: shared\.$/s,
  );
});

test("a long batch is split, and its replies are merged with each item's fate", async () => {
  const { run, requests } = await notesServer();
  const { text, isError } = await run("notes.share", { ids: [1, 2, 99, 4, 5] });
  expect(requests.map((request) => request.json().ids)).toEqual([[1, 2], [99, 4], [5]]);
  expect(isError).toBe(true);
  expect(text).toContain("99|no such note\n1|\n2|\n4|\n5|");
});

test("a batch that fails midway says which part went through", async () => {
  const fail = (request) => request.json().ids.includes(3) && { status: 400, body: { message: "no" } };
  const { text } = await (await notesServer({ fail })).run("notes.share", { ids: [1, 2, 3, 4, 5] });
  expect(text).toContain("POST /notes/share, request 1 of 3: 1 to 2");
});

test("an update reports what changed and what did not take", async () => {
  const { text } = await (await notesServer()).run("notes.edit", { id: 1, title: "New", colour: "plaid" });
  expect(text).toContain('title: "Note 1" → "New"\nDid not take: colour is null\n');
});

test("undo restores the earlier values, null too, and works once", async () => {
  const { run, notes } = await notesServer();
  const undo = handleIn(await run("notes.edit", { id: 1, title: "New", colour: "red" }), "undo");
  expect((await run("notes.update", { undo })).isError).toBe(true);
  await run("notes.edit", { undo, preview: true });
  expect(notes.get(1).title).toBe("New");
  expect((await run("notes.edit", { undo })).isError).toBe(false);
  expect(notes.get(1)).toEqual({ id: 1, title: "Note 1", pinned: false, colour: null });
  expect((await run("notes.edit", { undo })).isError).toBe(true);
});

test("undo refuses when the record has changed since", async () => {
  const { run, notes, writes } = await notesServer();
  const undo = handleIn(await run("notes.edit", { id: 1, title: "New" }), "undo");
  notes.get(1).title = "Newer";
  expect((await run("notes.edit", { undo })).text).toBe(
    'Not undone: the record has changed since.\ntitle: "New" → "Newer"',
  );
  expect(writes()).toHaveLength(1);
});

test("a destructive inverse needs consent of its own", async () => {
  const { run, writes } = await notesServer();
  const undo = handleIn(await run("notes.create", { title: "New" }), "undo");
  const confirm = handleIn(await run("notes.create", { undo }), "confirm");
  expect(writes()).toEqual(["POST /notes"]);
  await run("notes.create", { undo, confirm });
  expect(writes()).toEqual(["POST /notes", "DELETE /notes/26"]);
});

test("a write that cannot be read back is no failure", async () => {
  let reads = 0;
  const fail = ({ method }) => method === "GET" && ++reads > 1 && { status: 403, body: { message: "no" } };
  const { text, isError } = await (await notesServer({ fail })).run("notes.edit", { id: 1, title: "New" });
  expect(isError).toBe(false);
  expect(text).toContain("Done, but not checked further");
});
