import { isObject, type Json, type JsonObject } from "../../model/json.ts";

/** The column that holds a map's keys. */
export const KEY = "key";
/** An id, a date, a code or a file name, as the name of a field seldom is. */
const DATUM = /^[^a-z]+$|^\d|[-_]\d|\d{3}|\w[.@/ ]\w/;
/** So many objects of one shape are a map under any keys. */
const MANY = 4;

/** The entries of a map of like objects, as items with a key column. Undefined for any other value. */
export function entriesOf(value: Json | undefined): JsonObject[] | undefined {
  if (!isObject(value)) return undefined;
  const objects = Object.values(value);
  if (!objects[0] || !objects.every(isObject)) return undefined;
  const keys = Object.keys(value);
  const shape = Object.keys(objects[0]);
  const isData = keys.every((key) => DATUM.test(key));
  const isLike = (object: JsonObject): boolean => {
    const own = Object.keys(object).length;
    if (own === 0 || (!isData && own !== shape.length) || own * 2 < shape.length) return false;
    return shape.filter((key) => Object.hasOwn(object, key)).length >= shape.length / (isData ? 2 : 1);
  };
  if (!(isData || keys.length >= MANY) || !objects.every(isLike)) return undefined;
  const column = objects.some((object) => Object.hasOwn(object, KEY)) ? `_${KEY}` : KEY;
  return objects.map((object, at) => ({ [column]: keys[at] as string, ...object }));
}

/** The map that `entriesOf` made these items of. */
export function mapOf(entries: Json[]): JsonObject {
  return Object.fromEntries(
    entries.filter(isObject).map((entry) => {
      const { [Object.hasOwn(entry, `_${KEY}`) ? `_${KEY}` : KEY]: key, ...value } = entry;
      return [String(key), value];
    }),
  );
}
