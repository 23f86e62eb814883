// npm run bench:trial [-- --write]
// The trial's figures from its records, without a model or an API. `--write` also puts them into the pages.
import { parseArgs } from "node:util";
import { inProject, writeSection } from "../page.ts";
import { trialTable } from "./figures.ts";
import { RECORDS, readRecords } from "./records.ts";

const { write } = parseArgs({ options: { write: { type: "boolean" } } }).values;
const records = readRecords(inProject(RECORDS));
console.log(trialTable(records));
if (write) {
  writeSection("README.md", "trial", trialTable(records.filter(({ set }) => set !== "tuning")));
  writeSection("docs/benchmarks.md", "trial", trialTable(records));
}
