// Measures mcp-gen beside its peers. A whole run rewrites its section of docs/benchmarks.md.
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { operationsOf } from "../document.ts";
import { figure, inProject, writeSection } from "../page.ts";
import { findDocuments } from "./documents.ts";
import { building, generation, help, scale } from "./making.ts";
import type { Part } from "./part.ts";
import { calls, startup } from "./running.ts";
import { install, PEERS, run } from "./workshop.ts";

const PARTS: Record<string, Part> = { generation, build: building, scale, startup, calls, help };

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

const text = { type: "string" } as const;
const options = {
  only: { ...text, multiple: true },
  rounds: text,
  devto: text,
  gitea: text,
};
const { values } = parseArgs({ options });
const chosen = values.only ?? Object.keys(PARTS);
const rounds = values.rounds === undefined ? undefined : Number(values.rounds);
if (chosen.some((name) => !Object.hasOwn(PARTS, name))) stop(`--only takes ${Object.keys(PARTS).join(", ")}.`);
if (rounds !== undefined && !(Number.isInteger(rounds) && rounds > 0)) stop("--rounds takes a whole number from 1.");

const load = loadavg()[0];
install("peers", PEERS);
run(process.execPath, [inProject("scripts/build.js")]);
const documents = await findDocuments(values);
const skipped = documents.some(({ name }) => name === "gitea")
  ? ""
  : " Gitea was skipped: give `--gitea FILE`, set `GITEA_BIN`, or put `gitea` on the PATH.";
if (skipped) console.error(skipped.trim());

const texts = [];
for (const name of chosen) {
  texts.push(await PARTS[name](documents, rounds));
  console.log(`${texts.at(-1)}\n`);
}

if (!values.only) {
  const sizes = [];
  for (const { title, spec } of documents) sizes.push(`${title} ${figure((await operationsOf(spec)).size)}`);
  const setting = [
    `Measured on ${availableParallelism()} cores of ${cpus()[0].model.trim()} with ${figure(totalmem() / 2 ** 30)} GB,`,
    `${process.platform} ${process.arch}, Node ${process.versions.node}, at a load average of ${figure(load, 1)}.`,
    `Packages: ${Object.entries(PEERS)
      .map((pair) => pair.join(" "))
      .join(", ")}.`,
    `Operations: ${sizes.join(", ")}.`,
    `DEV.to's document is ${values.devto ? "one given with `--devto`" : "the one in `specs/`"}.${skipped}`,
  ];
  writeSection("docs/benchmarks.md", "peers", [setting.join(" "), ...texts].join("\n\n"));
}
// A Gitea that served its document is still running, and ends with this process.
process.exit();
