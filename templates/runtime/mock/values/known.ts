import { isExact, isObject, type Json, own, toNumber, toText } from "../../../model/json.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { breaksForm } from "./pattern.ts";

const isScalar = (value: Json): boolean => !Array.isArray(value) && !isObject(value);

function typeOf(value: Json): Schema["type"] {
  if (typeof value === "number" || isExact(value)) return /^-?\d+$/.test(String(value)) ? "integer" : "number";
  return Array.isArray(value) ? "array" : (typeof value as Schema["type"]);
}

const hasType = ({ type }: Schema, value: Json): boolean =>
  type === undefined || type === typeOf(value) || (type === "number" && typeOf(value) === "integer");

const isAllowed = (schema: Schema | undefined, value: Json): boolean =>
  !schema?.enum?.length || schema.enum.some((choice) => toText(choice) === toText(value));

/** Whether a value could be of this alternative, judged by its type and its discriminators. */
export const suits = (schema: Schema, value: Json): boolean =>
  hasType(schema, value) &&
  isAllowed(schema, value) &&
  (!isObject(value) ||
    Object.entries(value).every(([name, member]) => isAllowed(own(schema.properties, name), member)));

/**
 * A known value in the type that a schema wants, since an API often takes in one form what it returns in another:
 * a label's name for a label, a list of tags for a line of them. Undefined when there is no such form.
 */
export function convert(value: Json, schema: Schema): Json | undefined {
  if (typeof value === "string" && value !== "" && breaksForm(value, schema)) return undefined;
  if (hasType(schema, value)) return isAllowed(schema, value) ? value : undefined;
  if (schema.enum?.length) return schema.enum.find((choice) => toText(choice) === toText(value));
  if (schema.type === "string" && Array.isArray(value)) return value.every(isScalar) ? value.join(", ") : undefined;
  if (!isScalar(value)) return undefined;
  const text = toText(value);
  if (schema.type === "string") return text;
  if (schema.type === "array") return typeof value === "string" ? (value.match(/[^,\s][^,]*/g) ?? []) : [value];
  if (schema.type !== "object")
    return /^-?(0|[1-9]\d*)$/.test(text) && schema.type !== "boolean" ? toNumber(text) : undefined;
  const names = (typeof value === "string" ? ["name", "login", "username"] : ["id"]).filter((name) =>
    own(schema.properties, name),
  );
  return names.length > 0 ? Object.fromEntries(names.map((name) => [name, value])) : undefined;
}
