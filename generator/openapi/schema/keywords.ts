import { isObject, type Json, type JsonObject, toText } from "../../../templates/runtime/json.ts";
import type { Schema, SchemaType } from "../../../templates/runtime/plan/schema.ts";
import { isTrue, type Part, textOf, textsOf } from "../part.ts";
import { literalAs, safeNumber, typeOfLiteral } from "./literals.ts";

// The functions here read parts that all hold at once. Where parts contradict each other, the later one wins.

const TYPES = new Map<string, SchemaType>();
for (const [type, names] of Object.entries({
  string: "string file str text date datetime date-time uuid",
  integer: "integer int long int32 int64",
  number: "number float double decimal",
  boolean: "boolean bool",
  array: "array list",
  object: "object dict map",
}))
  for (const name of names.split(" ")) TYPES.set(name, type as SchemaType);

const typeNames = ({ type }: JsonObject): Json[] => (Array.isArray(type) ? type : type === undefined ? [] : [type]);
const isNullName = (name: Json): boolean => name === null || name === "null";

/** The values that a node lists: as `enum`, as `const`, or as alternatives that are all constants. */
export function listedValues(node: JsonObject): Json[] | undefined {
  if (node.const !== undefined) return [node.const];
  if (Array.isArray(node.enum) && node.enum.length > 0) return node.enum;
  const options = node.oneOf ?? node.anyOf;
  if (!Array.isArray(options) || options.length === 0) return undefined;
  const lists = options.map((option) => (isObject(option) && option.const !== undefined ? [option.const] : undefined));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

export function isOnlyNull(node: JsonObject): boolean {
  const names = typeNames(node);
  return (
    (names.length > 0 && names.every(isNullName)) || (listedValues(node)?.every((value) => value === null) ?? false)
  );
}

const allowsNull = (node: JsonObject): boolean =>
  isTrue(node.nullable) ||
  isTrue(node["x-nullable"]) ||
  typeNames(node).some(isNullName) ||
  (listedValues(node)?.includes(null) ?? false);

function last<T>(parts: Part[], read: (node: JsonObject) => T | undefined): T | undefined {
  let found: T | undefined;
  for (const { node } of parts) found = read(node) ?? found;
  return found;
}

/** What all the lists have in common, or else the last of them. */
function common<T>(lists: T[][], key: (item: T) => string): T[] {
  return lists.reduce((kept, list) => {
    const keys = new Set(kept.map(key));
    const both = list.filter((item) => keys.has(key(item)));
    return both.length > 0 ? both : list;
  }, []);
}

/** What may stand beside a `ref`. */
export function notesOf(parts: Part[]): Schema {
  const notes: Schema = {};
  for (const { node } of parts) {
    const description = textOf(node.description);
    if (description) notes.description = description;
    if (allowsNull(node)) notes.nullable = true;
    if (isTrue(node.readOnly)) notes.readOnly = true;
    if (isTrue(node.writeOnly)) notes.writeOnly = true;
  }
  return notes;
}

function impliedTypes(parts: Part[]): SchemaType[] {
  const has = (...keys: string[]) => parts.some(({ node }) => keys.some((key) => node[key] !== undefined));
  if (has("properties", "additionalProperties", "patternProperties")) return ["object"];
  if (has("items", "prefixItems")) return ["array"];
  const values = last(parts, listedValues)?.filter((value) => value !== null);
  if (values) return values.map(typeOfLiteral);
  const format = last(parts, (node) => textOf(node.format)) ?? "";
  if (has("pattern", "minLength", "maxLength") || format === "binary") return ["string"];
  if (has("minimum", "maximum")) return [TYPES.get(format) ?? "number"];
  return TYPES.has(format) ? [TYPES.get(format) as SchemaType] : [];
}

/** The types that a value may have, declared or else implied by other keywords. None means any. */
export function typesOf(parts: Part[]): SchemaType[] {
  const declared = parts
    .map(({ node }) => textsOf(node.type).flatMap((name) => TYPES.get(name.toLowerCase()) ?? []))
    .filter((list) => list.length > 0);
  const types = new Set(declared.length > 0 ? common(declared, String) : impliedTypes(parts));
  if (types.has("number")) types.delete("integer");
  return [...types].sort();
}

/** The listed values that fit `type`. With `strict`, values of other types are left out and not repaired. */
export function enumOf(parts: Part[], type: SchemaType | undefined, strict = false): Json[] | undefined {
  const lists = parts.map(({ node }) => listedValues(node)).filter((list) => list !== undefined);
  if (lists.length === 0) return undefined;
  const fits = (value: Json) =>
    !strict || typeOfLiteral(value) === type || (type === "number" && typeOfLiteral(value) === "integer");
  const repaired = lists.map((list) => list.map((value) => (fits(value) ? literalAs(value, type) : undefined)));
  const values = common(
    repaired.map((list) => list.filter((value) => value !== undefined)),
    toText,
  );
  return [...new Map(values.map((value) => [toText(value), value])).values()];
}

const BOUNDS = {
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
} as const;

function boundOf(node: JsonObject, key: string): number | undefined {
  // Before 3.1, `exclusiveMinimum: true` changes the meaning of `minimum`.
  if (key === "minimum" && node.exclusiveMinimum === true) return undefined;
  if (key === "maximum" && node.exclusiveMaximum === true) return undefined;
  return safeNumber(node[key] === true ? node[key.replace("exclusiveM", "m")] : node[key]);
}

function formatOf(node: JsonObject, type: SchemaType | undefined): string | undefined {
  if (type !== "string") return type === "integer" || type === "number" ? textOf(node.format) : undefined;
  if (node.type === "file" || node.format === "file") return "binary";
  if (node.contentEncoding === "base64") return "byte";
  return (
    textOf(node.format) ??
    (/^(?!text\/|.*(json|xml))./.test(textOf(node.contentMediaType) ?? "") ? "binary" : undefined)
  );
}

/** All that the parts say of a value of one type, but for the schemas inside it. */
export function keywordsOf(parts: Part[], type: SchemaType | undefined): Schema {
  const schema: Schema = type ? { type } : {};
  const set = <K extends keyof Schema>(key: K, value: Schema[K]) => {
    if (value !== undefined) schema[key] = value;
  };
  set(
    "format",
    last(parts, (node) => formatOf(node, type)),
  );
  set("deprecated", isTrue(parts.at(-1)?.node.deprecated) || undefined);
  set(
    "default",
    last(parts, (node) => literalAs(node.default, type)),
  );
  if (type === undefined || type === "object" || type === "boolean") return schema;
  for (const key of BOUNDS[type === "integer" ? "number" : type]) {
    const bounds = parts.map(({ node }) => boundOf(node, key)).filter((bound) => bound !== undefined);
    if (bounds.length > 0) schema[key] = bounds.reduce((a, b) => (/min/i.test(key) ? Math.max(a, b) : Math.min(a, b)));
  }
  if (type === "string")
    set(
      "pattern",
      last(parts, ({ pattern }) => (typeof pattern === "string" ? pattern : undefined)),
    );
  const example = last(parts, (node) =>
    literalAs(node.example ?? (Array.isArray(node.examples) ? node.examples[0] : undefined), type),
  );
  if (typeof example !== "object") set("example", example);
  return schema;
}
