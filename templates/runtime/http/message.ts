import type { Json } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Values } from "../../model/plan/operation.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";

/** One request that a step wants made. */
export interface Exchange {
  step: Step;
  values: Values;
  /** An absolute next-page URL. It is fetched with GET, and of `values` only headers and cookies still apply. */
  link?: string;
}

export interface HttpRequest {
  method: string;
  url: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

export interface HttpReply {
  status: number;
  /** Names in lower case. */
  headers: Record<string, string>;
  body: Uint8Array;
  /** Each `Set-Cookie` by itself, since they cannot be joined. */
  cookies?: string[];
  /** The API had not ended the reply when we stopped listening. */
  open?: boolean;
}

/** The real network, or the mocks that stand in its place. */
export type Network = (request: HttpRequest, exchange: Exchange, signal: AbortSignal) => Promise<HttpReply>;

/** Where a mock's reply names the inputs that it could not filter or sort by, percent-encoded. */
export const UNAPPLIED_HEADER = "mock-unapplied";

/** A network that needs no exchange, as for a token request. */
export type Transport = (request: HttpRequest, signal: AbortSignal) => Promise<HttpReply>;

/** A request that got no usable reply. */
export class Breakdown extends Refusal {
  constructor(
    message: string,
    /** Whether any of the request left this server, and whether another try may fare better. */
    readonly facts: { sent: boolean; passing?: boolean },
  ) {
    super(message);
  }
}

/** A decoded success, with secrets removed. At most one of `json`, `text` and `file` is set; none for an empty one. */
export interface Reply {
  status: number;
  /** What was asked for, without credentials. */
  url: string;
  headers: Record<string, string>;
  /** The body's size in bytes. */
  size: number;
  /** The API had not ended the reply. What had arrived is `text`, so that nothing takes it for a whole list. */
  open?: boolean;
  json?: Json;
  /** What the API gave, where hiding or a hook has changed `json`. Only paging may read it. */
  actual?: Json;
  text?: string;
  file?: { bytes: Uint8Array; mediaType: string; name?: string };
}

export const STILL_OPEN = "The reply was still open, so this is only what had arrived.";

/** A reply that no single request gave. */
export const madeReply = (json: Json): Reply => ({ status: 200, url: "", headers: {}, size: 0, json });

/** Sends on behalf of one call. Anything but a success is thrown as a `Refusal`. */
export type Send = (exchange: Exchange) => Promise<Reply>;

export const userAgent = (index: PlanIndex): string => `${index.name}-mcp/1.0 (mcp-gen)`;
