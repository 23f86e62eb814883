import type { Caller } from "../caller.ts";
import type { Environment } from "../environment.ts";
import type { Handles } from "../handles/handles.ts";
import type { Action } from "../plan/action.ts";
import type { SchemaLookup } from "../plan/schema.ts";
import type { Send } from "../wire/message.ts";
import type { View } from "./view.ts";

/** The call whose reply is being shown. */
export interface Scene {
  /** `domain.action` */
  key: string;
  action: Action;
  view: View;
  send: Send;
  handles: Handles;
  caller: Caller;
  env: Environment;
  /** The server's. */
  name: string;
  lookup: SchemaLookup;
}

export const writes = ({ steps }: Action): boolean => steps.some(({ risk }) => risk !== "read");
