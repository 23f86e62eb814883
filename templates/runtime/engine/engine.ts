import { type ToolDefinition, toolDefinitions } from "../../model/definitions/definitions.ts";
import { programToolsOf } from "../../model/definitions/tools.ts";
import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { JsonObject } from "../../model/json.ts";
import type { PlanIndex, PlanSource } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { loginVariables, offersLogin } from "../../model/settings/credentials.ts";
import { decideAccess } from "../call/access.ts";
import type { Services, Trace, Visit } from "../call/call.ts";
import { dispatch } from "../call/dispatch.ts";
import { readSettings, type Settings } from "../call/settings.ts";
import { createCatalog } from "../catalog/catalog.ts";
import type { Caller } from "../contract/caller.ts";
import type { Hooks } from "../contract/hooks.ts";
import { type Result, textResult, withHeading } from "../contract/result.ts";
import { handlesOf } from "../handles/handles.ts";
import type { HandleStore } from "../handles/store.ts";
import type { Network } from "../http/message.ts";
import { connectApi } from "../wire/api.ts";

/** A server without its transport. */
export interface Engine
  extends Pick<PlanIndex, "name" | "title" | "version" | "instructions">,
    Pick<Settings, "mode" | "reason"> {
  tools: ToolDefinition[];
  /** What a caller who may only read is offered. */
  readOnlyTools(): ToolDefinition[];
  /** Never throws: every failure is a result that a model can read. */
  call(tool: string, args: JsonObject, caller: Caller): Promise<Result & { trace: Trace }>;
}

interface EngineParts {
  plan: PlanSource;
  env: Environment;
  store: HandleStore;
  hooks?: Hooks;
  sandbox: URL;
}

/** Throws a `Refusal` when a setting is wrong. */
export function createEngine({ plan, env, store, sandbox, hooks = {} }: EngineParts): Engine {
  const { index } = plan;
  const { name, title, version, instructions } = index;
  const settings = readSettings(index, env);
  const { mode, reason } = settings;
  const api = connectApi({
    index,
    lookup: plan.schema,
    env,
    hooks,
    mock: mode === "mock" ? lazyMock(plan) : undefined,
    scopesOf: async (schemes, readOnly) =>
      (await import("../auth/scopes.ts")).leastScopes(plan, servicesOf(readOnly).access.index, schemes),
  });
  const notice = mode === "mock" ? mockNotice(index, env) : undefined;

  /** All that depends on which actions are permitted. */
  function servicesFor(settings: Settings): Services {
    const access = decideAccess(index, settings, env);
    const permitted = { ...access.index, programs: index.programs && settings.programs };
    const definitions = new Map(toolDefinitions(permitted).map((tool) => [tool.name, tool]));
    return {
      name,
      env,
      settings,
      access,
      plan,
      catalog: createCatalog(permitted, plan),
      definitions,
      api,
      hooks,
      sandbox,
    };
  }
  const whole = servicesFor(settings);
  let narrowed: Services | undefined;
  function servicesOf(readOnly = false): Services {
    if (!readOnly || settings.readOnly) return whole;
    narrowed ??= servicesFor({ ...settings, readOnly });
    return narrowed;
  }

  const programTools = settings.programs ? programToolsOf(index) : [];

  async function route(visit: Visit, tool: string, args: JsonObject): Promise<Result> {
    if (!programTools.includes(tool)) return dispatch(visit, tool, args);
    const { callProgramTool } = await import("../programs/program.ts");
    return callProgramTool(visit, args, tool !== programTools[0]);
  }

  async function call(tool: string, args: JsonObject, caller: Caller): Promise<Result & { trace: Trace }> {
    const trace: Trace = { rawBytes: 0 };
    const visit = { ...servicesOf(caller.readOnly), caller, handles: handlesOf(store, caller.id), trace };
    const result = await route(visit, tool, args).catch((error: unknown): Result => {
      const message = error instanceof Refusal ? error.message : `The server failed: ${String(error)}`;
      return { ...textResult(api.redact(message, caller)), isError: true };
    });
    const [first] = result.content;
    const isJson = first?.type === "text" && /^(?:[[{"]|[\w.+-]+$)/.test(first.text);
    const caveat = notice && trace.unapplied && ` Not filtered or sorted by ${decodeURI(trace.unapplied)}.`;
    const heading = notice && !result.question && `${notice}${caveat ?? ""}`;
    return { ...(heading ? withHeading(result, heading, isJson) : result), trace };
  }
  const tools = [...whole.definitions.values()];
  const readOnlyTools = (): ToolDefinition[] => [...servicesOf(true).definitions.values()];
  return { name, title, version, instructions, mode, reason, tools, readOnlyTools, call };
}

function lazyMock(plan: PlanSource): Network {
  let network: Promise<Network> | undefined;
  return async (...exchange) => {
    network ??= import("../mock/network.ts").then(({ createMock }) => createMock(plan));
    return (await network)(...exchange);
  };
}

function mockNotice(index: PlanIndex, env: Environment): string {
  const mode = variableName(index.name, "MODE");
  const needed = [...loginVariables(index), ...(index.baseUrl ? [] : [variableName(index.name, "BASE_URL")])];
  const forced = needed.length === 0 || readVariable(env, mode);
  const login = Object.values(index.schemes).some(offersLogin) ? ", or run `node dist/server.js login`" : "";
  return `Mock data. To go live, set ${[...needed, ...(forced ? [`${mode}=live`] : [])].join(" and ")}${forced ? "" : login}.`;
}
