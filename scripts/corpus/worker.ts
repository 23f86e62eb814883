import { type ChildProcess, fork } from "node:child_process";
import { endWithScript } from "../scratch.ts";
import type { Outcome, Trial } from "./trial.ts";

const HEAP_MB = 2048;
const PATIENCE_MINUTES = 10;

/** Tries one document at a time in a process apart. A crash, a hang or a full heap costs only that document. */
export function createWorker(): (trial: Trial) => Promise<Outcome> {
  let running: ChildProcess | undefined;

  function start(): ChildProcess {
    const execArgv = [...process.execArgv, `--max-old-space-size=${HEAP_MB}`];
    const child = fork(new URL("trial.ts", import.meta.url), { execArgv });
    endWithScript(child);
    return child;
  }

  return (trial) =>
    new Promise((resolve) => {
      running ??= start();
      const child = running;
      const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MINUTES * 60_000);
      const finish = (outcome: Outcome): void => {
        clearTimeout(timer);
        child.off("message", finish).off("exit", lose);
        resolve(outcome);
      };
      const lose = (code: number | null, signal: string | null): void => {
        running = undefined;
        const fault = child.killed ? `no end after ${PATIENCE_MINUTES} minutes` : `died with ${signal ?? code}`;
        finish({ operations: 0, callable: 0, faults: [fault] });
      };
      child.on("message", finish).on("exit", lose).send(trial);
    });
}
