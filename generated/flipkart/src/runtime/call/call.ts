import type { Caller } from "../caller.ts";
import type { Catalog, Entry } from "../catalog/catalog.ts";
import type { ToolDefinition } from "../catalog/definitions.ts";
import type { Environment } from "../environment.ts";
import type { Handles } from "../handles/handles.ts";
import type { Hooks } from "../hooks.ts";
import type { Settings } from "../settings.ts";
import type { ApiClient } from "../wire/api.ts";
import type { Access } from "./access.ts";
import type { Accepted } from "./arguments.ts";
import type { Controls } from "./controls.ts";

/** What lasts as long as the server. */
export interface Services {
  name: string;
  env: Environment;
  settings: Settings;
  access: Access;
  catalog: Catalog;
  definitions: Map<string, ToolDefinition>;
  api: ApiClient;
  hooks: Hooks;
}

/** For the log: nothing here is a secret or a payload. */
export interface Trace {
  action?: string;
  status?: number;
  rawBytes: number;
}

/** One call of one action, with its arguments accepted. */
export interface Call extends Services, Accepted {
  entry: Entry;
  controls: Controls;
  caller: Caller;
  handles: Handles;
  trace: Trace;
}
