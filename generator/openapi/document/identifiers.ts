import { isObject, type Json } from "../../../templates/model/json.ts";
import { child, keysOf, type Part } from "./part.ts";

const resolved = (address: string, base: string): string =>
  URL.canParse(address, base) ? new URL(address, base).href.replace(/#$/, "") : address;

/** Finds what a `$ref` names by `$id` or `$anchor` in the file of `root` (JSON Schema 2020-12, section 8.2). */
export function identifiedIn(root: Part): (ref: string, from: Part) => Part | undefined {
  const named = new Map<string, Part | undefined>();
  /** For each `$ref`, the nearest `$id` around it. */
  const bases = new Map<Json, string>();
  function visit(value: Json | undefined, keys: string[], outer: string): void {
    if (!isObject(value) && !Array.isArray(value)) return;
    const { $id, $anchor, $ref } = value as Record<string, Json>;
    const base = typeof $id === "string" ? resolved($id, outer) : outer;
    if (base !== outer) named.set(base, child(root, ...keys));
    if (typeof $anchor === "string") named.set(resolved(`#${$anchor}`, base), child(root, ...keys));
    if ($ref) bases.set(value, base);
    for (const [key, member] of Object.entries(value)) visit(member, [...keys, key], base);
  }
  visit(root.node, [], root.file);

  return (ref, from) => {
    const address = resolved(ref, bases.get(from.node) ?? from.file);
    const [id = "", pointer = ""] = address.split(/#(?=\/)(.*)/s);
    return child(named.get(id), ...keysOf(pointer));
  };
}
