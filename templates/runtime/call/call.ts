import type { Controls } from "../../model/definitions/controls.ts";
import type { ToolDefinition } from "../../model/definitions/definitions.ts";
import type { Environment } from "../../model/environment.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import type { Catalog, Entry } from "../catalog/catalog.ts";
import type { Caller } from "../contract/caller.ts";
import type { Hooks } from "../contract/hooks.ts";
import type { Handles } from "../handles/handles.ts";
import type { ApiClient } from "../wire/api.ts";
import type { Access } from "./access.ts";
import type { Accepted } from "./arguments.ts";
import type { Settings } from "./settings.ts";

/** What lasts as long as the server. */
export interface Services {
  name: string;
  env: Environment;
  settings: Settings;
  access: Access;
  /** With the forbidden actions too. */
  plan: PlanSource;
  catalog: Catalog;
  definitions: Map<string, ToolDefinition>;
  api: ApiClient;
  hooks: Hooks;
  /** The script of the worker thread in which programs run. */
  sandbox: URL;
}

/** For the log: nothing here is a secret or a payload. */
export interface Trace {
  action?: string;
  status?: number;
  rawBytes: number;
  /** The names of the inputs that the mock could not filter or sort by. */
  unapplied?: string;
}

/** One call of a tool, before it is known which action it means. */
export interface Visit extends Services {
  caller: Caller;
  handles: Handles;
  trace: Trace;
}

/** One call of one action, with its arguments accepted. */
export interface Call extends Visit, Accepted {
  entry: Entry;
  controls: Controls;
  /** For an undo, whose arguments are stored values: those among them that are hidden, as text. */
  hidden?: string[];
}
