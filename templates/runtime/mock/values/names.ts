import { memoised } from "../../../model/memo.ts";
import { wordsOf } from "../../../model/words.ts";

/** `createdAt` and `Created-At` both give `created_at`. */
export const plainName = memoised((name) => wordsOf(name).join("_"));

/** Finds the first entry whose pattern matches a name's plain form. */
export const matchName = <T extends NonNullable<unknown>>(table: [RegExp, T][], otherwise: T): ((name: string) => T) =>
  memoised((name) => table.find(([pattern]) => pattern.test(plainName(name)))?.[1] ?? otherwise);

export const isNamed = (pattern: RegExp): ((name: string) => boolean) => matchName([[pattern, true]], false as boolean);
