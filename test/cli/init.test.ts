import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { quickCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { shop } from "./shop.ts";

const SPEC = "shop.openapi.json";

function planFiles(server) {
  const files = readdirSync(join(server, "plan"), { recursive: true }).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(server, "plan", file), "utf8")]));
}

const awkward = shop(({ paths }) => {
  paths["/orders"].get.summary = "List\nbudget: 1\u0085name: other\u001b";
  paths["/true/{id}: #x"] = { get: paths["/orders/{id}"].get };
  paths["/3ds/null"] = { post: { responses: {} } };
});

test.each([[[]], [["--layout", "split", "--budget", "600", "--auth", "header:X-Token", "--exclude", "DELETE *"]]])(
  "the draft gives the same server as the options %j",
  async (options) => {
    const cwd = folderWith({ [SPEC]: awkward });
    expect((await quickCli([SPEC, "--out", "automatic", ...options], { cwd })).code).toBe(0);
    expect((await quickCli(["init", SPEC, ...options], { cwd })).code).toBe(0);
    expect(await quickCli(["shop.mcp.yaml", "--out", "drafted"], { cwd })).toMatchObject({ code: 0 });
    expect(planFiles(join(cwd, "drafted"))).toEqual(planFiles(join(cwd, "automatic")));
  },
);

test("a file is never overwritten, and a draft elsewhere finds its document and the editor's schema", async () => {
  const cwd = folderWith({ [SPEC]: shop(), "shop.mcp.yaml": "name: mine\n" });
  expect(await quickCli(["init", SPEC], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining("exists") });
  expect(readFileSync(join(cwd, "shop.mcp.yaml"), "utf8")).toBe("name: mine\n");

  await quickCli(["init", SPEC, "--annotations", "drafts/new.mcp.yaml"], { cwd });
  const draft = readFileSync(join(cwd, "drafts/new.mcp.yaml"), "utf8");
  expect(draft).toContain(`\nname: shop\nspec: ../${SPEC}\n`);
  expect(resolve(cwd, "drafts", /\$schema=(.*)/.exec(draft)[1])).toBe(resolve("mcp.schema.json"));
});

test("check stays fresh after init, and after the document has moved", async () => {
  const cwd = folderWith({ [SPEC]: shop(), [`moved/${SPEC}`]: shop() });
  await quickCli([SPEC], { cwd });
  expect((await quickCli(["check", `moved/${SPEC}`], { cwd })).code).toBe(0);
  await quickCli(["init", SPEC], { cwd });
  expect(await quickCli(["check", SPEC], { cwd })).toMatchObject({ code: 0 });
});

test("init warns where the document breaks the standard, also in a file that it refers to", async () => {
  const document = shop(({ paths }) => (paths["/orders"].get.parameters = [{ $ref: "parts.json#/state" }]));
  const state = { name: "state", in: "query", required: "yes", schema: { type: "string" } };
  const cwd = folderWith({ [SPEC]: document, "parts.json": { state } });
  expect((await quickCli(["init", SPEC, "--json"], { cwd })).json().warnings).toContainEqual({
    code: "invalid-document",
    message: "must be boolean",
    place: `${SPEC}#/paths/~1orders/get/parameters/0/required`,
  });
});
