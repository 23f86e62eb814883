import { type Environment, readVariable } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { credentialVariables } from "../../model/settings/credentials.ts";
import type { AuthSetup } from "./issuer.ts";

/** A credential whose value comes from a file or from a command's output. */
interface Indirect {
  variable: string;
  /** The variable that is set: the same with `_FILE` or `_COMMAND`. */
  through: string;
}

const MOST_BYTES = 65_536;

/** Throws a `Refusal` for a credential that is given in two ways. */
export function indirectCredentials(index: PlanIndex, env: Environment): Indirect[] {
  const variables = credentialVariables(index, env).map(({ variable }) => variable);
  return variables.flatMap((variable) => {
    const others = [`${variable}_FILE`, `${variable}_COMMAND`].filter((other) => !variables.includes(other));
    const given = [variable, ...others].filter((name) => readVariable(env, name));
    if (given.length > 1) throw new Refusal(`Set only one of ${given.join(" and ")}.`);
    return given.filter((through) => through !== variable).map((through) => ({ variable, through }));
  });
}

async function fromFile(path: string, signal: AbortSignal): Promise<Buffer> {
  const [{ createReadStream }, { buffer }] = [await import("node:fs"), await import("node:stream/consumers")];
  return buffer(createReadStream(path, { end: MOST_BYTES, signal }));
}

async function fromCommand(command: string, env: Environment, signal: AbortSignal): Promise<Buffer> {
  const [{ exec }, { promisify }] = [await import("node:child_process"), await import("node:util")];
  const options = { env: { ...process.env, ...env }, signal, maxBuffer: MOST_BYTES, encoding: "buffer" as const };
  const running = promisify(exec)(command, options);
  running.child.stdin?.end();
  return (await running).stdout;
}

/** The settings with each such credential's present value. Neither a command nor its output is ever told. */
export async function withIndirect({ index, env, timeout }: Pick<AuthSetup, "index" | "env" | "timeout">) {
  const { legacyHookDecode } = await import("@exodus/bytes/encoding.js");
  const resolved: Environment = { ...env };
  for (const { variable, through } of indirectCredentials(index, env)) {
    const [given, signal] = [readVariable(env, through) as string, AbortSignal.timeout(timeout.value * 1000)];
    const bytes = await (through.endsWith("_FILE") ? fromFile(given, signal) : fromCommand(given, env, signal)).catch(
      ({ code }) => {
        const cause = signal.aborted ? "timed out" : typeof code === "number" ? `exit code ${code}` : code;
        throw new Refusal(`${through} gave no credential (${cause}).`);
      },
    );
    const value = legacyHookDecode(bytes, "utf-8").trim();
    if (value === "" || bytes.length > MOST_BYTES)
      throw new Refusal(`${through} gave no credential (${value ? "over 64 kB" : "it is empty"}).`);
    Object.assign(resolved, { [variable]: value, [through]: undefined });
  }
  return resolved;
}
