import { expect, test } from "vitest";
import { notesServer } from "../../support/notes-api.ts";
import { documentWith, serve } from "../../support/server.ts";

test("help lists the tool's signatures, without what cursors do", async () => {
  const { text } = await (await notesServer()).call("test_manage_notes", { action: "help" });
  expect(text.split("\n")).toEqual(
    expect.arrayContaining(["list()", "create(title,colour?,pinned?:bool)", "share(ids?:[int])"]),
  );
});

test("a query gives five matches that begin with tool and action", async () => {
  const { text } = await (await notesServer()).call("test_manage_notes", {
    action: "help",
    params: '{"query":"remove a note"}',
  });
  expect(text).toMatch(/^test_manage_notes delete\(id:int\)(.*\ntest_manage_notes \w+\(){4}.*$/);
});

test("help for one action describes every input, however recursive", async () => {
  const schema = { $ref: "#/components/schemas/Tree" };
  const Tree = {
    type: "object",
    required: ["name"],
    properties: {
      name: { type: "string", description: "What it is called." },
      kind: { type: "string", enum: ["oak", "silver birch"], default: "oak" },
      branches: { type: "array", items: schema },
    },
  };
  const post = { summary: "Plant a tree", requestBody: { content: { "application/json": { schema } } } };
  const { call } = await serve({
    document: documentWith({ "/trees": { post } }, { components: { schemas: { Tree } } }),
  });
  const { text } = await call("test_manage_trees", { action: "help", params: { action: "create" } });
  expect(text).toContain("write: POST /trees\nPlant a tree\n- name What it is called.");
  expect(text).toContain('- kind?:oak|"silver birch" Default "oak".');
  expect(text).toContain("- branches?:[{name,branches?:[{name,");
});

test("a wrong action is answered with the likely signatures", async () => {
  const { call, requests } = await notesServer();
  expect((await call("test_manage_notes", { action: "delet", id: 1 })).text).toContain(
    "test_manage_notes delete(id:int)",
  );
  expect((await call("test_manage_notes", {})).text).toContain("Missing action. One of: help create delete");
  expect((await call("test_manage_note", { action: "list" })).text).toContain("Did you mean test_manage_notes?");
  expect(requests).toEqual([]);
});
