import { describe, expect, onTestFinished, test, vi } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { notesServer } from "../../support/notes-api.ts";

describe.each(["domain", "split", "flat"])("in the %s layout", (layout) => {
  test("no previewed or unconfirmed write arrives", async () => {
    const { run, writes } = await notesServer({ options: { layout } });
    for (const action of ["notes.update", "notes.edit"]) {
      await run(action, { id: 1, title: "New", preview: true });
      await run(action, { id: 1, title: "New" }, { preview: "true" });
    }
    for (const action of ["notes.delete", "notes.replace"]) {
      expect((await run(action, { id: 1 })).text).toContain('"confirm":"');
      expect((await run(action, {}, { id: 1, confirm: true })).text).toContain('"confirm":"');
      expect((await run(action, { id: 1, confirm: "k123456" })).isError).toBe(true);
    }
    expect(writes()).toEqual([]);
  });

  test("preview, paging and confirmation survive a client that strips undeclared arguments", async () => {
    const { client, run, writes } = await notesServer({ options: { layout } });
    const { tools } = await client.listTools();
    const send = client.callTool.bind(client);
    client.callTool = ({ name, arguments: args }) => {
      const { properties } = tools.find((tool) => tool.name === name).inputSchema;
      return send({ name, arguments: Object.fromEntries(Object.entries(args).filter(([key]) => key in properties)) });
    };
    expect((await run("notes.list", { cursor: handleIn(await run("notes.list"), "cursor") })).text).toContain(
      "Note 11",
    );
    const confirm = handleIn(await run("notes.delete", { id: 3, preview: true }), "confirm");
    expect(writes()).toEqual([]);
    await run("notes.delete", { id: 3, confirm });
    expect(writes()).toEqual(["DELETE /notes/3"]);
  });
});

test("a confirmation fits its own arguments, once", async () => {
  const { run, writes } = await notesServer();
  const confirm = handleIn(await run("notes.delete", { id: 1 }), "confirm");
  expect((await run("notes.delete", { id: 3, confirm })).text).toContain("other arguments");
  expect((await run("notes.replace", { id: 1, confirm })).text).toContain("other arguments");
  const both = await Promise.all([
    run("notes.delete", { id: 1, confirm }),
    run("notes.delete", {}, { id: "1", confirm }),
  ]);
  expect(both.map(({ isError }) => isError).sort()).toEqual([false, true]);
  expect(writes()).toEqual(["DELETE /notes/1"]);
});

test("a confirmation expires", async () => {
  const { run, writes } = await notesServer();
  const confirm = handleIn(await run("notes.delete", { id: 1 }), "confirm");
  vi.useFakeTimers({ toFake: ["Date", "performance"], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
  vi.advanceTimersByTime(60 * 60_000);
  expect((await run("notes.delete", { id: 1, confirm })).text).toContain("used or expired");
  expect(writes()).toEqual([]);
});

test.each([
  ["writes", []],
  ["destructive", ["POST /notes"]],
  ["none", ["POST /notes", "DELETE /notes/1"]],
])("with CONFIRM=%s, these go out unasked: %j", async (TEST_CONFIRM, sent) => {
  const { run, writes } = await notesServer({ env: { TEST_CONFIRM } });
  await run("notes.create", { title: "New" });
  await run("notes.delete", { id: 1 });
  expect(writes()).toEqual(sent);
});

test.each(["notes.update", "notes.edit"])("a preview of %s shows what would change from what", async (action) => {
  const { run } = await notesServer();
  const { text } = await run(action, { id: 1, title: "New", pinned: false, preview: true });
  expect(text).toMatch(/PATCH \S*\/notes\/1/);
  expect(text).toMatch(/Would change:\ntitle: "Note 1" → "New"$/);
});

test("a preview covers every step, and says which wait for a reply", async () => {
  const { text } = await (await notesServer()).run("notes.replace", { id: 1, preview: true });
  expect(text).toMatch(/POST .*Note 1.*DELETE .*POST \/notes\/share, with the reply of copy/s);
});

test("a hook changes a request and a result, but sends no write of its own", async () => {
  const hooks = {
    request(request, call) {
      request.headers["x-action"] = call.action;
      if (call.arguments.id === 2) request.method = "DELETE";
    },
    result: (value) => ({ shouted: value.title.toUpperCase() }),
  };
  const { run, requests, writes } = await notesServer({ hooks });
  expect((await run("notes.get", { id: 1 })).text).toBe("shouted: NOTE 1");
  expect(requests[0].headers["x-action"]).toBe("notes.get");
  await run("notes.get", { id: 2 });
  await run("notes.delete", { id: 1 });
  await run("notes.update", { id: 1, title: "New", preview: true });
  expect(writes()).toEqual([]);
});
