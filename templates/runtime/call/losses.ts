import { canonical, differs, isObject, type Json, type JsonObject, own, toText, valueAt } from "../../model/json.ts";
import type { Overwrites } from "../../model/plan/action.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { wordSet } from "../../model/vocabulary.ts";
import { snakeCase } from "../../model/words.ts";

/** A stored value that a write erases although its body does not mention it. */
export interface Loss {
  /** Dotted, as the body names it. */
  path: string;
  /** Whether a list loses elements, and not an object a field. */
  elements?: boolean;
  /** Absent when the record could not be read. */
  value?: Json;
}

/** One place in a write's body. */
export interface Position {
  path: string;
  schema: Schema;
  /** The same place in the schema of the record as it is read, which may be the only one to say `readOnly`. */
  readSchema: Schema;
  overwrites: Overwrites;
  /** A strategic merge patch: a list whose schema has a `mergeKey` keeps the items that the body does not name. */
  mergesLists?: boolean;
  /** The values that address the record. */
  address: string[];
  lookup: SchemaLookup;
}

/** Members that hold a record's fields, and are no field themselves. */
const CONTAINERS = wordSet("attributes data fields properties");
const TIMESTAMP = /^(?:(?:date|last)_)?(?:created|modified|updated)(?:_(?:at|by|date|on|time))?$/;
const IDENTIFYING = ["id", "uuid", "key", "name"];

const isEmpty = (value: Json): boolean =>
  Array.isArray(value) || isObject(value) ? Object.values(value).every(isEmpty) : !value && value !== 0;

/** A field is often written as `label_ids` and read as `labels`. */
const stem = (key: string): string => snakeCase(key).replace(/s?(?:_(?:ids?|list))?$/, "");

function inside(at: Position, key: string): Position {
  const child = (schema: Schema): Schema =>
    resolve(propertiesOf(schema, at.lookup).get(key) ?? (resolve(schema, at.lookup).values || {}), at.lookup);
  const isEnvelope = CONTAINERS.has(key) || (at.path === "" && propertiesOf(at.schema, at.lookup).size === 1);
  return {
    ...at,
    path: at.path ? `${at.path}.${key}` : key,
    schema: child(at.schema),
    readSchema: child(at.readSchema),
    overwrites: at.overwrites === "fields" && !isEnvelope ? "record" : at.overwrites,
  };
}

/** What sending `sent` would erase of `stored`. Without `stored`, all that it might erase. */
export function lossesOf(sent: Json, stored: Json | undefined, at: Position): Loss[] {
  // An empty list, like a null, plainly asks to clear a field. As the whole body it deletes a collection.
  if (Array.isArray(sent) && (sent.length > 0 || at.path === "")) {
    const { mergeKey = at.readSchema.mergeKey } = at.schema;
    if (at.mergesLists && mergeKey !== undefined && !sent.some((item) => valueAt(item, ["$patch"]) === "replace"))
      return mergedLosses(sent, stored, mergeKey, at);
    if (stored === undefined) return [{ path: at.path || "body", elements: true }];
    return Array.isArray(stored) ? lostElements(sent, stored, at) : [];
  }
  if (!isObject(sent) || !(stored === undefined || isObject(stored))) return [];
  const byStem = new Map(Object.entries(stored ?? {}).map(([key, value]) => [stem(key), value]));
  const storedAt = (key: string): Json | undefined => stored && (own(stored, key) ?? byStem.get(stem(key)) ?? null);
  const within = Object.entries(sent).flatMap(([key, value]) => lossesOf(value, storedAt(key), inside(at, key)));
  if (at.overwrites !== "record" && !(at.mergesLists && replaces(sent))) return within;

  const [declared, isOpen] = writableKeys(sent, at);
  const given = new Set(Object.keys(sent).map(stem));
  const omitted = [...new Set([...declared, ...(isOpen ? Object.keys(stored ?? { "*": null }) : [])])].flatMap(
    (key) => {
      const field = inside(at, key);
      const value = storedAt(key);
      const isGiven = Object.hasOwn(sent, key) || (!isOpen && given.has(stem(key)));
      return isGiven || isKept(key, value, field) ? [] : [{ path: field.path, value }];
    },
  );
  return [...omitted, ...within];
}

