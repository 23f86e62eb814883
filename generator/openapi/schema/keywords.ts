import { compact, isObject, type Json, type JsonObject } from "../../../templates/model/json.ts";
import type { Schema, SchemaType, XmlForm } from "../../../templates/model/plan/schema.ts";
import { isTrue, type Part, textOf } from "../document/part.ts";
import { briefExample } from "./examples.ts";
import { literalAs, safeNumber } from "./literals.ts";
import { allowsNull } from "./types.ts";

/** What may stand beside a `ref`. */
export function notesOf(parts: Part[]): Schema {
  const notes: Schema = {};
  for (const { node } of parts) {
    const description = textOf(node.description);
    if (description) notes.description = description;
    if (allowsNull(node)) notes.nullable = true;
    if (isTrue(node.readOnly)) notes.readOnly = true;
    if (isTrue(node.writeOnly)) notes.writeOnly = true;
    if (isObject(node.xml)) notes.xml = xmlFormOf(node.xml);
  }
  return notes;
}

function xmlFormOf({ name, prefix, namespace, attribute, wrapped, nodeType, ...more }: JsonObject): XmlForm {
  const kinds: [XmlForm["node"], boolean][] = [
    ["attribute", isTrue(attribute) || nodeType === "attribute"],
    ["text", isTrue(more["x-text"]) || isTrue(more["x-ms-text"]) || nodeType === "text" || nodeType === "cdata"],
    ["wrapped", isTrue(wrapped) || nodeType === "element"],
  ];
  const node = kinds.find(([, holds]) => holds)?.[0];
  return compact({ name: textOf(name), prefix: textOf(prefix), namespace: textOf(namespace), node });
}

const NUMERIC = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"] as const;
const BOUNDS = {
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
  integer: NUMERIC,
  number: NUMERIC,
  boolean: [],
  object: [],
} as const;

function boundOf(node: JsonObject, key: string): number | undefined {
  // Before 3.1, `exclusiveMinimum: true` changes the meaning of `minimum`.
  if (key === "minimum" && node.exclusiveMinimum === true) return undefined;
  if (key === "maximum" && node.exclusiveMaximum === true) return undefined;
  return safeNumber(node[key] === true ? node[key.replace("exclusiveM", "m")] : node[key]);
}

function stringFormat(node: JsonObject): string | undefined {
  if (node.type === "file" || node.format === "file") return "binary";
  if (node.contentEncoding === "base64") return "byte";
  const content = textOf(node.contentMediaType);
  return textOf(node.format) ?? (content && !/^text\/|json|xml/.test(content) ? "binary" : undefined);
}

const exampleIn = (node: JsonObject): Json | undefined =>
  node.example ?? node["x-example"] ?? (Array.isArray(node.examples) ? node.examples[0] : undefined);

function addScalarKeywords(schema: Schema, node: JsonObject, type: SchemaType): void {
  const format = type === "string" ? stringFormat(node) : textOf(node.format);
  if (format) schema.format = format;
  if (type === "string" && typeof node.pattern === "string") schema.pattern = node.pattern;
  const given = exampleIn(node);
  const example = literalAs(given, type);
  // A number this large was rounded when it was parsed.
  const rounded = typeof given === "number" && safeNumber(given) === undefined;
  if (example !== undefined && typeof example !== "object" && !rounded) schema.example = example;
}

/** What the parts say of a value of one type, but for the schemas inside it. Bounds tighten; otherwise the last wins. */
export function keywordsOf(parts: Part[], type: SchemaType | undefined): Schema {
  const schema: Schema = type ? { type } : {};
  if (isTrue(parts.at(-1)?.node.deprecated)) schema.deprecated = true;
  for (const { node } of parts) {
    const fallback = literalAs(node.default, type);
    if (fallback !== undefined) schema.default = fallback;
    const example = type === "object" || type === "array" ? briefExample(exampleIn(node)) : undefined;
    if (example && Array.isArray(example) === (type === "array")) schema.example = example;
    if (type === undefined || type === "object") continue;
    if (type !== "array") addScalarKeywords(schema, node, type);
    else if (textOf(node["x-kubernetes-patch-strategy"])?.includes("merge"))
      schema.mergeKey = textOf(node["x-kubernetes-patch-merge-key"]) ?? "";
    for (const key of BOUNDS[type]) {
      const bound = boundOf(node, key);
      if (bound !== undefined) schema[key] = (/min/i.test(key) ? Math.max : Math.min)(bound, schema[key] ?? bound);
    }
  }
  return schema;
}
