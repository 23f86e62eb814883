// What `trial` can be asked. Each command takes its words and its standard input, and gives the text to print.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { transcript, trialTable } from "./figures.ts";
import { RECORDS, readRecords, saveRecord } from "./records.ts";
import { briefing, type Job, type Run, startRun } from "./run.ts";
import { SIDES, TREE } from "./sides.ts";
import { SUITES } from "./suites.ts";

const FOLDER = join(TREE, RECORDS);
const running = new Map<string, Run>();
let queued: Job[] = [];

const nameOf = ({ suite, set, side, task }: Job): string => `${suite} ${set} ${side} ${task.id}`;

export function choice<T>(kind: string, choices: Record<string, T>, name: string): T {
  if (!Object.hasOwn(choices, name)) throw new Error(`The ${kind} is one of: ${Object.keys(choices).join(", ")}.`);
  return choices[name];
}

function runOf(id: string): Run {
  if (!running.has(id)) throw new Error(`No run ${id} is open.`);
  return running.get(id);
}

const prepareNext = (): void => SUITES[queued[0]?.suite]?.prepare?.();

/** Forgets the jobs that fit, whether they wait or have begun. */
async function drop(fits: (job: Job) => boolean): Promise<void> {
  queued = queued.filter((job) => !fits(job));
  for (const [id, run] of running) if (fits(run.job) && running.delete(id)) await run.close();
}

export const COMMANDS: Record<string, (words: string[], input: string) => string | Promise<string>> = {
  async queue([suite, set, side, ...ids]) {
    const all = choice("set", choice("suite", SUITES, suite).sets, set);
    const byId = Object.fromEntries(all.map((task) => [task.id, task]));
    const tasks = ids.length > 0 ? ids.map((id) => choice("task", byId, id)) : all;
    const launch = await choice("side", SIDES, side)(SUITES[suite]);
    const jobs = tasks.map((task) => ({ suite, set, side, task, launch }));
    await drop((job) => jobs.map(nameOf).includes(nameOf(job)));
    queued.push(...jobs);
    prepareNext();
    return `Queued ${jobs.length}; ${queued.length} waiting.`;
  },

  async next() {
    const job = queued.shift();
    if (!job) return "Nothing is queued. Stop.";
    const [id, run] = [randomBytes(3).toString("hex"), await startRun(job)];
    running.set(id, run);
    prepareNext();
    return briefing(id, run);
  },

  async call([id, ...tools], input) {
    const [run, given] = [runOf(id), [JSON.parse(input)].flat()];
    if (tools.length !== 1 && tools.length !== given.length) throw new Error("Name one tool for each call.");
    const calls = given.map((each, at) => ({ name: tools[at] ?? tools[0], arguments: each }));
    const results = await run.takeTurn(calls);
    return results.map((result, at) => (results.length > 1 ? `--- result ${at + 1}\n${result}` : result)).join("\n");
  },

  async answer([id], input) {
    const run = runOf(id);
    running.delete(id);
    saveRecord(FOLDER, await run.judge(input.trim()));
    prepareNext();
    return "Recorded. You have finished.";
  },

  status() {
    const open = [...running].map(
      ([id, { job, turns, started }]) =>
        `${id} ${nameOf(job)}: ${turns.length} turns, ${Math.round((Date.now() - started) / 1000)} s`,
    );
    const counts = `${queued.length} waiting, ${running.size} running, ${readRecords(FOLDER).length} recorded`;
    return [counts, ...open, ...queued.map((job) => `waiting: ${nameOf(job)}`)].join("\n");
  },

  /** The tasks kept apart are shown only when they, or their set, are named. */
  show([suite, side, only]) {
    const fits = ({ set, task }): boolean => (only ? [set, task].includes(only) : set !== "held-out");
    const records = readRecords(FOLDER).filter((each) => each.suite === suite && each.side === side && fits(each));
    return records.map((record) => transcript(record, record.task === only)).join("\n\n") || "No such record.";
  },

  report: () => trialTable(readRecords(FOLDER)),

  async clear() {
    await drop(() => true);
    return "Nothing waits or runs. The records are kept.";
  },
};
