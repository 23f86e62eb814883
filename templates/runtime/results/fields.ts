import { valueOrNull } from "../../model/expression.ts";
import { isObject, type Json, own } from "../../model/json.ts";
import type { Action } from "../../model/plan/action.ts";
import type { Schema } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import { entriesOf } from "../paging/maps.ts";
import { inline } from "./cells.ts";
import { flatten } from "./flatten.ts";

/** The value under a dotted name. A key may itself hold dots, and an array or a map gives the values of its elements. */
function pick(value: Json | undefined, name: string): Json | undefined {
  if (Array.isArray(value) && !/^\d+(\.|$)/.test(name)) {
    const values = value.map((element) => pick(element, name));
    return values.some((one) => one !== undefined) ? values.flatMap((one) => one ?? null) : undefined;
  }
  if (!isObject(value) && !Array.isArray(value)) return undefined;
  const members = value as Record<string, Json>;
  if (Object.hasOwn(members, name)) return members[name];
  for (let dot = name.indexOf("."); dot > 0; dot = name.indexOf(".", dot + 1))
    if (Object.hasOwn(members, name.slice(0, dot))) return pick(members[name.slice(0, dot)], name.slice(dot + 1));
  return pick(entriesOf(value), name);
}

/** The column that holds an item which is no object. */
export const ITSELF = "value";

/** Reads a column, or else a dotted name of the raw item. */
export function readField(columns: Action["columns"], name: string, item: Json): Json | undefined {
  const expression = own(columns, name);
  if (expression !== undefined) return valueOrNull(expression, item);
  return name === ITSELF && !isObject(item) ? item : pick(item, name);
}

interface Known {
  items: Json[];
  columns: Action["columns"];
  /** The documented properties under a path of an item. */
  properties(path: string[]): Map<string, Schema>;
}

function isKnown(name: string, { items, columns, properties }: Known): boolean {
  if (items.some((item) => readField(columns, name, item) !== undefined)) return true;
  const path = name.split(".");
  const siblings = properties(path.slice(0, -1));
  if (siblings.size > 0 && siblings.has(path.at(-1) ?? "")) return true;
  if (path.length === 1) return items.length === 0 && (siblings.size === 0 || own(columns, name) !== undefined);
  // Nothing tells what an object would hold that is empty in every item.
  const parent = path.slice(0, -1).join(".");
  const lacksParent = (item: Json): boolean => [pick(item, parent) ?? null].flat().every((value) => value === null);
  return siblings.size === 0 && items.every(lacksParent) && isKnown(parent, { items, columns, properties });
}

/** Refuses a name that neither the columns, the items nor the document have. */
export function checkFields(control: string, names: string[], known: Known): void {
  const unknown = names.find((name) => name.length > 200 || !isKnown(name, known));
  if (unknown === undefined) return;
  const flat = flatten(known.items.slice(0, 10), true);
  const top = [...Object.keys(known.columns ?? {}), ...flat.map(({ path }) => path[0] ?? "")];
  const offered = new Set([...top, ...known.properties([]).keys()]);
  const nested = flat.find(({ path }) => path.at(-1) === unknown)?.name;
  const hint = nested
    ? ` Did you mean ${nested}?`
    : didYouMean(unknown, [...offered, ...flat.map(({ name }) => name)]) ||
      ` Fields: ${clip([...offered].join(", "), 400)}`;
  throw new Refusal(inline(`${control}: no field ${clip(unknown, 80)}.${hint}`));
}
