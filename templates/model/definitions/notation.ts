import { toText } from "../json.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../plan/schema.ts";
import { clip } from "../words.ts";

const SCALARS = { string: "str", integer: "int", number: "num", boolean: "bool" };
const FORMATS = new Map([
  ["binary", "file"],
  ["date", "date"],
  ["date-time", "datetime"],
]);

/** A name or an enum value, quoted if it could be taken for part of the notation. */
export const literal = (text: string): string => (/^[^\s,|(){}"?:]+$/.test(text) ? text : JSON.stringify(text));

/**
 * A schema in about `room` characters, as in `{id:int,state?:open|closed,tags?:[str]}`. What does not fit
 * becomes `…`, optional members first.
 */
export function notation(given: Schema, lookup: SchemaLookup, room: number): string {
  const variants = variantsOf(given, lookup);
  const [schema] = variants;
  if (!schema) return "any";
  if (variants.length > 1) {
    const share = Math.max(room / Math.min(variants.length, 4) - 1, 0);
    const kinds = variants.slice(0, 24).map((variant) => notation(variant, lookup, share));
    return fitted([...new Set(kinds)], "|", Math.max(room, 24));
  }
  if (schema.enum)
    return fitted(
      [...schema.enum.map((value) => literal(clip(toText(value), 200))), ...(schema.open ? ["…"] : [])],
      "|",
      Math.max(room, 24),
    );
  if (schema.type === "array") return `[${room > 0 ? notation(schema.items ?? {}, lookup, room - 8) : "…"}]`;
  if (schema.type === "object") return `{${members(schema, lookup, room - 2)}}`;
  return FORMATS.get(schema.format ?? "") ?? (schema.type ? SCALARS[schema.type] : "any");
}

/** `name`, `name?` or either with its type. A plain string needs none. */
export const member = (name: string, required: boolean | undefined, type: string): string =>
  `${name}${required ? "" : "?"}${type === "str" || type === "" ? "" : `:${type}`}`;

function members(schema: Schema, lookup: SchemaLookup, room: number): string {
  const isRequired = (name: string): boolean => !!schema.required?.includes(name);
  const properties = Object.entries(schema.properties ?? {})
    .filter(([, property]) => !resolve(property, lookup).readOnly)
    .sort(([a], [b]) => Number(isRequired(b)) - Number(isRequired(a)));
  if (properties.length === 0)
    return schema.values && room > 8 ? `*:${notation(schema.values, lookup, room - 8)}` : "…";
  const shown: string[] = [];
  let left = room;
  for (const [at, [name, property]] of properties.entries()) {
    const share = (left - name.length) / Math.min(properties.length - at, 2) - 4;
    const text = left > name.length ? member(literal(name), isRequired(name), notation(property, lookup, share)) : "…";
    shown.push(text);
    if (text === "…") break;
    left -= text.length + 1;
  }
  return shown.join(",");
}

function fitted(parts: string[], separator: string, room: number): string {
  let length = 0;
  const kept = parts.filter((part, at) => {
    length += part.length + 1;
    return at === 0 || length <= room;
  });
  return (kept.length < parts.length ? [...kept, "…"] : kept).join(separator);
}
