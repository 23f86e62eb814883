import { isExact, isObject, type Json, type JsonObject, own } from "../../../templates/model/json.ts";

/** An object of the document, and where it stands. */
export interface Part {
  node: JsonObject;
  /** The URL of its file. */
  file: string;
  pointer: string;
}

const escapeKey = (key: string): string => (/[~/]/.test(key) ? key.replaceAll("~", "~0").replaceAll("/", "~1") : key);

export const keysOf = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/** The object that `keys` lead to. Anything else, such as a null where an object belongs, counts as absent. */
export function child(parent: Part | undefined, ...keys: string[]): Part | undefined {
  if (!parent) return undefined;
  let node: Json | undefined = parent.node;
  let { pointer } = parent;
  for (const key of keys) {
    if (Array.isArray(node)) node = node[Number(key)];
    else node = isObject(node) ? own(node, key) : undefined;
    if (node === undefined) return undefined;
    pointer += `/${escapeKey(key)}`;
  }
  return isObject(node) ? { node, file: parent.file, pointer } : undefined;
}

/** The objects in the list under `key`. */
export function elements(parent: Part | undefined, key: string): Part[] {
  const list = parent?.node[key];
  return Array.isArray(list) ? list.flatMap((_, index) => child(parent, key, String(index)) ?? []) : [];
}

/** The objects in a map, in name order. */
export function entries(map: Part | undefined): [string, Part][] {
  return Object.keys(map?.node ?? {})
    .sort()
    .map((name) => [name, child(map, name)])
    .filter((entry): entry is [string, Part] => entry[1] !== undefined);
}

/** A scalar as text, since YAML makes a number of `version: 1.10`. Blank text counts as absent. */
export function textOf(value: Json | undefined): string | undefined {
  if (typeof value === "string") return value.trim() || undefined;
  return typeof value === "number" || isExact(value) ? String(value) : undefined;
}

export const textsOf = (value: Json | undefined): string[] =>
  (Array.isArray(value) ? value : [value]).map(textOf).filter((text) => text !== undefined);

/** Documents also spell true as YAML 1.1 did, or in quotes. */
export const isTrue = (value: Json | undefined): boolean =>
  value === true || (typeof value === "string" && /^(true|yes)$/i.test(value));
