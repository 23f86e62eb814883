import { isObject, type Json, type JsonObject, own } from "../json.ts";
import { bare } from "../paging/signals.ts";
import { isEmpty } from "./cells.ts";

/** A place in some items that holds no further objects. */
export interface Leaf {
  path: string[];
  /** The dotted name, as `fields` takes it. */
  name: string;
  /** `own`: the item's own data. `label`: names another thing, such as the item's author. `aside`: more about that thing. */
  standing: "own" | "label" | "aside";
  /** How many keys of the path say what the value is about: a wrapper such as `attributes` does not. */
  depth: number;
}

const HANDLES = ["login", "username"];
/** What names a thing, best first. */
const LABELS = [...HANDLES, "fullname", "ref", "name", "displayname", "title", "label", "slug", "sku", "email"];
const IDS = ["number", "key", "id", "sha", "uuid", "sid"];
const WRAPPER = /^(attributes|properties|fields|metadata|spec|status|data|node|source|result|snippet|details?)$/;
const DEEPEST = 4;

/** The objects among values and their arrays; none when anything else stands beside them, or when all are empty. */
function objectsIn(values: Json[]): JsonObject[] {
  if (values.some((value) => typeof value !== "object")) return [];
  const present = values.flat().filter((value) => value !== null);
  return present.every(isObject) && !present.every(isEmpty) ? present : [];
}

function* walk(objects: JsonObject[], parent: Omit<Leaf, "name">, owned: boolean): Generator<Leaf> {
  const members = new Map<string, Json[]>();
  for (const object of objects)
    for (const [key, value] of Object.entries(object)) members.get(key)?.push(value) ?? members.set(key, [value]);
  const filled = [...members].filter(([, values]) => values.some((value) => value && typeof value !== "object"));
  const keys = new Map(filled.map(([key]) => [bare(key), key]));
  const label = keys.get([...LABELS, ...IDS].find((name) => keys.has(name)) ?? "id");
  // An object with a name, inside an item that has an identity already, is a reference to another thing.
  const refers = owned && label !== undefined && !WRAPPER.test(bare(parent.path.at(-1) ?? ""));
  // Without an id it cannot be fetched, so the rest of it, such as an address's street, is the item's own data.
  const fetchable = [...HANDLES, ...IDS].some((name) => keys.has(name));
  const identified = owned || label !== undefined || filled.some(([key]) => /(_id|Id)$/.test(key));

  for (const [key, values] of members) {
    const path = [...parent.path, key];
    const isAside = parent.standing === "aside" || (refers && fetchable && key !== label);
    const standing = isAside ? "aside" : refers && key === label ? "label" : "own";
    const inner = path.length < DEEPEST ? objectsIn(values) : [];
    if (inner.length === 0) yield { path, name: path.join("."), standing, depth: parent.depth };
    else {
      const depth = parent.depth + (!identified || WRAPPER.test(bare(key)) ? 0 : 1);
      yield* walk(inner, { path, standing, depth }, identified);
    }
  }
}

/** Every leaf that some item has, in the order of the reply. */
export const leavesOf = (items: Json[]): Leaf[] => [
  ...walk(items.filter(isObject), { path: [], standing: "own", depth: 0 }, false),
];

/** A leaf's value in one item. Below an array it is the array of the elements' values. */
export function leafValue(value: Json | undefined, path: string[], from = 0): Json | undefined {
  const key = path[from];
  if (key === undefined) return value;
  if (Array.isArray(value)) return value.flatMap((element) => leafValue(element, path, from) ?? null);
  return isObject(value) ? leafValue(own(value, key), path, from + 1) : undefined;
}
