import { isObject, type Json, own } from "../../../model/json.ts";
import { memoised } from "../../../model/memo.ts";
import { plainName } from "../../../model/words.ts";

/** Where a value stands in a record. All that is invented there follows from this, so every reply agrees on it. */
export interface Context {
  /** Stands for the collection and the path within the record. */
  seed: number;
  /** Which of its kind the record is, counted from the oldest. */
  index: number;
  /** Hours since the record was created. Zero for one that a caller made. */
  age: number;
  /** The nearest property name. */
  name: string;
  /** The name of what holds that property, or of the collection. */
  owner: string;
  /** The seed of what holds the property, so that a title and its slug can match. */
  ownerSeed: number;
  /** What holds the property has a name of its own. */
  named?: boolean;
  /** What the document's example has here. */
  example?: Json;
  /** The record is the example itself, and not another like it. */
  literal?: boolean;
  /** The example is of a shorter form of the record, so what it lacks may still be there. */
  partial?: boolean;
}

export function mix(seed: number, value: number): number {
  let bits = Math.imul(seed ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 1;
}

export function hash(text: string, seed = 0): number {
  let bits = seed ^ 0x811c9dc5;
  for (let at = 0; at < text.length; at++) bits = Math.imul(bits ^ text.charCodeAt(at), 0x01000193);
  return mix(bits, text.length);
}

export const inside = (context: Context, name: string): Context => ({
  seed: hash(name, context.seed),
  index: context.index,
  age: context.age,
  name,
  owner: context.name,
  ownerSeed: context.seed,
  example: isObject(context.example) ? own(context.example, name) : undefined,
  literal: context.literal,
});

/** For values that must agree with their siblings, as a total and a subtotal do. */
export const ofOwner = (context: Context): Context => ({ ...context, seed: context.ownerSeed });

/** A whole number below `bound`. Each `turn` gives another. */
export const draw = (context: Context, bound: number, turn = 0): number =>
  mix(mix(context.seed, context.index), turn) % bound;

export const pick = <T>(context: Context, choices: readonly T[], turn = 0): T =>
  choices[draw(context, choices.length, turn)] as T;

export function characters(context: Context, alphabet: string, length: number): string {
  let text = "";
  for (let turn = 0; turn < length; turn++) text += alphabet[draw(context, alphabet.length, turn)];
  return text;
}

/** Finds the first entry whose pattern matches a name's plain form. */
export const matchName = <T extends NonNullable<unknown>>(table: [RegExp, T][], otherwise: T): ((name: string) => T) =>
  memoised((name) => table.find(([pattern]) => pattern.test(plainName(name)))?.[1] ?? otherwise);

export const isNamed = (pattern: RegExp): ((name: string) => boolean) => matchName([[pattern, true]], false as boolean);
