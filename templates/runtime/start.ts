import { parseArgs } from "node:util";
import type { Environment } from "../model/environment.ts";
import type { PlanSource } from "../model/plan/plan.ts";
import { Refusal } from "../model/refusal.ts";
import { settingsIn } from "../model/settings/settings.ts";
import type { Hooks } from "./contract/hooks.ts";
import { createEngine } from "./engine/engine.ts";
import { memoryStore } from "./handles/memory.ts";
import type { HandleStore } from "./handles/store.ts";
import { withCallLog } from "./protocol/call-log.ts";
import type { Address } from "./protocol/http-config.ts";
import { reserveStdout, serveOverStdio } from "./protocol/stdio.ts";

interface Served {
  plan: PlanSource;
  /** The built `sandbox.js`. It is loaded only when a program runs. */
  sandbox: URL;
  /** Given as a loader, the hooks file cannot print to stdout even while it loads. */
  hooks?: Hooks | (() => Promise<Hooks>);
}

const USAGE =
  "Options: [--http PORT [--host ADDRESS]], login [--device] or logout. Without them the server speaks MCP on stdin and stdout.";

/**
 * Resolves once the server takes requests, and throws a `Refusal` for bad settings. The server then owns the process,
 * and ends it when stdin closes or, over HTTP, on SIGINT or SIGTERM.
 */
export async function startServer(options: Served & { env: Environment; http?: Address }): Promise<void> {
  const { plan, sandbox, env, http } = options;
  const { name } = plan.index;
  const say = (news: string): void => console.error(`${name}: ${news}`);
  // Losing the reader of the log is no reason to stop serving.
  process.stderr.on("error", () => {});

  const header = settingsIn(name, env)("CREDENTIAL_HEADER");
  if (!http && header.value) throw new Refusal(`${header.variable} needs --http: stdio has no headers.`);
  const config = http && (await import("./protocol/http-config.ts")).readHttpConfig(plan.index, env, http);
  const output = reserveStdout();
  const hooks = typeof options.hooks === "function" ? await loadHooks(options.hooks) : options.hooks;
  const store = await openStore(name, env, say);
  // An explicit exit, since a hook may have left a timer or a socket open.
  const exit = (): Promise<void> => store.close().then(() => process.exit());

  try {
    const engine = createEngine({ plan, env, store, hooks, sandbox });
    const mode = `${engine.mode} mode (${engine.reason})`;
    if (!config) {
      say(mode);
      serveOverStdio(engine, store, output).then(exit);
      return;
    }
    const { serveHttp } = await import("./protocol/http.ts");
    const guard =
      config.protection &&
      (await import("./protocol/resource-server.ts")).openResourceServer(plan.index, env, config.protection, say);
    const server = await serveHttp(withCallLog(engine, console.error), store, config, guard);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().then(exit));
    say(`${mode}, listening on ${server.url}`);
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Hooks may hide data, so a server does not start without them. */
async function loadHooks(load: () => Promise<Hooks>): Promise<Hooks> {
  const hooks = await load().catch((error: unknown) => {
    throw new Refusal(`src/hooks.ts fails to load. ${String(error)}`);
  });
  if (hooks instanceof Object) return hooks;
  throw new Refusal("src/hooks.ts must export an object named hooks.");
}

async function openStore(name: string, env: Environment, say: (news: string) => void): Promise<HandleStore> {
  const { variable, value: url } = settingsIn(name, env)("STORE_URL");
  if (url === undefined) return memoryStore();
  const { redisStore } = await import("./handles/redis.ts");
  // Only a malformed URL fails here, and the client's own error would quote its password.
  return redisStore(url, name, say).catch(() => {
    throw new Refusal(
      `${variable} must look like redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS.`,
    );
  });
}

/** The whole of a generated server's program. Exit codes: 1 for bad settings, 2 for wrong usage. */
export async function runServer(served: Served): Promise<void> {
  function fail(message: string, code: number): void {
    process.stderr.write(`${served.plan.index.name}: ${message}\n`, () => process.exit(code));
  }
  const given = readCommandLine();
  if (!given) return fail(USAGE, 2);
  if (given.help) return console.log(USAGE);
  try {
    if (!given.command) return await startServer({ ...served, env: process.env, http: given.http });
    const { logIn, logOut } = await import("./login/login.ts");
    const options = { plan: served.plan, env: process.env, device: given.device, say: console.error };
    await (given.command === "login" ? logIn(options) : logOut(options));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fail(error.message, 1);
  }
}

/** Undefined for wrong usage. */
function readCommandLine(): { help?: boolean; http?: Address; command?: string; device?: boolean } | undefined {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        http: { type: "string" },
        host: { type: "string" },
        help: { type: "boolean", short: "h" },
        device: { type: "boolean" },
      },
    });
    const { http, host, help, device } = values;
    const command = positionals.join(" ");
    if (command || device) {
      const fits = command === "login" || (command === "logout" && !device);
      return fits && (http ?? host) === undefined ? { help, command, device } : undefined;
    }
    if (http === undefined) return host === undefined ? { help } : undefined;
    return /^\d+$/.test(http) ? { help, http: { port: Number(http), host } } : undefined;
  } catch {
    return undefined;
  }
}
