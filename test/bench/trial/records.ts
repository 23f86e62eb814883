// One file for each suite and side: its definitions, and the last run of each task.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Definitions {
  tools: object[];
  instructions: string;
}

export interface Call {
  name: string;
  arguments: object;
  result: string;
}

export interface RunRecord {
  suite: string;
  side: string;
  set: string;
  task: string;
  text: string;
  definitions: Definitions;
  /** The calls of one turn were made side by side. */
  turns: Call[][];
  answer: string;
  /** Empty if the run was right. */
  faults: string[];
}

export const RECORDS = "test/bench/trial/records";

function readFile(file: string): RunRecord[] {
  const { suite, side, definitions, runs } = JSON.parse(readFileSync(file, "utf8"));
  return runs.map((run) => ({ suite, side, ...run, definitions: definitions[run.definitions] }));
}

export const readRecords = (folder: string): RunRecord[] =>
  existsSync(folder)
    ? readdirSync(folder)
        .sort()
        .flatMap((name) => readFile(join(folder, name)))
    : [];

/** Replaces the task's earlier record. Runs from different builds keep their own definitions, each stored once. */
export function saveRecord(folder: string, record: RunRecord): void {
  const { suite, side } = record;
  const file = join(folder, `${suite}.${side}.json`);
  const others = existsSync(file) ? readFile(file).filter(({ task }) => task !== record.task) : [];
  const records = [...others, record].sort((a, b) => a.task.localeCompare(b.task, "en", { numeric: true }));
  const definitions = [...new Set(records.map((each) => JSON.stringify(each.definitions)))];
  const runs = records.map((each) =>
    JSON.stringify({
      ...each,
      suite: undefined,
      side: undefined,
      definitions: definitions.indexOf(JSON.stringify(each.definitions)),
    }),
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    file,
    `{"suite":"${suite}","side":"${side}","definitions":[\n${definitions.join(",\n")}\n],"runs":[\n${runs.join(",\n")}\n]}\n`,
  );
}
