import { plainText } from "../../model/digits.ts";
import { isObject, type Json, own, toText, writeJson } from "../../model/json.ts";
import { base64Use } from "../../model/plan/base64.ts";
import type { Body, Encoding } from "../../model/plan/operation.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { escapeAll } from "../http/percent.ts";
import type { WireSettings } from "../http/settings.ts";
import { type Part, writeMultipart } from "./multipart.ts";
import { toPairs } from "./styles.ts";
import { describedFile, readUpload, typeOf } from "./upload.ts";
import { queryPairs } from "./url.ts";
import { writeXml } from "./xml.ts";

interface Payload {
  type: string;
  content: string | Uint8Array;
  /** What a preview shows in place of bytes. */
  parts?: [name: string, text: string][];
}

interface Means {
  lookup: SchemaLookup;
  settings: WireSettings;
}

export async function encodeBody(body: Body, value: Json, means: Means): Promise<Payload> {
  const type = body.mediaType;
  if (body.kind === "binary" || resolve(body.schema, means.lookup).format === "binary") {
    const file = await readUpload("body", value, means.settings);
    return { type: body.kind === "binary" ? await typeOf(file, type) : type, content: file.bytes };
  }
  if (body.kind === "multipart") return encodeMultipart(body, value, means);
  if (body.kind === "text") return encodeText(type, value);
  const whole = await embedFiles("body", value, body.schema, means);
  // JSON is also YAML.
  if (body.kind === "json" || body.kind === "yaml") return { type, content: writeJson(whole) };
  if (body.kind === "xml") return { type, content: writeXml(body, whole, means.lookup) };
  if (body.kind === "lines") {
    // RFC 7464 begins each value with a record separator.
    const lines = [whole].flat().map((item) => `${/json-seq/i.test(type) ? "\x1e" : ""}${writeJson(item)}\n`);
    return { type, content: lines.join("") };
  }
  return { type, content: typeof whole === "string" ? whole : encodeForm(body, whole) };
}

function encodeText(type: string, value: Json): Payload {
  if (isObject(value) || Array.isArray(value)) throw new Refusal(`body must be ${type} text.`);
  const content = toText(value);
  // Without a charset, many servers read text as Latin-1.
  return { type: /[^\0-~]/.test(content) && !/charset=/i.test(type) ? `${type}; charset=utf-8` : type, content };
}

/** JSON and forms cannot carry bytes, so a described file goes into them as base64. */
async function embedFiles(input: string, value: Json, schema: Schema, means: Means): Promise<Json> {
  const kinds = variantsOf(schema, means.lookup);
  const file = kinds.find((kind) => kind.format === "binary" || (isObject(value) && base64Use(kind)));
  if (file && describedFile(value)) {
    const { bytes } = await readUpload(input, value, means.settings);
    return Buffer.from(bytes).toString(file.format === "base64url" ? "base64url" : "base64");
  }
  if (!isObject(value) && !Array.isArray(value)) return value;
  const members: [string, Json][] = [];
  for (const [key, member] of Object.entries(value)) {
    const [inner] = kinds.flatMap((kind) => kind.items ?? own(kind.properties, key) ?? (kind.values || []));
    members.push([key, inner ? await embedFiles(`${input}.${key}`, member, inner, means) : member]);
  }
  return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
}

function fieldsOf(body: Body, value: Json): [string, Json, Encoding][] {
  if (!isObject(value)) throw new Refusal("body must be an object of form fields.");
  return Object.entries(value)
    .filter(([, member]) => member !== null)
    .map(([name, member]) => [name, member, own(body.encoding, name) ?? {}]);
}

const hasStyle = ({ style, explode, allowReserved }: Encoding): boolean =>
  (style ?? explode ?? allowReserved) !== undefined;

// OpenAPI's "Encoding Object": a field with no style is written in its media type, which for an object is JSON.
function encodeForm(body: Body, value: Json): string {
  const pairs = fieldsOf(body, value).flatMap(([name, member, encoding]) =>
    isObject(member) && !hasStyle(encoding)
      ? `${escapeAll(name)}=${escapeAll(writeJson(member))}`
      : queryPairs(name, member, encoding),
  );
  return pairs.join("&");
}

async function encodeMultipart(body: Body, value: Json, means: Means): Promise<Payload> {
  const properties = propertiesOf(body.schema, means.lookup);
  const { values, items: each } = resolve(body.schema, means.lookup);
  const others = each ?? (values || {});
  const parts: Part[] = [];
  // The items of a list are parts without a name.
  const fields =
    each && Array.isArray(value)
      ? value.map((item): [string, Json, Encoding] => ["", item, {}])
      : fieldsOf(body, value);
  for (const [name, member, encoding] of fields) {
    // A list of types, or a wildcard, says what the API accepts and not what this part is.
    const type = /^[\w.+-]+\/[\w.+-]+(?:;[ -~]*)?$/.test(encoding.mediaType ?? "") ? encoding.mediaType : undefined;
    const items = (Array.isArray(member) ? member : [member]).filter((item) => item !== null);
    const schema = properties.get(name) ?? others;
    if (holdsFiles(schema, items, means.lookup)) {
      for (const item of items) {
        const file = await readUpload(name || "body", item, means.settings);
        parts.push({ name, content: file.bytes, filename: file.name || name, type: await typeOf(file, type) });
      }
    } else if (hasStyle(encoding)) {
      for (const [key, content] of toPairs(name, member, encoding, String)) parts.push({ name: key, content });
    } else
      for (const given of items) {
        const item = await embedFiles(name, given, resolve(schema, means.lookup).items ?? schema, means);
        parts.push({ name, content: plainText(item), type: type ?? jsonType(item) });
      }
  }
  // RFC 2387: the first part is the root, which describes the files.
  if (!each && /related/i.test(body.mediaType)) parts.sort((a, b) => Number("filename" in a) - Number("filename" in b));
  return { ...writeMultipart(body.mediaType, parts), parts: parts.map(outlinePart) };
}

const jsonType = (value: Json): string | undefined =>
  isObject(value) || Array.isArray(value) ? "application/json" : undefined;

const outlinePart = ({ name, content, filename }: Part): [string, string] => [
  name,
  typeof content === "string" ? content : `${filename} (${content.length} bytes)`,
];

/** Where the schema offers a file or something else, only a described file is one. */
function holdsFiles(schema: Schema, items: Json[], lookup: SchemaLookup): boolean {
  const kinds = variantsOf(schema, lookup).flatMap((kind) => (kind.items ? variantsOf(kind.items, lookup) : kind));
  const files = kinds.filter((kind) => kind.format === "binary");
  if (files.length > 0 && files.length === kinds.length) return true;
  const described = items.map(describedFile);
  if (files.length > 0) return described.every(Boolean);
  // Where the schema says nothing, `{text}` alone is more likely data.
  return kinds.every((kind) => !kind.type) && described.every((file) => file && (file.name ?? file.base64));
}
