import type { View } from "../../model/definitions/controls.ts";
import type { Environment } from "../../model/environment.ts";
import type { Action } from "../../model/plan/action.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import type { Caller } from "../contract/caller.ts";
import type { Handles } from "../handles/handles.ts";
import type { Send } from "../http/message.ts";

/** The call whose reply is being shown. */
export interface Presentation {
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
