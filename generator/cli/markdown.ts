import { counted, figure } from "../base/numbers.ts";
import { describe } from "../base/problem.ts";
import type { Generation } from "../generate.ts";
import { filesByState, labelOf, obstaclesOf } from "./changes.ts";
import type { Outcome } from "./generations.ts";

// With these, a section stays within what a pull request's description may hold.
const ITEMS_SHOWN = 50;
const ITEM_LENGTH = 300;

/** What `check` found for one server. */
export function markdownOf({ generation, errors }: Outcome): string[] {
  if (!generation) return ["## A server cannot be generated", "", ...block(errors.map(describe))];
  const { name, fresh, changes, files, warnings } = generation;
  const labelled = changes.map((change) => `${labelOf(change).padEnd(10)}${describe(change)}`);
  const blocking = changes.filter((change) => change.blocking).length;
  return [
    `## \`${name}\` is ${fresh ? "up to date" : "out of date"}`,
    "",
    sizeOf(generation),
    "",
    ...section("Errors", obstaclesOf(generation).map(describe)),
    ...section("Changes that need `--accept`", labelled.slice(0, blocking)),
    ...section("Changes", labelled.slice(blocking)),
    ...section(
      "Files",
      filesByState(files).map(([state, path]) => `${state.padEnd(10)}${path}`),
    ),
    ...section("Warnings", warnings.map(describe)),
  ];
}

const sizeOf = ({ operations, tools, tokens }: Generation): string =>
  `${counted(operations, "operation")} in ${counted(tools.length, "tool")}: ` +
  `${figure(tokens.after)} tokens of definitions, against ${figure(tokens.before)} with one tool each.`;

const section = (title: string, items: string[]): string[] =>
  items.length > 0 ? [`### ${title} (${figure(items.length)})`, "", ...block(items)] : [];

/** Indented code has no end mark, so a document's text cannot leave it to become a link, a mention or HTML. */
function block(items: string[]): string[] {
  const lines = items.slice(0, ITEMS_SHOWN).map((item) => item.replace(/[\r\n]+/g, " ").slice(0, ITEM_LENGTH));
  if (items.length > ITEMS_SHOWN) lines.push(`and ${figure(items.length - ITEMS_SHOWN)} more`);
  return [...lines.map((line) => `    ${line}`), ""];
}
