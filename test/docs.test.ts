import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { inputsOf } from "../templates/model/plan/inputs.ts";
import { sampleArguments } from "../templates/runtime/mock/sample.ts";
import { cli, quickCli } from "./support/cli.ts";
import { folderWith } from "./support/folder.ts";
import { planOf, serve } from "./support/server.ts";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const read = (page) => readFileSync(page, "utf8");
const blocksOf = (page, language) =>
  [...read(page).matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, kind, text]) => (kind === language ? text : []));
const commandsOf = (page) => blocksOf(page, "sh").flatMap((block) => block.match(/(?<=npx mcp-gen)[^#\n]*/g) ?? []);

test.each(PAGES.filter((page) => commandsOf(page).length > 0))("the commands of %s run", async (page) => {
  const cwd = folderWith();
  for (const folder of ["specs", "docs"]) cpSync(folder, join(cwd, folder), { recursive: true });
  for (const command of commandsOf(page)) {
    const args = (command.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));
    const { code, stderr } = await (args[0] === "call" ? cli : quickCli)(args, { cwd });
    expect(code, `${command}\n${stderr}`).toBe(0);
  }
});

const examples = PAGES.flatMap((page) => blocksOf(page, "yaml")).filter((text) =>
  text.includes("spec: shop.openapi.yaml"),
);

test.each(examples)("annotation example %# plans without a warning, and its actions answer", async (text) => {
  const sources = {
    document: "docs/shop.openapi.yaml",
    annotations: join(folderWith({ "shop.mcp.yaml": text }), "shop.mcp.yaml"),
  };
  const { plan, warnings } = await planOf(sources);
  expect(warnings).toEqual([]);
  const { run } = await serve(sources);
  const lookup = (name) => plan.schemas[name];
  const [id] = /^\d+/m.exec((await run("GET /orders", { state: "open" })).text);
  for (const [name, action] of Object.entries(plan.actions.orders)) {
    const params = sampleArguments(inputsOf(action, lookup), lookup);
    const result = await run(`orders.${name}`, { ...params, ...(params.id && { id }), preview: true });
    expect(result.isError, result.text).toBe(false);
  }
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    const anchors = () =>
      read(file)
        .match(/(?<=^#+ ).*/gm)
        .map((title) =>
          title
            .toLowerCase()
            .replace(/[^\w ]/g, "")
            .replaceAll(" ", "-"),
        );
    return !existsSync(file) || (anchor && !anchors().includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
