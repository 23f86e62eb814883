// Rewrites the token figures of docs/benchmarks.md. `--show SERVER` prints that server's calls and results instead.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { PAGE, pageWith } from "./page.ts";
import { suiteTable, transcript } from "./report.ts";
import { againstRest, SUITES } from "./suites.ts";

const { show } = parseArgs({ options: { show: { type: "string" } } }).values;
const tables: string[] = [];
for (const suite of Object.values(SUITES)) {
  const scores = await againstRest(suite);
  if (show && !scores[show]) throw new Error(`--show takes one of ${Object.keys(scores).join(", ")}.`);
  tables.push(suiteTable(suite.title, scores));
  console.log(`${show ? transcript(show, scores[show]) : tables.at(-1)}\n`);
}
if (!show) writeFileSync(PAGE, pageWith("tokens", tables.join("\n\n")));
