import { wordsOf } from "../../words.ts";

const MOST_NAMES = 20_000;

/** Remembers what a function makes of a name. Names recur endlessly in a document, and callers can send any. */
export function byName<T extends NonNullable<unknown>>(work: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    let value = known.get(name);
    if (value !== undefined) return value;
    if (known.size >= MOST_NAMES) known.clear();
    value = work(name);
    known.set(name, value);
    return value;
  };
}

/** `createdAt` and `Created-At` both give `created_at`. */
export const plainName = byName((name) => wordsOf(name).join("_"));

/** Finds the first entry whose pattern matches a name's plain form. */
export const matchName = <T extends NonNullable<unknown>>(table: [RegExp, T][], otherwise: T): ((name: string) => T) =>
  byName((name) => table.find(([pattern]) => pattern.test(plainName(name)))?.[1] ?? otherwise);

export const isNamed = (pattern: RegExp): ((name: string) => boolean) => matchName([[pattern, true]], false as boolean);
