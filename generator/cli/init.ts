import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Project } from "../annotations/project.ts";
import { problem } from "../base/problem.ts";
import { draftAnnotations, shortenedSources } from "../emit/annotation-draft.ts";
import { lockedPlan } from "../lock/locked-plan.ts";
import { isAnnotationFile, stemOf } from "../project/sources.ts";
import { warningLines } from "./diagnostics.ts";
import type { Given } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { shellWord, shortPath } from "./shell.ts";
import { print, printAside, printJson, styled } from "./terminal.ts";

export async function run(given: Given): Promise<number> {
  const automatic = { ...given, annotations: false as const, out: undefined, validate: true };
  const { plan, project, warnings } = await withProgress("Planning", () => lockedPlan(automatic));
  const file = resolve(given.annotations || destination(project, given.out));
  if (existsSync(file))
    throw problem(
      "exists",
      "exists already, and is left alone. Name another file with --annotations.",
      shortPath(file),
    );
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, draftAnnotations(plan, project, file), { flag: "wx" });
  warnings.push(...shortenedSources(project, shortPath(file)));

  if (given.json) {
    printJson({ name: project.name, file, warnings });
    return 0;
  }
  const shown = shellWord(shortPath(file));
  const next = isAnnotationFile(file) ? shown : `SPEC --annotations ${shown}`;
  printAside(warningLines(warnings));
  print([styled("green", `Wrote ${shortPath(file)}.`), `Edit it, then run: npx mcp-gen from ${next}`]);
  return 0;
}

/** Beside the document, where `from` finds it, unless `--out` names a folder or a file. */
function destination({ specs: [spec = ""], name }: Project, out?: string): string {
  if (out && /\.ya?ml$/i.test(out)) return out;
  if (!isAbsolute(spec)) return join(out ?? ".", `${name}.mcp.yaml`);
  return join(out ?? dirname(spec), `${stemOf(basename(spec))}.mcp.yaml`);
}
