import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { clip } from "../../templates/model/words.ts";
import { counted, figure, ratio, sum } from "../base/numbers.ts";
import { problem } from "../base/problem.ts";
import { largestFields } from "../measure/fields.ts";
import { PARTS, type ToolCost } from "../measure/parts.ts";
import { type Report, report } from "../measure/report.ts";
import { reportPage } from "../measure/report-page.ts";
import { leftOut } from "./diagnostics.ts";
import type { Given } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { table } from "./table.ts";
import { type Line, print, printAside, printJson, styled } from "./terminal.ts";

const TOOLS_SHOWN = 30;
const RESULTS_SHOWN = 20;
const FIELDS_SHOWN = 10;

export async function run(given: Given): Promise<number> {
  const measured = await withProgress("Measuring", () => report(given));
  if (given.json) printJson(measured);
  else print([...definitionLines(measured), ...resultLines(measured)]);
  if (given.html !== undefined) {
    const file = given.html || `${measured.name}.report.html`;
    // Whatever a run reads (a document, its parts, annotations, samples, a lock) is no HTML page.
    if (existsSync(file) && !/^\s*(?:<!doctype html|$)/i.test(readFileSync(file, "utf8")))
      throw problem("exists", "is not an earlier report, so it is left alone. Give --html another file.", file);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, reportPage(measured));
    printAside([styled("green", `Wrote ${file}.`)]);
  }
  return 0;
}

function definitionLines({ name, tokens, definitions: { tools, instructions, listed } }: Report): Line[] {
  const total = (key: Exclude<keyof ToolCost, "name">): number => sum(tools.map((tool) => tool[key]));
  const rows = tools.slice(0, TOOLS_SHOWN).map((tool) => ({
    cells: [tool.name, ...PARTS.map((part) => tool[part]), tool.tokens, tool.listed],
    bar: { paid: tool.tokens, whole: tool.listed },
  }));
  return [
    [
      styled("bold", `Definitions of ${name}`),
      `: ${figure(tokens.after)} tokens on every turn, against ${figure(tokens.before)} with one tool an operation (${ratio(tokens.before, tokens.after)})`,
    ],
    ...table(
      ["tool", ...PARTS, "model reads", "tools/list"],
      [
        ...rows,
        { cells: ["instructions", ...PARTS.map(() => ""), instructions, instructions], bar: { paid: instructions } },
        { cells: ["total", ...PARTS.map(total), tokens.after, listed], total: true },
      ],
    ),
    ...leftOut(tools.length - TOOLS_SHOWN),
  ];
}

function resultLines({ results }: Report): Line[] {
  const [largest] = results;
  if (!largest) return [];
  const rows = results.slice(0, RESULTS_SHOWN).map(({ action, data, raw, curated }) => ({
    cells: [action, data, raw.bytes, curated.bytes, raw.tokens, curated.tokens, ratio(raw.tokens, curated.tokens)],
    bar: { paid: curated.tokens, whole: raw.tokens },
  }));
  const fields = largestFields(largest.fields, FIELDS_SHOWN).map(({ field, bytes, tokens }) => ({
    cells: [clip(field, 48), bytes, tokens],
    bar: { paid: tokens },
  }));
  return [
    "",
    [styled("bold", "Results"), ` of ${counted(results.length, "action")}, the largest reply first`],
    ...table(["action", "data", "raw bytes", "curated", "raw tokens", "curated", "ratio"], rows),
    ...leftOut(results.length - RESULTS_SHOWN),
    "",
    [styled("bold", "Fields"), ` of the reply to ${largest.action} (--html and --json have every action's)`],
    ...table(["field", "bytes", "tokens"], fields),
  ];
}
