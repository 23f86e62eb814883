import { isIdentity } from "../fields.ts";
import { isObject, type Json, type JsonObject, valueAt } from "../json.ts";
import { bareName } from "../words.ts";
import type { Operation } from "./operation.ts";
import { findSignals, isPagingMember } from "./paging-names.ts";

const USUAL = /^(items|results?|data|values?|records|entries|elements|content|list|rows|hits|edges|nodes|objects)$/;
const BESIDE = /^(errors?|warnings|links?|included|facets|aggregations)$/;
/** What an order or a cart has beside its lines. Its `total` is then money, and no count of them. */
const OF_A_RECORD = /(_id|Id|_number|Number)$|^(currency|sub_?[tT]otal)/;

function listIn(object: JsonObject, paged: boolean, depth: number): string[] | undefined {
  const entries = Object.entries(object);
  // No envelope is this wide, and a large map should not be searched.
  if (entries.length > 30 || entries.every(([, value]) => !value || typeof value !== "object")) return undefined;
  const members = entries.filter(([key, value]) => !isPagingMember(key, value) && !BESIDE.test(bareName(key)));
  const arrays = members.filter((member): member is [string, Json[]] => Array.isArray(member[1]));
  const usual = arrays.filter(([key]) => USUAL.test(bareName(key)));
  const filled = arrays.filter(([, value]) => isObject(value[0]));
  const [key, items] = [usual, arrays, filled].find((some) => some.length === 1)?.[0] ?? [];
  const named = members.some(([name, value]) => isIdentity(name) && typeof value !== "object");
  if (key !== undefined) {
    const others = members.length - 1;
    if (paged) return !named || usual.length === 1 || findSignals(object).total ? [key] : undefined;
    const roomBesideOthers = isObject(items?.[0]) ? 2 : 0;
    const room = usual.length === 1 ? 4 : roomBesideOthers;
    const { next, more } = findSignals(object);
    const owned = !next && !more && members.some(([name]) => OF_A_RECORD.test(name) && !/^(request|trace)/i.test(name));
    return !named && !owned && others <= room ? [key] : undefined;
  }
  const objects = members.filter((member): member is [string, JsonObject] => isObject(member[1]));
  // Beside a paged list, an object with no array in it is about the request.
  const holders = objects.filter(([, value]) => Object.values(value).some(Array.isArray));
  const [inner, ...more] = paged && arrays.length === 0 && holders.length === 1 ? holders : objects;
  if (!inner || more.length > 0 || named || depth === 2 || members.length > 4) return undefined;
  const path = listIn(inner[1], paged, depth + 1);
  return path && [inner[0], ...path];
}

/** The path of the list in a reply. An object with an identity of its own is no list, whatever arrays it holds. */
export function findList(json: Json, paged: boolean): string[] | undefined {
  if (Array.isArray(json)) return [];
  return isObject(json) ? listIn(json, paged, 0) : undefined;
}

/** Among several arrays, the one that the operation's path names, as `threads` in `/threads/search`. */
export function namedList({ path }: Operation, reply: Json): string[] | undefined {
  const nouns = path.split("/").slice(-2).map(bareName).filter(Boolean);
  const key = Object.keys(isObject(reply) ? reply : {}).find(
    (name) => nouns.includes(bareName(name)) && Array.isArray(valueAt(reply, [name])),
  );
  return key === undefined || path.endsWith("}") ? undefined : [key];
}
