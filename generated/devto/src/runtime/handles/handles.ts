import { randomInt } from "node:crypto";
import { parseJson, writeJson } from "../../model/json.ts";
import type { HandleStore } from "./store.ts";

const KINDS = {
  cursor: { letter: "c", seconds: 30 * 60 },
  confirm: { letter: "k", seconds: 10 * 60 },
  undo: { letter: "u", seconds: 30 * 60 },
  file: { letter: "f", seconds: 30 * 60 },
};
export type HandleKind = keyof typeof KINDS;

export interface Handles {
  /** Keeps a JSON value and returns its short name. */
  issue(kind: HandleKind, value: unknown): Promise<string>;
  /** Undefined when the handle is unknown, expired or someone else's. */
  read<T>(kind: HandleKind, handle: string): Promise<T | undefined>;
  /** Like `read`, but it succeeds only once. */
  take<T>(kind: HandleKind, handle: string): Promise<T | undefined>;
}

export const isHandle = (kind: HandleKind, value: unknown): value is string =>
  typeof value === "string" && value[0] === KINDS[kind].letter && /^.\d{6}$/.test(value);

/** The handles of one owner, who can reach no others. */
export function handlesOf(store: HandleStore, owner: string): Handles {
  const fetch =
    (method: "get" | "take") =>
    async <T>(kind: HandleKind, handle: string): Promise<T | undefined> => {
      const text = isHandle(kind, handle) ? await store[method](`${owner}:${handle}`) : undefined;
      return text === undefined ? undefined : (parseJson(text) as T);
    };
  return {
    async issue(kind, value) {
      const text = writeJson(value);
      for (;;) {
        // Random, so that a handle from before a restart means nothing; digits, because they cost the fewest tokens.
        const handle = `${KINDS[kind].letter}${randomInt(100_000, 1_000_000)}`;
        if (await store.add(`${owner}:${handle}`, text, KINDS[kind].seconds)) return handle;
      }
    },
    read: fetch("get"),
    take: fetch("take"),
  };
}
