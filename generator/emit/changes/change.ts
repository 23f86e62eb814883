import type { Diagnostic } from "../../base/problem.ts";

/** One difference between the locked server and the new one. Its `place`, if any, is `domain.action`. */
export interface Change extends Diagnostic {
  /** It would break an agent's existing calls. */
  breaking: boolean;
  /** It stops the run until accepted: what is breaking, and what touches secrets, risk or cost. */
  blocking: boolean;
}

export type Weight = "note" | "blocking" | "breaking";

export const change = (weight: Weight, code: string, message: string, place?: string): Change => ({
  code,
  message,
  ...(place === undefined ? {} : { place }),
  breaking: weight === "breaking",
  blocking: weight !== "note",
});
