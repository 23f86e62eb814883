import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { dispatch } from "../../generator/cli/dispatch.ts";

/** The built command line, for `node CLI ...`. */
const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

const outcome = (code, stdout, stderr) => ({ code, stdout, stderr, json: () => JSON.parse(stdout) });

/** Runs the built command line as a process. `env` is added to ours. */
export function cli(args, { cwd = process.cwd(), env = {} } = {}) {
  const options = { cwd, env: { ...process.env, FORCE_COLOR: undefined, ...env }, maxBuffer: 1 << 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve(outcome(error ? (error.code ?? error.signal) : 0, stdout, stderr)),
    );
  });
}

/** Runs a command line in this process, which saves loading the tokenizer again. Not for `serve` or `call`. */
export async function quickCli(args, { cwd = process.cwd() } = {}) {
  const home = process.cwd();
  const written = { stdout: "", stderr: "" };
  const spies = Object.keys(written).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      written[stream] += text;
      return true;
    }),
  );
  process.chdir(cwd);
  try {
    return outcome(await dispatch(args), written.stdout, written.stderr);
  } finally {
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}
