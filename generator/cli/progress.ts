import { Worker } from "node:worker_threads";

// Planning blocks the main thread, where no timer would fire. So a thread of its own draws, straight to stderr.
const SPINNER = `
  const { writeSync } = require("node:fs");
  const { workerData: { label, start } } = require("node:worker_threads");
  let frame = 0;
  setInterval(() => {
    const seconds = (Date.now() - start) / 1000;
    if (seconds > 0.3) writeSync(2, "\\r" + "|/-\\\\"[frame++ % 4] + " " + label + " " + seconds.toFixed(1) + " s");
  }, 100);
`;

/** Shows on a terminal that `work` is under way, and leaves no trace. The work itself must print nothing. */
export async function withProgress<T>(label: string, work: () => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const spinner = new Worker(SPINNER, { eval: true, execArgv: [], workerData: { label, start: Date.now() } });
  try {
    return await work();
  } finally {
    await spinner.terminate();
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
