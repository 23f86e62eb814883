import { type Diagnostic, describe } from "../base/problem.ts";
import type { Change } from "../emit/changes/change.ts";
import type { FileReport } from "../emit/folder/compare.ts";
import type { Generation } from "../generate.ts";
import { leftOut } from "./diagnostics.ts";
import { type Line, styled } from "./terminal.ts";

const SHOWN = 20;

export function labelOf({ breaking, blocking }: Change): string {
  if (breaking) return "breaking";
  return blocking ? "review" : "changed";
}

/** Every change that needs `--accept`, and the first of the others. */
export function changeLines(changes: Change[]): Line[] {
  const shown = changes.filter(({ blocking }, at) => blocking || at < SHOWN);
  return [
    ...shown.map((change) => [
      "  ",
      styled(change.blocking ? "red" : "cyan", labelOf(change).padEnd(10)),
      describe(change),
    ]),
    ...leftOut(changes.length - shown.length),
  ];
}

export const filesByState = (files: FileReport): [state: string, path: string][] =>
  Object.entries(files).flatMap(([state, paths]) => paths.map((path: string) => [state, path]));

/** What stops a run and is no change, so that `--accept` does not help. */
export function obstaclesOf({ blockers, changes }: Generation): Diagnostic[] {
  const known = new Set<Diagnostic>(changes);
  return blockers.filter((blocker) => !known.has(blocker));
}
