import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const PAGE = inProject("docs/benchmarks.md");

export const figure = (value: number, digits = 0): string =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A Markdown table whose columns after the first are set to the right. */
export function table(head: string[], rows: string[][]): string {
  const rule = head.map((_, at) => (at === 0 ? "---" : "--:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** The page with `text` between the markers of a section. */
export function pageWith(section: string, text: string): string {
  const page = readFileSync(PAGE, "utf8");
  const [start, end] = [`<!-- ${section}:start -->`, `<!-- ${section}:end -->`];
  if (!page.includes(start) || !page.includes(end)) throw new Error(`${PAGE} lacks ${start} or ${end}.`);
  return `${page.slice(0, page.indexOf(start))}${start}\n\n${text}\n\n${page.slice(page.indexOf(end))}`;
}
