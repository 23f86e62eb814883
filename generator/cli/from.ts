import { join, resolve } from "node:path";
import { counted, figure, ratio } from "../base/numbers.ts";
import type { Change } from "../emit/changes/change.ts";
import { type Generation, generate } from "../generate.ts";
import { LOCK } from "../lock/folder.ts";
import { changeLines, obstaclesOf } from "./changes.ts";
import { errorLines, warningLines } from "./diagnostics.ts";
import { type Given, planArguments } from "./flags.ts";
import { forEachServer, type Outcome } from "./generations.ts";
import { shellWord, shortPath } from "./shell.ts";
import { type Row, table } from "./table.ts";
import { type Line, print, printAside, styled } from "./terminal.ts";

const TOOLS_SHOWN = 30;

export async function run(given: Given): Promise<number> {
  const outcomes = await forEachServer(given, "Generating", generate, show);
  const written = outcomes.flatMap(({ generation, errors }) => (generation && errors.length === 0 ? [generation] : []));
  if (!given.json && written.length > 0) print(nextSteps(written));
  return written.length === outcomes.length ? 0 : 1;
}

function show({ given, generation, errors }: Outcome): void {
  if (!generation) {
    printAside(errorLines(errors));
    return;
  }
  const stops = ({ blocking }: Change): boolean => blocking && !given.accept;
  const passed = generation.changes.filter((change) => !stops(change));
  print([...summary(generation), ...recollection(generation), ""]);
  if (passed.length > 0) print([styled("bold", "Changes"), ...changeLines(passed), ""]);
  if (generation.warnings.length > 0) printAside([...warningLines(generation.warnings), ""]);
  if (errors.length > 0) printAside([...refusal(generation, generation.changes.filter(stops)), ""]);
  else print([verdict(generation), ""]);
}

function summary({ name, operations, tools, tokens, actions, layout, layoutReason }: Generation): Line[] {
  const row = (label: string, count: number, before: number, after: number): Row => ({
    cells: [label, count, before, after, ratio(before, after)],
    bar: { paid: after, whole: before },
  });
  const hidden = tools.length - TOOLS_SHOWN;
  const rows: Row[] = [
    ...tools
      .slice(0, TOOLS_SHOWN)
      .map((tool) =>
        tool.actions > 0
          ? row(tool.name, tool.actions, tool.before, tool.after)
          : { cells: [tool.name, "", "", tool.after] },
      ),
    ...(hidden > 0 ? [{ cells: [`(${figure(hidden)} more)`] }] : []),
    ...(tokens.instructions > 0 ? [{ cells: ["instructions", "", "", tokens.instructions] }] : []),
    { ...row("total", actions.length, tokens.before, tokens.after), total: true },
  ];
  return [
    [styled("bold", name), `: ${counted(operations, "operation")} in ${counted(tools.length, "tool")}`],
    ...table(["tool", "actions", "tokens before", "after", "ratio"], rows),
    `Layout ${layout}: ${layoutReason}.`,
  ];
}

function recollection({ recalled, out }: Generation): Line[] {
  const overlays = recalled.overlays?.map((file) => shortPath(resolve(out, file)));
  const flags = planArguments({ ...recalled, overlays })
    .map(shellWord)
    .join(" ");
  return flags ? [`From the last run: ${flags}. To drop one, delete it from "options" in ${LOCK}.`] : [];
}

function verdict({ out, fresh, files }: Generation): Line {
  if (fresh) return `${shortPath(out)} is up to date.`;
  const removed = files.orphaned.length > 0 ? `, and removed ${figure(files.orphaned.length)}` : "";
  const count = counted(files.missing.length + files.stale.length, "file");
  return styled("green", `Wrote ${count} in ${shortPath(out)}${removed}.`);
}

function refusal(generation: Generation, unaccepted: Change[]): Line[] {
  const advice = [
    "These changes need a review. If they are intended, run again with --accept:",
    ...changeLines(unaccepted),
  ];
  return [
    ...errorLines(obstaclesOf(generation)),
    ...(unaccepted.length > 0 ? advice : []),
    styled("red", "Nothing was written."),
  ];
}

function nextSteps(generations: Generation[]): Line[] {
  const servers = generations.flatMap(({ clientConfig }) => Object.entries(clientConfig.mcpServers));
  return [
    styled("bold", "Next"),
    "1. Try it:",
    ...generations.map((generation) => styled("cyan", `   npx mcp-gen call ${trial(generation)}`)),
    "2. Paste this into your client's config. A server answers with mock data while its settings are blank.",
    JSON.stringify({ mcpServers: Object.fromEntries(servers) }, null, 2),
    styled(
      "dim",
      `Other clients and all settings: ${generations.map(({ out }) => join(shortPath(out), "README.md")).join(", ")}`,
    ),
  ];
}

function trial({ out, example }: Generation): string {
  const { tool = "TOOL key=value", action } = example ?? {};
  return `${shellWord(shortPath(out))} ${tool}${action ? ` action=${action}` : ""}`;
}
