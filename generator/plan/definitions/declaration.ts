import { isReserved } from "../../../templates/model/definitions/controls.ts";
import { ANY_OBJECT } from "../../../templates/model/definitions/definitions.ts";
import type { Declaration } from "../../../templates/model/plan/plan.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../../templates/model/plan/schema.ts";
import { clip } from "../../../templates/model/words.ts";

const DEEPEST = 8;

// One property outside this pattern, or one named like `constructor`, makes some clients refuse the whole tool list.
const isPortable = (name: string): boolean => /^[a-zA-Z0-9_-]{1,64}$/.test(name) && !(name in Object.prototype);

export const isDeclarable = (name: string): boolean => isPortable(name) && !isReserved(name);

interface Detail {
  lookup: SchemaLookup;
  /** The most characters of a description. */
  prose: number;
  /** A longer enum is left out: it may never be partial. */
  values: number;
  /** How many more nested properties may be spelt out. It runs down, which also ends any recursion. */
  nested: number;
}

/** A schema as a tool can declare it. Undefined when no one type would be true. */
export function declaration(given: Schema, detail: Detail, depth = 0): Declaration | undefined {
  const variants = variantsOf(given, detail.lookup);
  // Of several types, a string can spell any other, and the server decodes it.
  const type = variants.some((variant) => variant.type === "string") ? "string" : variants[0]?.type;
  const [first, ...others] = variants.filter((variant) => variant.type === type);
  const description = detail.prose > 0 && clip(resolve(given, detail.lookup).description ?? "", detail.prose);
  const described = description ? { description } : {};
  if (!type || !first || depth > DEEPEST) return undefined;
  // Alternatives may give one name different schemas, and declaring one would forbid the others.
  if (type === "object")
    return { ...(others.length > 0 ? ANY_OBJECT : members(first, detail, depth + 1)), ...described };
  if (type === "array") {
    const items = declaration({ variants: [first, ...others].map((array) => array.items ?? {}) }, detail, depth + 1);
    return items && { type, items, ...described };
  }
  const values = [...new Set(variants.flatMap((variant) => (!variant.open && variant.enum) || [null]))];
  const isEnum =
    type === "string" && values.length <= detail.values && values.every((value) => typeof value === "string");
  return { type, ...(isEnum ? { enum: values as string[] } : {}), ...described };
}

function members(schema: Schema, detail: Detail, depth: number): Declaration {
  const writable = Object.entries(schema.properties ?? {}).filter(([, each]) => !resolve(each, detail.lookup).readOnly);
  if (writable.length >= detail.nested) return ANY_OBJECT;
  detail.nested -= writable.length;
  const declared = writable.flatMap(([name, property]) => {
    const child = isPortable(name) && declaration(property, detail, depth);
    return child ? [[name, child] as const] : [];
  });
  const isClosed = declared.length > 0 && declared.length === writable.length && !schema.values;
  const others = schema.values && declared.length === writable.length && declaration(schema.values, detail, depth);
  const required = declared.map(([name]) => name).filter((name) => schema.required?.includes(name));
  return {
    type: "object",
    ...(declared.length > 0 ? { properties: Object.fromEntries(declared) } : {}),
    ...(required.length > 0 ? { required } : {}),
    ...(isClosed ? {} : { additionalProperties: others || true }),
  };
}
