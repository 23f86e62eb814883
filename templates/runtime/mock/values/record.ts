import { compact, isObject, type Json, type JsonObject, own } from "../../../model/json.ts";
import { plainName } from "../../../model/words.ts";
import { type Context, hash, mix } from "./context.ts";

/**
 * A record holds only the fields that are settled, and under this key the context from which a reply invents the rest.
 * The key travels with the record through expressions, and never reaches a reply.
 */
export const ORIGIN = "$origin";

/**
 * The `index`th of a collection that starts with `count` records. A later one was made by a caller, just now.
 * Given the document's examples, the newest records are those, and the others are like them.
 */
export function blankRecord(
  collection: string,
  noun: string,
  index: number,
  count: number,
  examples?: Json[],
): JsonObject {
  const seed = hash(collection);
  const rank = count - index;
  const age = rank > 0 ? rank * (rank + 1) * 2 + (mix(seed, index) % 4000) / 1000 : 0;
  const example = examples?.[Math.max(0, rank - 1) % examples.length];
  const literal = examples && rank > 0 && rank <= Math.max(1, examples.length);
  return {
    [ORIGIN]: compact({ seed, index, age, name: noun, owner: noun, ownerSeed: seed, example, literal }) as JsonObject,
  };
}

export const originOf = (value: Json | undefined): Context | undefined =>
  isObject(value) ? (value[ORIGIN] as Context | undefined) : undefined;

/** For what belongs to no record: the members around a list, or a sampled argument. */
export const NO_RECORD = originOf(blankRecord("", "items", 0, 1)) as Context;

/** Objects are merged member by member; anything else is replaced. A record keeps its origin. */
export function merged(record: JsonObject, changes: Json | undefined): JsonObject {
  if (!isObject(changes)) return record;
  const entries = Object.entries(changes)
    .filter(([name]) => name !== ORIGIN)
    .map(([name, value]) => {
      const before = own(record, name);
      return [name, isObject(value) ? merged(isObject(before) ? before : {}, value) : value];
    });
  return { ...record, ...Object.fromEntries(entries) };
}

/** Renames fields to the given spellings, as when a form's `FriendlyName` comes back as `friendly_name`. */
export function respelled(fields: JsonObject, names: Iterable<string>): JsonObject {
  const exact = new Set(names);
  const spellings = new Map([...exact].map((name) => [plainName(name), name]));
  const spell = (name: string): string => (exact.has(name) ? name : (spellings.get(plainName(name)) ?? name));
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [spell(name), value]));
}
