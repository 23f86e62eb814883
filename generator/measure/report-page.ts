import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { figure, ratio, sum } from "../base/numbers.ts";
import { TEMPLATES } from "../base/package.ts";
import { largestFields } from "./fields.ts";
import { PARTS } from "./parts.ts";
import type { Report } from "./report.ts";

const FIELDS_SHOWN = 12;

const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, value), 1);

/** One page that needs no other file and runs no script. Handlebars escapes every value, so text stays text. */
export function reportPage(report: Report): string {
  const { tools, instructions } = report.definitions;
  const total = (size: "raw" | "curated"): number => sum(report.results.map((result) => result[size].tokens));
  const view = {
    ...report,
    parts: PARTS.map((part) => ({ part, tokens: sum(tools.map((tool) => tool[part])) })),
    tools: tools.map((tool) => ({ ...tool, parts: PARTS.map((part) => ({ part, tokens: tool[part] })) })),
    widestTool: largest([instructions, ...tools.map(({ tokens }) => tokens)]),
    results: report.results.map((result, at) => ({
      ...result,
      open: at === 0,
      saved: result.data === "sample",
      fields: largestFields(result.fields, FIELDS_SHOWN),
    })),
    widestResult: largest(report.results.flatMap(({ raw, curated }) => [raw.tokens, curated.tokens])),
    raw: total("raw"),
    curated: total("curated"),
  };
  const percent = (part: number, whole: number): string => `${((100 * Math.max(0, part)) / (whole || 1)).toFixed(2)}%`;
  const template = Handlebars.compile(readFileSync(join(TEMPLATES, "report.html.hbs"), "utf8"), { strict: true });
  return template(view, { helpers: { figure, ratio, percent } });
}
