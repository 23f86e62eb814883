import fc from "fast-check";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../generator/base/package.ts";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { createEngine } from "../../../templates/runtime/engine/engine.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { connect, handleIn } from "../../support/connect.ts";
import { notesServer } from "../../support/notes-api.ts";

const DELETE_TWENTY = `const notes = await api("notes.list");
await api("notes.create", { title: "Log " + Math.random() + Date.now() + crypto.randomUUID() });
for (const { id } of notes.slice(0, 20)) await api("DELETE /notes/" + id);
return (await api("notes.list")).length;`;
const deletes = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => `DELETE /notes/${from + at}`);

test("twenty deletes take one consent, which any replica honours once, for just what it showed", async () => {
  const { plan, notes, writes, requests, url } = await notesServer();
  const store = memoryStore();
  const replica = () => connect(planInMemory(plan), { TEST_BASE_URL: url }, undefined, store);
  const asked = await (await replica()).call("test_run", { code: DELETE_TWENTY });
  expect(asked.text).toContain(`/notes/{${Array.from({ length: 20 }, (_, at) => at + 1).join(", ")}}`);
  expect(asked.text).toContain("Sent: 1 notes.create");
  expect(writes()).toEqual(["POST /notes"]);

  const stored = [...notes];
  notes.clear();
  for (const [id, note] of [[99, { id: 99 }], ...stored]) notes.set(id, note);
  const [before, confirm, { call }] = [requests.length, handleIn(asked, "confirm"), await replica()];
  expect((await call("test_run", { code: "1", confirm })).text).toContain("another program");
  expect((await call("test_run", { confirm })).text).toMatch(/^7\n/);
  expect(requests[before].method).toBe("DELETE");
  expect(writes()).toEqual(["POST /notes", ...deletes(1, 20)]);
  expect((await call("test_run", { code: DELETE_TWENTY, confirm })).text).toContain("used or expired");
  expect(writes()).toHaveLength(21);
});

test.each([
  [
    'const { id } = await api("notes.create", { title: "a" }); await api("notes.delete", { id })',
    2,
    ["POST /notes", "DELETE /notes/26"],
  ],
  [
    'await Promise.all([1, 2, 3].map((id) => api("notes.update", { id, title: new Date().toISOString() })))',
    1,
    [1, 2, 3].map((id) => `PATCH /notes/${id}`),
  ],
  [
    'for (let n; (n = await api("notes.list", { limit: 1 }))[0].id < 3; ) await api("notes.delete", { id: n[0].id })',
    1,
    deletes(1, 2),
  ],
  [
    'for (let id = 1; id <= 20; id++) if ((await api("notes.delete", { id })).status > 0) continue; else break',
    1,
    deletes(1, 20),
  ],
  [
    'for (let id = 1; id <= 20; id++) { await api("notes.delete", { id }); if (await api("notes.get", { id }).catch(() => 0)) break }',
    1,
    deletes(1, 20),
  ],
  [
    'for (const id of [1, 2, 3, 4]) (await api("notes.update", { id, title: "a" })).pinned.toString()',
    2,
    [1, 2, 3, 4].map((id) => `PATCH /notes/${id}`),
  ],
  [
    'for (let page; (page = await api("notes.list", { page: 1 })).length; ) for (const { id } of page) await api("notes.delete", { id })',
    1,
    deletes(1, 25),
  ],
  ['for (const _ of "abc") await api("notes.create", { title: "a" })', 1, Array(3).fill("POST /notes")],
  ['await api("notes.create", { title: crypto.randomUUID() })', 1, ["POST /notes"]],
])("with TEST_CONFIRM=writes, %s takes %i consents", async (code, count, sent) => {
  const { call, writes } = await notesServer({ env: { TEST_CONFIRM: "writes" } });
  let [result, consents] = [await call("test_run", { code }), 0];
  expect(writes()).toEqual([]);
  for (; handleIn(result, "confirm"); consents++)
    result = await call("test_run", { confirm: handleIn(result, "confirm") });
  expect([consents, result.isError, writes().sort()]).toEqual([count, false, sent.sort()]);
});

