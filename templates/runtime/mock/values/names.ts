import { LRUCache } from "lru-cache";
import { wordsOf } from "../../words.ts";

/** Remembers what a function makes of a name. Names recur endlessly in a document, and callers can send any. */
export function byName<T extends NonNullable<unknown>>(work: (name: string) => T): (name: string) => T {
  const known = new LRUCache<string, T>({ max: 20_000, memoMethod: work });
  return (name) => known.get(name) ?? known.memo(name);
}

/** `createdAt` and `Created-At` both give `created_at`. */
export const plainName = byName((name) => wordsOf(name).join("_"));

/** Finds the first entry whose pattern matches a name's plain form. */
export const matchName = <T extends NonNullable<unknown>>(table: [RegExp, T][], otherwise: T): ((name: string) => T) =>
  byName((name) => table.find(([pattern]) => pattern.test(plainName(name)))?.[1] ?? otherwise);

export const isNamed = (pattern: RegExp): ((name: string) => boolean) => matchName([[pattern, true]], false as boolean);