/** The keys that the body's alternatives declare, and whether any other key is the caller's to write as well. */
function writableKeys(sent: JsonObject, { schema, lookup }: Position): [string[], boolean] {
  const variants = variantsOf(schema, lookup);
  const fitting = variants.filter(({ properties }) => Object.keys(sent).every((key) => own(properties, key)));
  const keys = (fitting.length > 0 ? fitting : variants).flatMap(({ properties }) => Object.keys(properties ?? {}));
  return [keys, keys.length === 0 || variants.some(({ values }) => values && Object.keys(values).length > 0)];
}

/** Whether leaving a field out does no harm: the API sets it, or it holds what it would be reset to. */
function isKept(key: string, value: Json | undefined, { schema, readSchema, path, address }: Position): boolean {
  if (schema.readOnly || readSchema.readOnly || TIMESTAMP.test(snakeCase(key))) return true;
  if (path === "id" || (value != null && /id$/i.test(key) && address.includes(toText(value)))) return true;
  if (value === undefined) return false;
  return value === null || (schema.default === undefined ? isEmpty(value) : !differs(value, schema.default));
}

/** The directives with which a strategic merge patch replaces where it would merge. */
const replaces = (value: Json): boolean => isObject(value) && (value.$patch === "replace" || "$retainKeys" in value);

function elementOf(at: Position): Position {
  const items = (schema: Schema): Schema => variantsOf(schema, at.lookup).find((each) => each.items)?.items ?? {};
  return { ...at, schema: items(at.schema), readSchema: items(at.readSchema) };
}

function mergedLosses(sent: Json[], stored: Json | undefined, key: string, at: Position): Loss[] {
  const keyOf = (item: Json): string => toText(valueAt(item, [key]) ?? null);
  const byKey = new Map((Array.isArray(stored) ? stored : []).map((item) => [keyOf(item), item]));
  return sent.filter(isObject).flatMap((item) => {
    const twin = stored === undefined ? undefined : (byKey.get(keyOf(item)) ?? null);
    return lossesOf(item, twin, { ...elementOf(at), path: `${at.path}[${keyOf(item)}]` });
  });
}

function lostElements(sent: Json[], stored: Json[], at: Position): Loss[] {
  const element: Position = { ...elementOf(at), overwrites: "record", mergesLists: false };
  const objects = sent.filter(isObject);
  const scalars = new Set(sent.filter((item) => !isObject(item)).map(toText));
  // An element is known by its id or name, and failing those by all that the body says of it.
  const id = IDENTIFYING.find((key) =>
    [objects, stored].every((list) => list.some((item) => isObject(item) && own(item, key) != null)),
  );
  const keys = id ? [id] : [...new Set(objects.flatMap(Object.keys))];
  const identity = (item: JsonObject): string => canonical(keys.map((key) => toText(own(item, key) ?? null)));
  const byIdentity = new Map(objects.map((item) => [identity(item), item]));

  const gone: Json[] = [];
  const within = stored.flatMap((item, index) => {
    const twin = isObject(item) ? byIdentity.get(identity(item)) : undefined;
    if (twin) return lossesOf(twin, item, { ...element, path: `${at.path}[${index}]` });
    if (!namesOf(item).some((name) => scalars.has(toText(name)))) gone.push(item);
    return [];
  });
  return gone.length > 0 ? [{ path: at.path || "body", elements: true, value: gone }, ...within] : within;
}

/** What may stand for a stored element in a list of ids or names. */
const namesOf = (item: Json): Json[] =>
  isObject(item)
    ? Object.entries(item).flatMap(([key, value]) => (typeof value === "string" || /id$/i.test(key) ? [value] : []))
    : [item];