test("a write made from a reply that is still to come is not shown with a hole in it", async () => {
  const { call } = await notesServer({ env: { TEST_CONFIRM: "writes" } });
  const code = `const { id } = await api("notes.create", { title: "a" });
    await api("notes.update", { id: 1, title: "See " + id })`;
  expect((await call("test_run", { code })).text).toMatch(/^Not sent yet:\nPOST .*\nand 1 notes.update\nTo go on/);
});

test("a program cannot confirm itself, nor use a plain call's confirmation", async () => {
  const { call, run, writes } = await notesServer();
  const confirm = handleIn(await run("notes.delete", { id: 1 }), "confirm");
  const code = `api("notes.delete", { id: 1, confirm: "${confirm}" })`;
  expect((await call("test_run", { code })).text).toContain("cannot pass confirm");
  expect((await call("test_run", { code: 'api("DELETE /notes/1")', confirm })).isError).toBe(true);
  expect(writes()).toEqual([]);
});

test("where the person can be asked, only their answer counts", async () => {
  const { plan, writes, url } = await notesServer();
  const engine = createEngine({
    plan: planInMemory(plan),
    env: { TEST_BASE_URL: url },
    store: memoryStore(),
    sandbox: SANDBOX,
  });
  const caller = { id: "local", remote: false, canAsk: true, signal: new AbortController().signal };
  const args = { code: 'for (const id of [1, 2]) await api("notes.delete", { id })' };
  const ask = async () => (await engine.call("test_run", args, caller)).question.handle;
  expect((await engine.call("test_run", { ...args, confirm: await ask() }, caller)).isError).toBe(true);
  const declined = await engine.call("test_run", args, { ...caller, answer: { handle: await ask(), accepted: false } });
  expect(declined.content[0].text).toContain("TEST_CONFIRM");
  expect(writes()).toEqual([]);
  await engine.call("test_run", args, { ...caller, answer: { handle: await ask(), accepted: true } });
  expect(writes()).toEqual(deletes(1, 2));
});

test("whatever the order of calls, each write is sent once, and no delete before its consent", async () => {
  const kinds = {
    read: 'api("GET /notes/25")',
    edit: 'api("notes.update", { id: 24, title: "ID" })',
    drop: 'api("DELETE /notes/ID")',
    wait: "new Promise((done) => setTimeout(done, 2))",
  };
  const lanes = fc.array(fc.array(fc.constantFrom(...Object.keys(kinds)), { maxLength: 4 }), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.asyncProperty(lanes, async (steps) => {
    const { call, requests } = await notesServer();
    let id = 0;
    const numbered = steps.map((lane) => lane.map((kind) => ({ kind, id: ++id })));
    const texts = numbered.map((lane) =>
      lane.map((step) => `await ${kinds[step.kind].replace("ID", step.id)};`).join(""),
    );
    const first = await call("test_run", {
      code: `await Promise.all([${texts.map((text) => `(async () => {${text}})()`)}])`,
    });
    expect(requests.filter(({ method }) => method === "DELETE")).toEqual([]);
    const confirm = handleIn(first, "confirm");
    const last = confirm ? await call("test_run", { confirm }) : first;
    expect([last.isError, handleIn(last, "confirm")]).toEqual([false, undefined]);
    const sent = requests.flatMap((one) =>
      one.method === "GET" ? [] : Number(one.text ? one.json().title : one.path.slice(7)),
    );
    const meant = numbered.flat().flatMap((step) => (/edit|drop/.test(step.kind) ? step.id : []));
    expect(sent.sort((a, b) => a - b)).toEqual(meant);
  });
  await fc.assert(property, { seed: 13, numRuns: 25 });
});
