import { turnTokens } from "./ledger.ts";
import { figure, table } from "./page.ts";
import type { Score } from "./play.ts";

const SERVERS = {
  minified: "REST, minified",
  pretty: "REST, pretty",
  plain: "mcp-gen",
  annotated: "mcp-gen, annotated",
};

/** A suite's table. A task's cell is its total input and, in brackets, its calls. */
export function suiteTable(title: string, scores: Record<string, Score>): string {
  function row(label: string, tokensOf: (score: Score) => number, note = (_score: Score) => ""): string[] {
    const cells = Object.keys(SERVERS).map((key) => figure(tokensOf(scores[key])) + note(scores[key]));
    const shares = [scores.plain, scores.annotated].map((ours) => tokensOf(ours) / tokensOf(scores.minified));
    return [label, ...cells, shares.map((share) => `${figure(share * 100)}%`).join(", ")];
  }
  return table(
    [title, ...Object.values(SERVERS), "Ours, of minified"],
    [
      row("Definitions", ({ definitions }) => definitions.read),
      ...scores.minified.rows.map(({ task }, at) =>
        row(
          task.title,
          ({ rows }) => rows[at].read,
          ({ rows }) => ` (${rows[at].turns.length})`,
        ),
      ),
      row("**Total**", ({ read }) => read),
      row("Total with all of `tools/list`", ({ whole }) => whole),
    ],
  );
}

/** Every call and result, to see where the tokens go. */
export const transcript = (server: string, { rows }: Score): string =>
  rows
    .flatMap(({ task, turns, read }) => [
      `== ${server}: ${task.title}: ${read}`,
      ...turns.map((turn) => `> ${turn.call} [${turnTokens(turn)} with its result]\n${turn.result}`),
    ])
    .join("\n");
