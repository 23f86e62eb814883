import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";
import { replies, shop, snapshot, workspace } from "./shop.ts";

const LOCK = "mcp-gen.lock.json";

async function generated(...given) {
  const space = workspace(...given);
  await space.generate();
  return space;
}

const reversed = (value) =>
  Array.isArray(value)
    ? value.map(reversed)
    : typeof value === "object"
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, child]) => [key, reversed(child)])
            .reverse(),
        )
      : value;

test("check writes nothing, and another folder or key order changes nothing", async () => {
  const space = workspace(reversed(shop()));
  expect(await space.check()).toMatchObject({ fresh: false, files: { missing: expect.arrayContaining([LOCK]) } });
  expect(existsSync(space.out)).toBe(false);
  await space.generate();
  expect(snapshot(space.out)).toEqual(snapshot((await generated()).out));
});

test("a new operation rewrites only its tool's file and the indexes, and the user's files stay", async () => {
  const space = await generated();
  space.write(".env", "SHOP_KEY=mine");
  space.write("src/hooks.ts", "export const hooks = {};");
  space.write("plan/tools/notes.txt", "mine");
  const [before, inode] = [snapshot(space.out), statSync(join(space.out, "plan/tools/orders.json")).ino];
  space.document.paths["/users"].post = { tags: ["users"], responses: replies({}) };
  await space.generate();
  const after = snapshot(space.out);
  expect(
    Object.keys({ ...before, ...after })
      .filter((path) => before[path] !== after[path])
      .sort(),
  ).toEqual(["README.md", LOCK, "plan/index.json", "plan/routes.json", "plan/tools/users.json", "tools/users.md"]);
  expect(statSync(join(space.out, "plan/tools/orders.json")).ino).toBe(inode);
  expect(existsSync(join(space.out, ".mcp-gen"))).toBe(false);
});

test("a hand edit is neither overwritten nor removed, even with accept, until the file is deleted", async () => {
  const space = await generated();
  const edited = ["plan/tools/users.json", "src/runtime/launch.js"];
  for (const path of edited) space.write(path, `${space.read(path)} `);
  delete space.document.paths["/users"];
  const before = snapshot(space.out);
  const refused = await space.generate({ accept: true });
  expect(refused.files.edited).toEqual(edited);
  expect(refused.blockers[0].message).toMatch(/annotation file or src\/hooks.ts, then delete/);
  expect(snapshot(space.out)).toEqual(before);
  for (const path of edited) rmSync(join(space.out, path));
  expect(await space.generate({ accept: true })).toMatchObject({
    blockers: [],
    files: { missing: ["src/runtime/launch.js"] },
  });
});

test("CRLF line ends are no edit", async () => {
  const space = await generated();
  for (const [path, text] of Object.entries(snapshot(space.out))) space.write(path, text.replaceAll("\n", "\r\n"));
  expect((await space.check()).fresh).toBe(true);
  expect(await space.generate({ budget: 200 })).toMatchObject({ blockers: [], fresh: false });
});

test("somebody else's folder or file is refused", async () => {
  const out = folderWith({ "notes.txt": "mine" });
  for (const target of [out, join(out, "notes.txt")])
    expect((await workspace().generate({ out: target, accept: true })).blockers).toMatchObject([
      { code: "foreign-folder" },
    ]);
  expect(readdirSync(out)).toEqual(["notes.txt"]);
});

test("a new repository counts as an empty folder", async () => {
  const out = folderWith({ ".git/HEAD": "", ".DS_Store": "" });
  expect((await workspace().generate({ out })).blockers).toEqual([]);
});

test("a link is never followed out of the folder", async () => {
  const space = await generated();
  const elsewhere = folderWith();
  rmSync(join(space.out, "plan/tools"), { recursive: true });
  symlinkSync(elsewhere, join(space.out, "plan/tools"), "junction");
  expect((await space.generate()).files.edited).toEqual(["plan/tools"]);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("a lock that cannot be trusted is an error that loses nothing", async () => {
  const space = await generated();
  const lock = space.read(LOCK);
  const owning = (path) => lock.replace('"README.md"', JSON.stringify(path));
  for (const [text, error] of [
    [lock.replace('"lockVersion": 1', '"lockVersion": 2'), /format 2.*Upgrade/],
    [lock.replace('  "options"', '<<<<<<< ours\n  "options"'), /lock\.json:5: has merge-conflict markers/],
    [lock.slice(0, 200), /damaged \(not JSON\)/],
    ["null", /damaged/],
    [lock.replace('"users.list"', '"../users.list"'), /damaged/],
    ...["../shop.openapi.json", "/shop.json", "plan/../../x", "C:/x", "..\\x"].map((path) => [owning(path), /damaged/]),
  ]) {
    space.write(LOCK, text);
    await expect(space.generate({ accept: true })).rejects.toThrow(error);
    expect(space.read(LOCK)).toBe(text);
  }
});

test("a recorded option holds until its key in the annotation file is edited", async () => {
  const space = workspace(shop(), { budget: 900 });
  const { tokens } = await space.generate({ budget: 150, name: "store" });
  expect(await space.check()).toMatchObject({ fresh: true, name: "store", tokens });
  space.annotations.budget = 800;
  expect((await space.generate()).tokens.after).toBeGreaterThan(tokens.after);
  expect(JSON.parse(space.read(LOCK))).toMatchObject({ spec: "../shop.openapi.json", options: { name: "store" } });
  expect(JSON.parse(space.read(LOCK)).options).not.toHaveProperty("budget");
});

test("a recorded annotation file applies again", async () => {
  const space = workspace();
  mkdirSync(join(space.root, "notes"));
  writeFileSync(join(space.root, "notes/other.yaml"), "layout: split");
  await space.generate({ annotations: join(space.root, "notes/other.yaml") });
  expect((await space.check()).fresh).toBe(true);
});

test("the lock keeps a document's URL without its credentials or query", async () => {
  const { url } = await loopback(() => ({ body: shop() }));
  const space = workspace();
  await space.generate({ spec: `${url.replace("//", "//user:hunter2@")}/api.json?token=hunter2` });
  expect(JSON.parse(space.read(LOCK)).spec).toBe(`${url}/api.json`);
  expect(JSON.stringify(snapshot(space.out))).not.toContain("hunter2");
});

test("runs at the same time agree", async () => {
  const space = workspace();
  const runs = await Promise.all([200, 300, 900].map((budget) => space.generate({ budget })));
  expect(runs.flatMap(({ blockers }) => blockers)).toEqual([]);
  expect((await space.check()).fresh).toBe(true);
});
