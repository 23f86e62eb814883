import { countTokens } from "../../../generator/plan/definitions/tokens.ts";
import { figure, table } from "../page.ts";
import { total } from "./data.ts";
import type { Call, Definitions, RunRecord } from "./records.ts";

const callTokens = (call: Call): number => countTokens(JSON.stringify({ name: call.name, arguments: call.arguments }));
const definitionTokens = ({ tools, instructions }: Definitions): number =>
  countTokens(JSON.stringify(tools)) + countTokens(instructions);

/** Every turn reads the definitions, the task and all earlier calls and results, and one last turn answers. */
export function figuresOf({ definitions, text, turns, answer, faults }: RunRecord) {
  let context = definitionTokens(definitions) + countTokens(text);
  let input = context;
  for (const calls of turns) {
    context += total(calls.map((call) => callTokens(call) + countTokens(call.result)));
    input += context;
  }
  const output = total(turns.flat().map(callTokens)) + countTokens(answer);
  return { input, turns: turns.length, output, right: faults.length === 0 ? 1 : 0 };
}

const sumOf = (records: RunRecord[], key: string): number => total(records.map((record) => figuresOf(record)[key]));

/** Our total input over a peer's, on the tasks that both have run. */
function ratio(ours: RunRecord[], theirs: RunRecord[]): string {
  const shared = (some, others) => some.filter(({ task }) => others.some((other) => other.task === task));
  const [a, b] = [shared(ours, theirs), shared(theirs, ours)];
  if (a.length === 0) return "";
  const part = a.length < Math.max(ours.length, theirs.length) ? ` (on ${a.length})` : "";
  return figure(sumOf(a, "input") / sumOf(b, "input"), 2) + part;
}

export function trialTable(records: RunRecord[]): string {
  const groupOf = ({ suite, set }: RunRecord): string => `${suite}, ${set}`;
  const rows = [...new Set(records.map(groupOf))].flatMap((group) => {
    const runsOf = (side: string) => records.filter((record) => groupOf(record) === group && record.side === side);
    return ["ours", "lean", "cloudflare"]
      .filter((side) => runsOf(side).length > 0)
      .map((side) => {
        const runs = runsOf(side);
        const sums = ["input", "turns", "output"].map((key) => figure(sumOf(runs, key)));
        return [
          group,
          side,
          ...sums,
          `${sumOf(runs, "right")}/${runs.length}`,
          side === "ours" ? "" : ratio(runsOf("ours"), runs),
        ];
      });
  });
  return table(["Tasks", "Side", "Total input", "Tool turns", "Output", "Right", "Our input over theirs"], rows);
}

const MOST_SHOWN = 700;

/** A run with the tokens of each call and result. Long results are cut unless `whole`. */
export function transcript(record: RunRecord, whole: boolean): string {
  const { input, turns, output } = figuresOf(record);
  const cut = (text: string): string => (whole || text.length <= MOST_SHOWN ? text : `${text.slice(0, MOST_SHOWN)}…`);
  const lines = record.turns.flatMap((calls, at) =>
    calls.map(
      (call) =>
        `${at + 1}> [${callTokens(call)}] ${call.name} ${JSON.stringify(call.arguments)}\n${at + 1}< [${countTokens(call.result)}] ${cut(call.result)}`,
    ),
  );
  const verdict = record.faults.length === 0 ? "right" : `WRONG (${record.faults.join("; ")})`;
  const sums = `input ${input}, turns ${turns}, output ${output}, definitions ${definitionTokens(record.definitions)}`;
  return [`## ${record.task}: ${verdict}; ${sums}`, record.text, ...lines, `Answer: ${cut(record.answer)}`].join("\n");
}
