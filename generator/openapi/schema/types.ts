import { isObject, type Json, type JsonObject, toText } from "../../../templates/model/json.ts";
import type { SchemaType } from "../../../templates/model/plan/schema.ts";
import { isTrue, type Part, textOf, textsOf } from "../document/part.ts";
import { literalAs, typeOfLiteral } from "./literals.ts";

/** With the names that documents borrow from programming languages. */
const SPELLINGS: Record<SchemaType, string[]> = {
  string: ["file", "str", "text", "date", "datetime", "date-time", "uuid"],
  integer: ["int", "long", "int32", "int64"],
  number: ["float", "double", "decimal"],
  boolean: ["bool"],
  array: ["list"],
  object: ["dict", "map"],
};
const TYPES = new Map(
  Object.entries(SPELLINGS).flatMap(([type, names]) => [type, ...names].map((name) => [name, type as SchemaType])),
);

const isNullName = (name: Json | undefined): boolean => name === null || name === "null";

function constantsOf(node: Json): Json[] | undefined {
  if (!isObject(node)) return undefined;
  if (node.const !== undefined) return [node.const];
  const listed = node.enum ?? node["x-extensible-enum"];
  if (!Array.isArray(listed) || listed.length === 0) return undefined;
  // An extensible enum may describe each of its values.
  return node.enum ? listed : listed.map((item) => (isObject(item) ? (item.value ?? null) : item));
}

/** Whether a schema says that its listed values are not the only ones. */
export const isOpenEnum = (node: JsonObject): boolean =>
  (isObject(node["x-ms-enum"]) && isTrue(node["x-ms-enum"].modelAsString)) ||
  (!!node["x-extensible-enum"] && !(node.enum && Array.isArray(node["x-extensible-enum"]))) ||
  node["x-speakeasy-unknown-values"] === "allow";

/** The values of a choice whose options are all constants, which is an enum spelled out. */
export function constantOptions(options: Json | undefined): Json[] | undefined {
  const lists = Array.isArray(options) && options.length > 1 ? options.map(constantsOf) : undefined;
  return lists?.every((list) => list !== undefined) ? lists.flat() : undefined;
}

const listedValues = (node: JsonObject): Json[] | undefined =>
  constantsOf(node) ?? constantOptions(node.oneOf ?? node.anyOf);

export function isOnlyNull(node: JsonObject): boolean {
  const names = Array.isArray(node.type) ? node.type : [node.type];
  return names.every(isNullName) || (listedValues(node)?.every((value) => value === null) ?? false);
}

export const allowsNull = (node: JsonObject): boolean =>
  isTrue(node.nullable) ||
  isTrue(node["x-nullable"]) ||
  (Array.isArray(node.type) ? node.type.some(isNullName) : isNullName(node.type)) ||
  (listedValues(node)?.includes(null) ?? false);

/** What both lists hold. Where they contradict each other, the later and more particular one wins. */
function common<T extends Json>(earlier: T[] | undefined, later: T[]): T[] {
  if (!earlier) return later;
  const known = new Set(earlier.map(toText));
  const both = later.filter((item) => known.has(toText(item)));
  return both.length > 0 ? both : later;
}

function impliedTypes(parts: Part[]): SchemaType[] {
  const has = (...keys: string[]) => parts.some(({ node }) => keys.some((key) => node[key] !== undefined));
  if (has("properties", "additionalProperties", "patternProperties")) return ["object"];
  if (has("items", "prefixItems")) return ["array"];
  const values = parts.map(({ node }) => listedValues(node)).findLast(Boolean);
  if (values) return values.filter((value) => value !== null).map(typeOfLiteral);
  const format = parts.map(({ node }) => textOf(node.format)).findLast(Boolean) ?? "";
  const byFormat = TYPES.get(format);
  if (byFormat) return [byFormat];
  if (has("pattern", "minLength", "maxLength", "contentMediaType") || format === "binary") return ["string"];
  return has("minimum", "maximum") ? ["number"] : [];
}

/** The types that a value may have, declared or else implied by other keywords. None means any. */
export function typesOf(parts: Part[]): SchemaType[] {
  let declared: SchemaType[] | undefined;
  for (const { node } of parts) {
    const named = textsOf(node.type).map((name) => TYPES.get(name.toLowerCase()));
    const isEither = node.format === "int-or-string" || isTrue(node["x-kubernetes-int-or-string"]);
    const known: SchemaType[] = isEither ? ["integer", "string"] : named.filter((type) => type !== undefined);
    if (known.length > 0) declared = common(declared, known);
  }
  const types = declared ?? impliedTypes(parts);
  if (types.length < 2) return types;
  return [...new Set(types)].filter((type) => type !== "integer" || !types.includes("number")).sort();
}

const isOfType = (value: Json, type: SchemaType | undefined): boolean =>
  value !== null && [type, type === "number" && "integer"].includes(typeOfLiteral(value));

/** The listed values, repaired to fit `type`. With `strict`, those of other types are left out instead. */
export function enumOf(parts: Part[], type: SchemaType | undefined, strict = false): Json[] | undefined {
  let values: Json[] | undefined;
  for (const { node } of parts) {
    const listed = listedValues(node)?.filter((value) => !strict || isOfType(value, type));
    const repaired = listed?.map((value) => literalAs(value, type)).filter((value) => value !== undefined);
    if (repaired) values = common(values, repaired);
  }
  return values && [...new Map(values.map((value) => [toText(value), value])).values()];
}
