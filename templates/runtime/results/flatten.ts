import { isId, isWrapper, namesMeaning, nounOfId, readName } from "../../model/fields.ts";
import { isEmpty, isObject, type Json, own } from "../../model/json.ts";
import { entriesOf } from "../paging/maps.ts";
import { readKey } from "./vocabulary.ts";

/** A place in some items that holds no further objects. */
export interface FlatField {
  path: string[];
  /** The dotted name, as `fields` takes it. */
  name: string;
  /** `own`: the item's own data. `label`: names another thing, such as the item's author. `foreign`: more about that thing. */
  relation: "own" | "label" | "foreign";
  /** How many keys of the path say what the value is about: a wrapper such as `attributes` does not. */
  depth: number;
  /** Its value in each item. Below an array or a map, that is the array of the elements' values. */
  values: (Json | undefined)[];
  /** The outermost array or map of objects on the path, as the first item has it. */
  list?: { name: string; items: Json[] };
}

/** What people go by, and can be fetched by. */
export const USERNAME = /^(login|user_?name)$/i;
/** A sum that is written as an object is no other thing. */
const MONEY = /^(amount|total|price|cost|balance)(money)?$/;
/** An order's lines are part of it, whereas replies are other items. */
const LINES = /(items|lines)$/;
export const REPLIES = /^(children|replies)$/;
/** What the next call may need of a thing that an item refers to. */
export const isReference = (key: string): boolean => isId(key) || key === "number";
const DEEPEST = 4;
/** A table may have this many cells, and so many more for each that is filled. */
const SPARSE = { free: 2000, cellsPerValue: 10 };

type Value = Json | undefined;

function memberOf(value: Value, key: string): Value {
  if (Array.isArray(value)) return value.flatMap((element) => memberOf(element, key) ?? null);
  return isObject(value) ? own(value, key) : undefined;
}

/**
 * The keys of the objects among values and their arrays, and whether each holds a scalar. None beside anything else,
 * nor for objects that share so few keys that their table would be nearly all gaps.
 */
function keysIn(values: Value[]): Map<string, boolean> | undefined {
  const keys = new Map<string, boolean>();
  const objects = values.some(Array.isArray) ? values.flat() : values;
  let filled = 0;
  for (const object of objects) {
    if (object === null || object === undefined) continue;
    if (!isObject(object)) return undefined;
    for (const key in object) {
      filled++;
      if (!keys.get(key)) keys.set(key, !!object[key] && typeof object[key] !== "object");
    }
  }
  const isSparse = keys.size * objects.length > SPARSE.free + SPARSE.cellsPerValue * filled;
  return keys.size > 0 && !isSparse ? keys : undefined;
}

/** The key that best names an object to a reader. */
function labelAmong(keys: string[]): string | undefined {
  const names = namesMeaning("name", keys);
  const plain = keys.filter((key) => /^(ref|sku|email)$/i.test(key));
  const ids = namesMeaning("id", keys).filter((key) => isReference(key) || key === "key");
  return (
    keys.find((key) => USERNAME.test(key)) ?? [...plain.filter((key) => key === "ref"), ...names, ...plain, ...ids][0]
  );
}

/** Every field that some item has, in the order of the reply. Unless `whole`, one foreign field stands for those beside it. */
export function flatten(items: Json[], whole: boolean): FlatField[] {
  const flat: FlatField[] = [];
  function walk(parent: FlatField, members: Map<string, boolean>, owned: boolean, isPart: boolean): void {
    const scalars = [...members].flatMap(([key, isScalar]) => (isScalar ? [key] : []));
    const label = labelAmong(scalars);
    // An object with a name, inside an item that has an identity already, is a reference to another thing.
    const refers = owned && label !== undefined && !isPart;
    // Without an id it cannot be fetched, so the rest of it, such as an address's street, is the item's own data.
    const fetchable = scalars.some((key) => USERNAME.test(key) || isReference(key) || key === "key");
    const identified = owned || label !== undefined || scalars.some(nounOfId);
    let hasForeignSample = false;

    for (const [key, isScalar] of members) {
      // A name may come in parts, as a person's does.
      const names = key === label || (key === "name" && !isScalar);
      const isForeign =
        parent.relation === "foreign" || (refers && fetchable && !names && readKey(key).match?.role !== "concern");
      const isSpare = isForeign && !whole && !isReference(key);
      if (isSpare && hasForeignSample) continue;
      const found = parent.values.map((value) => memberOf(value, key));
      hasForeignSample ||= isSpare && !found.every(isEmpty);
      const isFlat = found.some((value) => value !== undefined && typeof value !== "object");
      const values = isFlat ? found : found.map((value) => entriesOf(value) ?? value);
      const path = [...parent.path, key];
      const name = parent.path.length > 0 ? `${parent.name}.${key}` : key;
      const unlessForeign = refers && key === label ? "label" : "own";
      const relation = isForeign ? "foreign" : unlessForeign;
      const inner = !isFlat && path.length < DEEPEST ? keysIn(values) : undefined;
      const list = parent.list ?? (inner && Array.isArray(values[0]) ? { name, items: values[0] } : undefined);
      const field: FlatField = { path, name, relation, depth: parent.depth, values: found, list };
      if (!inner || (!whole && REPLIES.test(key))) flat.push(field);
      else {
        const { bare } = readKey(key);
        // A `status` with a name or an id is a thing that the item refers to.
        const isThing = identified && readName(key) && [...inner.keys()].some((one) => isId(one) || one === "name");
        const part =
          (isWrapper(key) && !isThing) || MONEY.test(bare) || (LINES.test(bare) && values.some(Array.isArray));
        walk({ ...field, values, depth: field.depth + (!identified || part ? 0 : 1) }, inner, identified, part);
      }
    }
  }
  const values = items.map((item) => (isObject(item) ? item : null));
  walk({ path: [], name: "", relation: "own", depth: 0, values }, keysIn(values) ?? new Map(), false, false);
  return flat;
}
