import { existsSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { handlesOf } from "../../../templates/runtime/handles/handles.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { readFile } from "../../../templates/runtime/results/files.ts";
import { folderWith } from "../../support/folder.ts";
import { stage } from "./stage.ts";

const bytes = Buffer.from([37, 80, 68, 70, 0, 255]);
const pdf = (name) => ({ file: { bytes, mediaType: "application/pdf", name } });
const pathIn = ({ text }) => text.slice(text.indexOf("): ") + 3);

test.each([
  ["label.pdf", "label-2.pdf"],
  ["../../.profile", "profile.pdf"],
  ["C:\\x\\nul.pdf", "nul_.pdf"],
  ['a "b"\n.pdf', "a_b_.pdf"],
  [undefined, "lamps-list.pdf"],
])("a file called %j is saved as %s, and overwrites nothing", async (name, want) => {
  const folder = folderWith({ "label.pdf": "mine" });
  const path = pathIn(await stage(pdf(name), { env: { TEST_DOWNLOAD_DIR: folder } }).call());
  expect([path, readFileSync(path)]).toEqual([join(folder, want), bytes]);
  expect(readFileSync(join(folder, "label.pdf"), "utf8")).toBe("mine");
});

test("a small image is a block, and a large one a file in a private folder", async () => {
  const small = await stage({ file: { bytes, mediaType: "image/png" } }).call();
  expect(small.content).toEqual([{ type: "image", mimeType: "image/png", data: bytes.toString("base64") }]);
  const path = pathIn(await stage({ file: { bytes: Buffer.alloc(800_000), mediaType: "image/png" } }).call());
  const { mode } = statSync(dirname(path));
  rmSync(dirname(path), { recursive: true });
  expect(basename(path)).toBe("lamps-list.png");
  if (process.platform !== "win32") expect(mode & 0o77).toBe(0);
});

test("a folder that cannot be written names the setting", async () => {
  const env = { TEST_DOWNLOAD_DIR: join(folderWith({ file: "" }), "file") };
  await expect(stage(pdf(), { env }).call()).rejects.toThrow("Check TEST_DOWNLOAD_DIR.");
});

test("a remote caller gets a resource that no one else can read", async () => {
  const store = memoryStore();
  const { call, presentation } = stage(pdf("label.pdf"), { store, caller: { remote: true } });
  const link = (await call()).content.at(-1);
  expect(link).toMatchObject({ type: "resource_link", name: "label.pdf", mimeType: "application/pdf", size: 6 });
  expect(await readFile(presentation.handles, link.uri)).toEqual({
    mimeType: "application/pdf",
    blob: bytes.toString("base64"),
  });
  expect(await readFile(handlesOf(store, "other"), link.uri)).toBeUndefined();
});

test("a download removes those of an earlier day, and nothing else", async () => {
  const folder = folderWith({ "mcp-downloads-a/old.pdf": "", "mcp-downloads-b/new.pdf": "", "other/old.pdf": "" });
  for (const path of ["mcp-downloads-a/old.pdf", "mcp-downloads-a", "other/old.pdf"])
    utimesSync(join(folder, path), 1, 1);
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  await stage(pdf("label.pdf")).call();
  const left = ["mcp-downloads-a", "mcp-downloads-b/new.pdf", "other/old.pdf"].map((path) =>
    existsSync(join(folder, path)),
  );
  expect(left).toEqual([false, true, true]);
});
