import { plainText } from "../../model/digits.ts";
import { isExact, type Json, toNumber, toText } from "../../model/json.ts";
import type { Schema } from "../../model/plan/schema.ts";
import { clip } from "../../model/words.ts";

const isNumber = (value: Json): boolean => typeof value === "number" || isExact(value);

/** The value as the scalar type that the schema wants, or undefined. `exact` forbids any decoding. */
export function asScalar(value: Json, { type }: Schema, exact: boolean): Json | undefined {
  if (type === "string") {
    if (typeof value === "string") return value;
    return !exact && (isNumber(value) || typeof value === "boolean") ? plainText(value) : undefined;
  }
  const text = typeof value === "string" && !exact ? value.trim().toLowerCase() : undefined;
  if (type === "boolean") {
    if (typeof value === "boolean") return value;
    return text === "true" || text === "false" ? text === "true" : undefined;
  }
  const digits = isNumber(value) ? (type === "integer" ? plainText : String)(value) : text;
  const [, sign, whole, rest] = /^(?:(-)|\+)?0*(\d+)((?:\.\d+)?(?:e[+-]?\d+)?)$/i.exec(digits ?? "") ?? [];
  if (whole === undefined) return undefined;
  if (type === "number") return toNumber(`${sign ?? ""}${whole}${rest}`);
  return /^(\.0+)?$/.test(rest ?? "") ? toNumber(`${sign ?? ""}${whole}`) : undefined;
}

/** The rule of the schema that a value of the right type breaks. Patterns are left to the API: their dialects differ. */
export function brokenRule(value: Json, schema: Schema): string | undefined {
  if (schema.enum && !schema.open && !schema.enum.some((allowed) => isSame(allowed, value)))
    return `one of ${clip(schema.enum.map(toText).join("|"), 400)}`;
  if (typeof value === "string") return outside([...value].length, schema.minLength, schema.maxLength, " characters");
  if (Array.isArray(value)) return outside(value.length, schema.minItems, schema.maxItems, " items");
  if (!isNumber(value)) return undefined;
  const number = Number(String(value));
  if (number <= (schema.exclusiveMinimum ?? Number.NaN)) return `above ${schema.exclusiveMinimum}`;
  if (number >= (schema.exclusiveMaximum ?? Number.NaN)) return `below ${schema.exclusiveMaximum}`;
  return outside(number, schema.minimum, schema.maximum, "");
}

function isSame(allowed: Json, value: Json): boolean {
  const nearby = isNumber(allowed) && isNumber(value) && Math.abs(Number(String(value))) < Number.MAX_SAFE_INTEGER;
  return nearby ? Number(String(allowed)) === Number(String(value)) : toText(allowed) === toText(value);
}

function outside(size: number, least: number | undefined, most: number | undefined, unit: string): string | undefined {
  if (least !== undefined && size < least) return `at least ${least}${unit}`;
  if (most !== undefined && size > most) return `at most ${most}${unit}`;
  return undefined;
}
