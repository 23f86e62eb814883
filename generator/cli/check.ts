import { check, type Generation } from "../generate.ts";
import { changeLines, filesByState, obstaclesOf } from "./changes.ts";
import { errorLines, leftOut, warningLines } from "./diagnostics.ts";
import type { Given } from "./flags.ts";
import { forEachServer, type Outcome } from "./generations.ts";
import { markdownOf } from "./markdown.ts";
import { shortPath } from "./shell.ts";
import { type Line, print, printAside, styled } from "./terminal.ts";

const FILES_SHOWN = 40;

export async function run(given: Given): Promise<number> {
  const outcomes = await forEachServer(
    given,
    "Checking",
    check,
    given.markdown ? (outcome) => print(markdownOf(outcome)) : show,
  );
  return outcomes.every(({ generation }) => generation?.fresh) ? 0 : 1;
}

function show({ generation, errors }: Outcome): void {
  if (generation) print(findings(generation));
  printAside([
    ...warningLines(generation?.warnings ?? []),
    ...errorLines(generation ? obstaclesOf(generation) : errors),
  ]);
}

function findings({ out, fresh, files, changes }: Generation): Line[] {
  if (fresh) return [styled("green", `${shortPath(out)} is up to date.`)];
  const paths = filesByState(files);
  const accept = changes.some(({ blocking }) => blocking) ? ", with --accept if the changes are intended" : "";
  return [
    styled("bold", `${shortPath(out)} is out of date.`),
    ...changeLines(changes),
    ...paths.slice(0, FILES_SHOWN).map(([state, path]) => ["  ", styled("yellow", state.padEnd(10)), path]),
    ...leftOut(paths.length - FILES_SHOWN),
    `To regenerate, run this again without the word check${accept}.`,
  ];
}
