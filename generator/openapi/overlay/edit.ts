import { isExact, isObject, type Json, type JsonObject, own } from "../../../templates/model/json.ts";
import { problem } from "../../base/problem.ts";
import { partition } from "../../base/tally.ts";
import { quote } from "../document/document.ts";
import { LIMITS, pastLimit } from "../document/limits.ts";
import type { OverlayAction } from "./read.ts";

/** The keys and indexes that lead from the root to a value. */
export type Location = (string | number)[];

/** A document that is being changed. */
export interface Tree {
  at(location: Location): Json;
  remove(locations: Location[]): void;
  update(locations: Location[], value: Json, action: OverlayAction, strict: boolean): void;
}

const kindOf = (value: Json): string => (Array.isArray(value) ? "a list" : isObject(value) ? "an object" : "a scalar");

/** Unlike an assignment, this also works for a member named `__proto__`. */
const put = (parent: Json, key: string | number, value: Json): unknown =>
  Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });

/**
 * A copy of the document in which no object stands in two places, so that a YAML alias does not spread a change.
 * With `rounded`, each number is a double.
 */
export function treeOf(document: Json, rounded: boolean): Tree {
  let copied = 0;
  function copy(value: Json): Json {
    copied++;
    if (Array.isArray(value)) return value.map(copy);
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copy(member)]));
    return rounded && isExact(value) ? Number(value.value) : value;
  }
  const root = copy(document);
  const most = copied + LIMITS.overlaid;
  const at = (location: Location): Json => location.reduce((parent, key) => (parent as JsonObject)[key] as Json, root);

  /** The locations with their parents, which are found before a change can move them. */
  const withParents = (locations: Location[]) =>
    locations.map((location) => ({ location, parent: at(location.slice(0, -1)), key: location.at(-1) ?? "" }));

  function remove(locations: Location[]): void {
    const siblings = partition(withParents(locations), ({ location }) => JSON.stringify(location.slice(0, -1)));
    for (const members of siblings.values()) {
      // The last index goes first, so that the others stay valid.
      for (const { parent, key } of members.sort((a, b) => Number(b.key) - Number(a.key)))
        if (Array.isArray(parent)) parent.splice(Number(key), 1);
        else delete (parent as JsonObject)[key];
    }
  }

  function update(locations: Location[], given: Json, action: OverlayAction, strict: boolean): void {
    function mismatch(old: Json, value: Json, location: Location): Error {
      const where = quote(location.join(".") || "$");
      const message = `${where} is ${kindOf(old)}, and cannot be updated with ${kindOf(value)}. Remove it in an earlier action.`;
      return problem("overlay", message, action.place());
    }
    /** Objects merge, lists grow, and a scalar replaces a scalar. */
    function merge(old: Json | undefined, value: Json, location: Location): Json {
      if (old === undefined || old === null) return copy(value);
      if (isObject(old) && isObject(value))
        for (const [key, member] of Object.entries(value))
          put(old, key, merge(own(old, key), member, [...location, key]));
      else if (Array.isArray(old) && Array.isArray(value)) for (const item of value) old.push(copy(item));
      // In YAML, a key with nothing under it is null. It adds nothing to an object or a list.
      else if (value === null && kindOf(old) !== kindOf(value)) return old;
      else if (strict && kindOf(old) !== kindOf(value)) throw mismatch(old, value, location);
      else return copy(value);
      return old;
    }
    // The value may be a part of this very tree.
    const value = copy(given);
    for (const { location, parent, key, old } of withParents(locations).map((each) => ({
      ...each,
      old: at(each.location),
    }))) {
      if (isObject(old) && !isObject(value)) throw mismatch(old, value, location);
      const merged = merge(old, Array.isArray(old) && !Array.isArray(value) ? [value] : value, location);
      if (merged !== old) put(parent, key, merged);
      if (copied > most) throw pastLimit(`Overlays add more than ${LIMITS.overlaid} values`, action.place());
    }
  }

  return { at, remove, update };
}
