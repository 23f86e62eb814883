import { isNumber } from "lossless-json";
import { isExact, isObject, type Json, toNumber, toText } from "../../../templates/model/json.ts";
import type { SchemaType } from "../../../templates/model/plan/schema.ts";

/** A number however it is spelled. Only an integer that a double would change stays in digits. */
function asNumber(value: Json | undefined): Json | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? value || 0 : undefined;
  if (typeof value !== "string" && !isExact(value)) return undefined;
  const digits = String(value)
    .trim()
    .replace(/(?<=\d)\.0+$/, "");
  if (/^-?\d{16,}$/.test(digits) && isNumber(digits)) return toNumber(digits);
  return digits !== "" && Number.isFinite(Number(digits)) ? Number(digits) || 0 : undefined;
}

/** A number that is safe to compare with. A rounded bound could refuse a good value, so it counts as none. */
export function safeNumber(value: Json | undefined): number | undefined {
  const number = asNumber(value);
  return typeof number === "number" && Math.abs(number) < 2 ** 53 ? number : undefined;
}

/** With its keys in order and its numbers in one spelling. */
function canonical(value: Json): Json {
  if (Array.isArray(value)) return value.map(canonical);
  if (!isObject(value)) return isExact(value) ? (asNumber(value) ?? null) : value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, canonical(value[key] ?? null)]));
}

export function typeOfLiteral(value: Json): SchemaType {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (Array.isArray(value)) return "array";
  if (isObject(value)) return "object";
  return Number.isInteger(Number(value)) ? "integer" : "number";
}

/** An enum value, default or example as the declared type has it; nothing if it cannot be of that type. */
export function literalAs(value: Json | undefined, type: SchemaType | undefined): Json | undefined {
  if (value === undefined || value === null) return undefined;
  switch (type) {
    case "string":
      return Array.isArray(value) || isObject(value) ? undefined : toText(value);
    case "number":
      return asNumber(value);
    case "integer": {
      const number = asNumber(value);
      return Number.isInteger(Number(number)) ? number : undefined;
    }
    case "boolean":
      return /^(true|false)$/i.test(toText(value)) ? toText(value).toLowerCase() === "true" : undefined;
    default:
      return type === undefined || type === typeOfLiteral(value) ? canonical(value) : undefined;
  }
}
