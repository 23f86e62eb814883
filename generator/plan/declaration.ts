import { isReserved } from "../../templates/runtime/call/controls.ts";
import { ANY_OBJECT } from "../../templates/runtime/catalog/definitions.ts";
import type { JsonObject } from "../../templates/runtime/json.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../templates/runtime/plan/schema.ts";
import { clip } from "../../templates/runtime/words.ts";

// One property outside this pattern makes some model APIs refuse the whole tool list.
const isPortable = (name: string): boolean => /^[a-zA-Z0-9_-]{1,64}$/.test(name) && name !== "__proto__";

export const isDeclarable = (name: string): boolean => isPortable(name) && !isReserved(name);

export interface Detail {
  /** How many levels of nested properties are spelt out. */
  depth: number;
  /** The most characters of a description. */
  prose: number;
  /** A longer enum is left out: it may never be partial. */
  values: number;
}

/**
 * A schema in the subset of JSON Schema that every client accepts: one type a node, string enums, `items` on every
 * array, and no references, combinators or defaults. Undefined when no one type would be true.
 */
export function declaration(given: Schema, lookup: SchemaLookup, detail: Detail, arrays = 0): JsonObject | undefined {
  const variants = variantsOf(given, lookup);
  // Of several types, a string can spell any other, and the server decodes it.
  const type = variants.some((variant) => variant.type === "string") ? "string" : variants[0]?.type;
  const alike = variants.filter((variant) => variant.type === type);
  const description = detail.prose > 0 && clip(resolve(given, lookup).description ?? "", detail.prose);
  const described: JsonObject = description ? { description } : {};
  if (!type || arrays > 3) return undefined;
  if (type === "object") return { ...objectDeclaration(alike, lookup, detail), ...described };
  if (type === "array") {
    const items = declaration(alike[0]?.items ?? {}, lookup, detail, arrays + 1);
    return items && { type, items, ...described };
  }
  const values = [...new Set(variants.flatMap((variant) => variant.enum ?? [null]))];
  const isEnum = values.length <= detail.values && values.every((value) => typeof value === "string");
  return { type, ...(type === "string" && isEnum ? { enum: values } : {}), ...described };
}

function objectDeclaration(variants: Schema[], lookup: SchemaLookup, detail: Detail): JsonObject {
  const all =
    detail.depth > 0 ? [...new Map(variants.flatMap((variant) => Object.entries(variant.properties ?? {})))] : [];
  const writable = all.filter(([, schema]) => !resolve(schema, lookup).readOnly);
  const declared = writable.flatMap(([name, schema]) => {
    const child = isPortable(name) && declaration(schema, lookup, { ...detail, depth: detail.depth - 1 });
    return child ? [[name, child] as const] : [];
  });
  // Alternatives may give one name different schemas, and one declaration would then forbid the others.
  if (declared.length === 0 || variants.length > 1) return ANY_OBJECT;
  const required = declared.map(([name]) => name).filter((name) => variants[0]?.required?.includes(name));
  const isOpen = declared.length < writable.length || variants[0]?.values;
  return {
    ...(isOpen ? ANY_OBJECT : { type: "object" }),
    properties: Object.fromEntries(declared),
    ...(required.length > 0 ? { required } : {}),
  };
}
