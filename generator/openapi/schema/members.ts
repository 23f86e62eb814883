import { isObject } from "../../../templates/model/json.ts";
import type { Schema } from "../../../templates/model/plan/schema.ts";
import { child, elements, entries, type Part, textsOf } from "../document/part.ts";

/** Reads the schemas that all hold for one value inside another. */
export type ReadInner = (parts: Part[]) => Schema;

/** A schema that any one of `schemas` satisfies. */
export function eitherOf(schemas: Schema[]): Schema {
  const distinct =
    schemas.length > 1 ? [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()] : schemas;
  return distinct.length > 1 ? { variants: distinct } : (distinct[0] ?? {});
}

/** A tuple becomes a list whose items may be any of its positions. */
export function itemsOf(parts: Part[], read: ReadInner): Schema {
  const positions = parts.flatMap((part) => [...elements(part, "prefixItems"), ...elements(part, "items")]);
  const rest = parts.flatMap((part) => child(part, "items") ?? []);
  return eitherOf([...positions.map((position) => read([position])), ...(rest.length > 0 ? [read(rest)] : [])]);
}

function valuesOf(parts: Part[], read: ReadInner): Schema | false | undefined {
  const patterned = parts.flatMap((part) =>
    entries(child(part, "patternProperties")).map(([, value]) => read([value])),
  );
  const others = parts.flatMap((part) => child(part, "additionalProperties") ?? []);
  if (others.length + patterned.length > 0)
    return eitherOf([...patterned, ...(others.length > 0 ? [read(others)] : [])]);
  const allowed = parts.findLast(({ node }) => typeof node.additionalProperties === "boolean")?.node
    .additionalProperties;
  return allowed === undefined ? undefined : allowed === true && {};
}

/** By an object's `properties`, which are sorted: their names in the document's order. Only XML needs that. */
export const declaredOrder = new WeakMap<object, string[]>();

/** The properties, required names and other values of an object. */
export function membersOf(parts: Part[], read: ReadInner): Schema {
  const declared = new Map<string, Part[]>();
  const required = new Set<string>();
  for (const part of parts) {
    if (Array.isArray(part.node.required)) for (const name of textsOf(part.node.required)) required.add(name);
    const properties = child(part, "properties");
    for (const name in properties?.node) {
      const value = properties.node[name];
      // `false` forbids a property. Any other value that is no schema leaves it open.
      if (value === false) continue;
      const known = declared.get(name) ?? [];
      declared.set(name, known);
      if (!isObject(value)) continue;
      known.push(child(properties, name) as Part);
      // Before draft 4, and in many a document since, a property says itself that it is required.
      if (value.required === true) required.add(name);
    }
  }
  const members: Schema = {};
  const values = valuesOf(parts, read);
  if (declared.size > 0) {
    // A required name that is not declared must still be possible to give, unless the document forbids it.
    for (const name of required) {
      if (declared.has(name)) continue;
      if (values === false) required.delete(name);
      else declared.set(name, []);
    }
    members.properties = Object.fromEntries(
      [...declared.keys()].sort().map((name) => [name, read(declared.get(name) ?? [])]),
    );
    declaredOrder.set(members.properties, [...declared.keys()]);
  }
  if (required.size > 0) members.required = [...required].sort();
  if (values !== undefined) members.values = values;
  return members;
}
