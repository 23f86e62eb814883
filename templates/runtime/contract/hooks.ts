import type { Json, JsonObject } from "../../model/json.ts";

export interface HookCall {
  /** `domain.action` */
  action: string;
  arguments: JsonObject;
}

/** A request before credentials are added. Access and consent were decided for its method and path, so those are fixed. */
export interface HookRequest {
  readonly method: string;
  readonly path: string;
  query: URLSearchParams;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

export interface Hooks {
  /** Changes a request in place. It runs for a preview too, which shows the changed request. */
  request?(request: HookRequest, call: HookCall): void | Promise<void>;
  /** Returns the value to show in place of a JSON reply (each page, for a list), or undefined to keep it. */
  result?(value: Json, call: HookCall): Json | undefined | Promise<Json | undefined>;
}
