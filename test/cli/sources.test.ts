import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readApi } from "../../generator/openapi/read.ts";
import { documentWith, refusalOf } from "../openapi/documents.ts";
import { cli, quickCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";

const FILES = {
  "a.json": documentWith({ paths: { "/lamps": { get: {}, delete: {} } } }),
  "b.json": documentWith({ paths: { "/bulbs": { get: {} } } }),
  "fixes/one.json": {
    overlay: "1.0.0",
    actions: [
      { target: "$..delete", remove: true },
      { target: "$.info", update: { title: "Store" } },
    ],
  },
};
const HEADER = ["--header", "X-Token: s3cret"];
const guarded = ({ headers }) => (headers["x-token"] === "s3cret" ? { body: FILES["a.json"] } : { status: 401 });

test("the lock keeps the documents and the overlays for later runs", async () => {
  const cwd = folderWith(FILES);
  const run = (...line) => quickCli(line, { cwd });
  const first = await run("from", "a.json", "b.json", "--overlay", "fixes/one.json", "--json");
  expect(first.json()).toMatchObject({ name: "store", operations: 2, warnings: [] });
  expect((await run("from", "a.json", "b.json")).stdout).toMatch(/--overlay=fixes\/one.json.*up to date/s);
  expect((await run("check")).code).toBe(0);
  expect((await run("report", "a.json", "b.json", "--json")).json().name).toBe("store");
  writeFileSync(join(cwd, "fixes/one.json"), "{}");
  expect((await run("from", "a.json", "b.json")).stderr).toContain("not an OpenAPI Overlay");
  expect(readdirSync(join(cwd, "generated"))).toEqual(["store"]);
});

test("init writes the documents and the overlays into the annotation file", async () => {
  const cwd = folderWith(FILES);
  await quickCli(["init", "a.json", "b.json", "--overlay", "fixes/one.json", "--out", "specs"], { cwd });
  const text = readFileSync(join(cwd, "specs/a.mcp.yaml"), "utf8");
  expect(text).toContain("spec:\n  - ../a.json\n  - ../b.json\noverlays:\n  - ../fixes/one.json\n");
  expect((await quickCli(["--json"], { cwd })).json().servers).toMatchObject([{ operations: 2, errors: [] }]);
});

test("a header fetches the document, and is neither written nor printed", async () => {
  const [{ url }, cwd] = [await loopback(guarded), folderWith()];
  const { code, stdout, stderr } = await quickCli(["from", `${url}/api`, ...HEADER, "--json"], { cwd });
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
  expect([code, [stdout, stderr, ...written].some((text) => text.includes("s3cret"))]).toEqual([0, false]);
  const called = await cli(["call", `${url}/api`, "lamps.list", ...HEADER], { cwd, env: { DEPOT_MOCK: "1" } });
  expect(called.code).toBe(0);
});

test("a header reaches no other origin: by redirect, by $ref, or as another document", async () => {
  const other = await loopback(() => ({ body: FILES["b.json"] }));
  const linking = documentWith({
    paths: { "/lamps": { $ref: `${other.url}/c#/paths/~1bulbs` }, "/own": { $ref: "/own" } },
  });
  const home = await loopback(({ path }) =>
    path === "/moved" ? { status: 302, headers: { location: other.url } } : { body: linking },
  );
  await readApi([`${home.url}/api`, `${home.url}/moved`, `${other.url}/b`], {
    headers: [HEADER[1]],
    allowRefs: [other.url],
  });
  expect(home.requests.map(({ headers }) => headers["x-token"])).toEqual(Array(3).fill("s3cret"));
  expect(other.requests.map(({ headers }) => headers["x-token"])).toEqual(Array(3).fill(undefined));
});

test("without a SPEC, a header is refused if the servers' documents are on several origins", async () => {
  const [one, two] = [await loopback(guarded), await loopback(guarded)];
  const cwd = folderWith({ "specs/a.mcp.yaml": { spec: one.url }, "specs/b.mcp.yaml": { spec: two.url } });
  const { code, stderr } = await quickCli(HEADER, { cwd });
  expect([code, one.requests, two.requests, stderr]).toEqual([2, [], [], expect.stringContaining("Name one SPEC")]);
});

test.each([["Bearer s3cret"], ["Authorization:", "s3cret"], ["A: s3cret\nB: 1"]])(
  "a faulty header is not shown: %j",
  async (...words) => {
    const { code, stderr } = await quickCli(["from", "a.json", "--header", ...words], { cwd: folderWith(FILES) });
    expect([code, stderr.includes("s3cret"), stderr.includes("in quotes")]).toEqual([1, false, true]);
  },
);

test.each([
  ["a 401", () => ({ status: 401 })],
  ["a sign-in page", () => ({ body: '<html><input type="password">' })],
  [
    "a redirect to a page",
    ({ path }) => (path === "/api" ? { status: 302, headers: { location: "/x?s3cret" } } : { body: "<html>" }),
  ],
  [
    "a redirect to a failing sign-in",
    ({ path }) => (path === "/api" ? { status: 302, headers: { location: "/login" } } : { status: 500 }),
  ],
])("%s says how to log in", async (_, answer) => {
  const message = await refusalOf(readApi(`${(await loopback(answer)).url}/api`));
  expect(message).toContain("--header 'Authorization: Bearer TOKEN'");
  expect(message).not.toContain("s3cret");
});

test.each([
  ["?group=v2&format=json", "?group=v2&format=json", []],
  ["?group=v2&sig=s3cret", "?group=v2", ["shortened-url"]],
])("init keeps what selects the document in %s, and says what it leaves out", async (query, kept, codes) => {
  const [{ url }, cwd] = [await loopback(guarded), folderWith()];
  const outcome = await quickCli(["init", `${url}/api${query}`, ...HEADER, "--json"], { cwd });
  const text = readFileSync(outcome.json().file, "utf8");
  expect(outcome.json().warnings.map(({ code }) => code)).toEqual(codes);
  expect(text).toContain(`spec: ${url}/api${kept}\n`);
  expect(text + outcome.stdout).not.toContain("s3cret");
});
