import { createHash } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { type Environment, readVariable } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { oauthVariable } from "../../model/settings/credentials.ts";
import type { Tokens } from "./grant.ts";

/** A token file's content. A login also has its client, so that a server needs no other setting. */
export interface Stored extends Tokens {
  clientId?: string;
  clientSecret?: string;
  revocationUrl?: string;
}

/** Where tokens wait between calls: a file, or for those that need not last, this process. */
export interface TokenStore {
  read(): Stored | undefined;
  /** Undefined removes them. */
  write(tokens: Stored | undefined): void;
  /** Runs `work` while no other process that shares the store does. */
  locked<T>(work: () => Promise<T>): Promise<T>;
}

export function memoryTokens(): TokenStore {
  let held: Stored | undefined;
  return {
    read: () => held,
    write(tokens) {
      held = tokens;
    },
    locked: (work) => work(),
  };
}

function stateFolder(index: PlanIndex, env: Environment): string {
  const chosen = readVariable(env, oauthVariable(index, "state_dir"));
  if (chosen) return resolve(chosen);
  const home = readVariable(env, "HOME") ?? homedir();
  // Clients hand a server few variables, so one from a terminal must not be what finds the login.
  const usual: Record<string, string> = { win32: "AppData/Local", darwin: "Library/Application Support" };
  return join(home, usual[process.platform] ?? ".local/state", "mcp-gen");
}

/** Makes a file's folder, and throws unless it can be written. */
function openFolder(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  accessSync(dirname(path), constants.W_OK);
}

/** A lock whose holder has died is taken over after ten seconds. Others wait up to about a minute. */
const LOCK = {
  realpath: false,
  stale: 10_000,
  update: 2000,
  retries: { retries: 400, minTimeout: 5, maxTimeout: 150, factor: 1.3, randomize: true },
  // Tokens that an issuer has handed out must be saved even so.
  onCompromised: () => {},
};

/** The file for the tokens that `binding` identifies, such as those of one issuer. Only the user can read it. */
export function tokenFile(index: PlanIndex, env: Environment, binding: string[]): TokenStore & { path: string } {
  const digest = createHash("sha256").update(JSON.stringify(binding)).digest("hex").slice(0, 16);
  const path = join(stateFolder(index, env), `${index.name}-${digest}.json`);
  const refusal = (verb: string, error: unknown): Refusal =>
    new Refusal(
      `Cannot ${verb} ${path} (${(error as NodeJS.ErrnoException).code}). Check ${oauthVariable(index, "state_dir")}.`,
    );
  return {
    path,
    read() {
      try {
        const stored = JSON.parse(readFileSync(path, "utf8"));
        return typeof stored?.accessToken === "string" ? stored : undefined;
      } catch (error) {
        // A folder that is closed to this user holds none of their tokens.
        const { code } = error as NodeJS.ErrnoException;
        if (code === undefined || code === "ENOENT" || !existsSync(path)) return undefined;
        throw refusal("read", error);
      }
    },
    // The file is replaced in one step, so a reader never finds a part of it, even after a crash.
    write(tokens) {
      const draft = `${path}.new`;
      try {
        rmSync(draft, { force: true });
        if (!tokens) return rmSync(path, { force: true });
        const file = openSync(draft, "wx", 0o600);
        writeFileSync(file, JSON.stringify(tokens));
        fsyncSync(file);
        closeSync(file);
        renameSync(draft, path);
      } catch (error) {
        throw refusal("write", error);
      }
    },
    async locked(work) {
      const { default: lockfile } = await import("proper-lockfile");
      let release: () => Promise<void>;
      try {
        // The library would also wait out a folder that cannot be written.
        openFolder(path);
        release = await lockfile.lock(path, LOCK);
      } catch (error) {
        throw refusal("lock", error);
      }
      return work().finally(() => release().catch(() => {}));
    },
  };
}

/** The file if its folder can be written. Otherwise new tokens stay in this process, and `warn` is called once. */
export function fileOrMemory(file: TokenStore & { path: string }, warn: (cause: string) => void): TokenStore {
  const memory = memoryTokens();
  let chosen: TokenStore | undefined;
  function choose(): TokenStore {
    try {
      openFolder(file.path);
      return file;
    } catch (error) {
      warn(`cannot write to ${dirname(file.path)} (${(error as NodeJS.ErrnoException).code})`);
      memory.write(file.read());
      return memory;
    }
  }
  const store = (): TokenStore => {
    chosen ??= choose();
    return chosen;
  };
  return {
    read: () => store().read(),
    write: (tokens) => store().write(tokens),
    locked: (work) => store().locked(work),
  };
}

/** The login made with an issuer. One that another client made counts as none. */
export function loginFile(index: PlanIndex, env: Environment, issuer: string): TokenStore & { path: string } {
  const file = tokenFile(index, env, [issuer]);
  const client = readVariable(env, oauthVariable(index, "client_id"));
  return {
    ...file,
    read() {
      const stored = file.read();
      return client === undefined || stored?.clientId === client ? stored : undefined;
    },
  };
}
