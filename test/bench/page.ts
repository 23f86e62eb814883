import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const figure = (value: number, digits = 0): string =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A Markdown table whose columns after the first are set to the right. */
export function table(head: string[], rows: string[][]): string {
  const rule = head.map((_, at) => (at === 0 ? "---" : "--:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Puts `text` between the markers of a section, in one of the project's pages. */
export function writeSection(file: string, section: string, text: string): void {
  const page = readFileSync(inProject(file), "utf8");
  const [start, end] = [`<!-- ${section}:start -->`, `<!-- ${section}:end -->`];
  if (!page.includes(start) || !page.includes(end)) throw new Error(`${file} lacks ${start} or ${end}.`);
  const [before, after] = [page.slice(0, page.indexOf(start)), page.slice(page.indexOf(end))];
  writeFileSync(inProject(file), `${before}${start}\n\n${text}\n\n${after}`);
}
