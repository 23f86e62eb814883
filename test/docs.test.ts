import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { annotationJsonSchema } from "../generator/annotations/schema.ts";
import { COMMANDS } from "../generator/cli/commands.ts";
import { FLAGS } from "../generator/cli/flags.ts";
import { CONTROLS } from "../templates/model/definitions/controls.ts";
import { inputsOf } from "../templates/model/plan/inputs.ts";
import { OAUTH_CREDENTIALS, OAUTH_SETTINGS } from "../templates/model/settings/credentials.ts";
import { SETTINGS } from "../templates/model/settings/settings.ts";
import { sampleArguments } from "../templates/runtime/mock/sample.ts";
import { LIMITS } from "../templates/runtime/sandbox/guest/messages.ts";
import { folderWith } from "./support/folder.ts";
import { followPage } from "./support/manual.ts";
import { planOf, serve } from "./support/server.ts";

const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);
const read = (page) => readFileSync(page, "utf8");

// The benchmarks write their own page, and its commands take minutes.
const withExamples = PAGES.filter((page) => read(page).includes("```") && !page.endsWith("benchmarks.md"));

test.each(withExamples)("the examples of %s run, and print what it shows (else: npm run docs)", async (page) => {
  await expect(await followPage(page)).toMatchFileSnapshot(join("..", page));
});

const annotationFiles = PAGES.flatMap((page) =>
  [...read(page).matchAll(/^```yaml\n(# shop\.mcp\.yaml\n.*?)^```/gms)].map(([, text]) => [page, text]),
);

test.each(annotationFiles)(
  "annotation file %# (%s) plans without a warning, and its actions answer",
  async (_, text) => {
    const folder = folderWith({ "shop.mcp.yaml": text });
    const sources = { document: "docs/shop.openapi.yaml", annotations: join(folder, "shop.mcp.yaml") };
    const { plan, warnings } = await planOf(sources);
    expect(warnings).toEqual([]);
    const { run } = await serve(sources);
    const lookup = (name) => plan.schemas[name];
    const [, id] = /"id":(\d+)/.exec((await run("GET /orders", { state: "open" }, { detail_level: "full" })).text);
    for (const [name, action] of Object.entries(plan.actions.orders)) {
      const params = sampleArguments(inputsOf(action, lookup), lookup);
      const result = await run(`orders.${name}`, { ...params, ...(params.id && { id }), preview: true });
      expect(result.isError, result.text).toBe(false);
    }
  },
);

function annotationKeys() {
  const keys = [];
  JSON.parse(annotationJsonSchema(), (key, value) => {
    if (key === "properties") keys.push(...Object.keys(value));
    return value;
  });
  return keys;
}

const settings = Object.keys({ ...SETTINGS, ...OAUTH_CREDENTIALS, ...OAUTH_SETTINGS });

test.each([
  ["docs/command-line.md", [...Object.keys(COMMANDS), ...Object.keys(FLAGS).map((flag) => `--${flag}`)]],
  ["docs/settings.md", settings.map((setting) => `NAME_${setting.toUpperCase()}`)],
  ["docs/running.md", Object.keys(CONTROLS)],
  ["docs/annotations.md", annotationKeys()],
])("the reference in %s names everything that the code has", (page, names) => {
  const quoted = new Set(
    read(page)
      .match(/`[^`\n]+`/g)
      .flatMap((code) => code.match(/[\w-]+/g)),
  );
  expect(names.filter((name) => !quoted.has(name))).toEqual([]);
});

test("the stated limits of a program are the sandbox's", () => {
  const stated = read("docs/programs.md")
    .split("## Limits")[1]
    .match(/(?<=\| )[\d,]+/g);
  expect(stated).toEqual(Object.values(LIMITS).map((limit) => limit.toLocaleString("en")));
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const anchorOf = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return (
      !existsSync(file) ||
      (anchor &&
        !read(file)
          .match(/(?<=^#+ ).*/gm)
          .map(anchorOf)
          .includes(anchor))
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
