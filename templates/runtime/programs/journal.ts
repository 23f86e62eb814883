import { createHash, randomInt, randomUUID } from "node:crypto";
import type { ApiRequest, TimerRequest } from "../sandbox/guest/messages.ts";
import type { Delivery } from "./api-call.ts";

/** An answer that a program was given. */
export interface Entry {
  id: number;
  /** A digest of what the program asked for. */
  asked: string;
  /** The program's clock from then on. */
  now: number;
  delivery: Delivery;
}

export interface Write {
  /** `domain.action` */
  action: string;
  /** The request in one line. */
  line: string;
  /** `partly` stands for an action whose first requests went through, and `unknown` for one that may have. */
  outcome: "done" | "partly" | "unknown" | "failed" | "skipped";
}

/**
 * All that a program has done for real. Given the same answers in the same order it takes the same course, so any
 * replica can bring it back to where it stopped without sending anything again. It is plain JSON.
 */
export interface Journal {
  code: string;
  /** The program's clock at its start. Only its own timers move it, and the fraction seeds `Math.random`. */
  start: number;
  /** What the program's `crypto` draws from. */
  seed: string;
  entries: Entry[];
  writes: Write[];
}

export const openJournal = (code: string): Journal => ({
  code,
  start: Date.now() + randomInt(1000) / 1000,
  seed: randomUUID(),
  entries: [],
  writes: [],
});

export const digestOf = (request: ApiRequest | TimerRequest): string =>
  createHash("sha256")
    .update("action" in request ? `${request.action} ${request.inputs}` : "timer")
    .digest("base64");
