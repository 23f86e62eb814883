import { compact } from "../../templates/model/json.ts";
import type { Body, Encoding } from "../../templates/model/plan/operation.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup } from "../../templates/model/plan/schema.ts";
import { byText } from "../../templates/model/words.ts";
import { withOthers } from "./body-choice.ts";
import type { Document } from "./document/document.ts";
import { child, entries, isTrue, type Part, textOf, textsOf } from "./document/part.ts";
import { encodingOf } from "./encoding.ts";
import {
  bestMediaType,
  concrete,
  FORM_TYPE,
  JSON_TYPE,
  type Kind,
  kindOf,
  MULTIPART_TYPE,
  mediaOf,
  syntaxOf,
} from "./media.ts";
import { type Declared, parameterSchema } from "./parameters.ts";
import { declaredOrder } from "./schema/members.ts";
import { walkSchemas } from "./schema/reach.ts";
import type { SchemaReader } from "./schema/schemas.ts";

const FILE: Schema = { type: "string", format: "binary" };

function hasFile(schema: Schema, lookup: SchemaLookup): boolean {
  const fields = [...propertiesOf(schema, lookup).values()].map((field) => resolve(field, lookup));
  return fields.some((field) => resolve(field.items ?? field, lookup).format === "binary");
}

/** Under a wildcard, the kind that a schema suggests. */
function suggestedKind(schema: Schema, lookup: SchemaLookup): Kind {
  if (resolve(schema, lookup).format === "binary") return "binary";
  return hasFile(schema, lookup) ? "multipart" : "json";
}

/** A format that can be written from data is, unless the schema asks for text or bytes. */
function kindFor(offered: string, schema: Schema, lookup: SchemaLookup): Body["kind"] {
  const { type, variants } = resolve(schema, lookup);
  const isData = type === "object" || type === "array" || variants !== undefined;
  const syntax = syntaxOf(offered);
  if (syntax && (isData || (syntax === "lines" && !type))) return syntax;
  if (isData && /^multipart\/(?!form-data)/i.test(offered)) return "multipart";
  return kindOf(offered) ?? suggestedKind(schema, lookup);
}

/** What stands in for a schema that this kind of body cannot carry. */
function sendable(kind: Body["kind"], { type, format }: Schema, declared: Schema, offered: string): Schema | undefined {
  // Text and bytes are sent as they are given, so a schema of their inner structure cannot be an input.
  if (kind === "binary") return FILE;
  if (kind === "lines") return type === "array" ? undefined : { type: "array", items: declared };
  if (kind === "json" || kind === "xml" || kind === "yaml" || format === "binary") return undefined;
  // The parts of other multipart types need no names.
  if (kind === "multipart" && type === "array" && kindOf(offered) !== "multipart") return undefined;
  if (kind === "text") return type === "string" ? undefined : { type: "string" };
  // A form consists of fields, whatever the document says; only a URL-encoded one can come ready as text.
  return !type || type === "object" || (type === "string" && kind === "form") ? undefined : { type: "object" };
}

function toBody(
  offered: string,
  declared: Schema,
  holder: Part,
  lookup: SchemaLookup,
  encodings: [string, Encoding][] = [],
): Body {
  const kind = kindFor(offered, declared, lookup);
  const resolved = resolve(declared, lookup);
  const schema = sendable(kind, resolved, declared, offered) ?? declared;
  const stated =
    kind === "form" || kind === "multipart" ? encodings.filter(([, encoding]) => Object.keys(encoding).length > 0) : [];
  return compact({
    kind,
    mediaType: concrete(offered, kind === "xml" || kind === "yaml" || kind === "lines" ? "text" : kind),
    required: isTrue(holder.node.required) || undefined,
    schema: compact({
      ...schema,
      description:
        declared.description ??
        textOf(holder.node.description) ??
        (schema === declared ? undefined : resolved.description),
    }),
    encoding: stated.length > 0 ? Object.fromEntries(stated) : undefined,
    root: kind === "xml" ? rootName(declared, resolved) : undefined,
  });
}

/** The schema's own name stands in for an XML name, without its namespace or the hash that tells namesakes apart. */
const rootName = ({ ref }: Schema, { xml }: Schema): string | undefined =>
  xml?.name ?? ref?.replace(/^.*\.|-[\da-f]{8}$/g, "");

function keepOrder(schema: Schema): void {
  const order = schema.properties && declaredOrder.get(schema.properties);
  if (order && order.length > 1) schema.xml = { ...schema.xml, order };
}

/** The best media type first, and after it the others that name a format. */
function inOrder(types: string[], best = bestMediaType(types) ?? JSON_TYPE): string[] {
  return [best, ...types.filter((type) => type !== best && !type.includes("*")).sort()];
}

function fromRequestBody(document: Document, schemas: SchemaReader, holder: Part): Body[] {
  const types = Object.keys(child(holder, "content")?.node ?? {});
  const media = (type: string) => mediaOf(document, holder, type);
  const described = types.filter((type) => child(media(type), "schema"));
  const easiest = bestMediaType(described.length > 0 ? described : types) ?? JSON_TYPE;
  const schemaOf = (type: string): Schema =>
    schemas.readBody(child(media(described.includes(type) ? type : easiest), "schema") ?? child(holder, "schema"));
  // Only multipart can carry a file.
  const multipart = described.sort().find((type) => kindOf(type) === "multipart");
  const best = multipart && hasFile(schemaOf(easiest), schemas.lookup) ? multipart : easiest;
  return inOrder(types, best).map((offered) => {
    const encodings = entries(child(media(offered), "encoding")).map(([name, { node }]): [string, Encoding] => {
      const styled = node.style !== undefined || node.explode !== undefined;
      const type = styled ? undefined : bestMediaType(textOf(node.contentType)?.split(",") ?? []);
      const mediaType = type === undefined || type.includes("*") ? undefined : concrete(type, kindOf(type) ?? "text");
      return [name, compact({ explode: styled || undefined, ...encodingOf(node, "query"), mediaType })];
    });
    return toBody(offered, schemaOf(offered), holder, schemas.lookup, encodings);
  });
}

function fromFormFields(schemas: SchemaReader, fields: Declared[], consumes: string[], operation: Part): Body {
  const required = fields.filter(({ part }) => isTrue(part.node.required)).map(({ name }) => name);
  const schema: Schema = compact({
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, part }) => [name, parameterSchema(schemas, part)])),
    required: required.length > 0 ? required : undefined,
  });
  const kinds = consumes.map(kindOf);
  const multipart = hasFile(schema, schemas.lookup) || (kinds.includes("multipart") && !kinds.includes("form"));
  const encodings = fields.map(({ name, part }): [string, Encoding] => [name, encodingOf(part.node, "query")]);
  const holder = { ...operation, node: { required: required.length > 0 } };
  return toBody(multipart ? MULTIPART_TYPE : FORM_TYPE, schema, holder, schemas.lookup, encodings);
}

/** The body's forms as either version declares them, since converted documents mix the two. */
function offeredBodies(document: Document, schemas: SchemaReader, operation: Part, declared: Declared[]): Body[] {
  const requestBody = child(operation, "requestBody");
  if (requestBody) {
    const holder = document.follow(requestBody);
    const empty =
      holder &&
      !holder.node.schema &&
      !isTrue(holder.node.required) &&
      Object.keys(child(holder, "content")?.node ?? {}).length === 0;
    return empty ? [] : fromRequestBody(document, schemas, holder ?? requestBody);
  }
  const consumes = textsOf(operation.node.consumes ?? document.root.node.consumes);
  const fields = declared.filter(({ place }) => place === "formdata").sort((a, b) => byText(a.name, b.name));
  const whole = declared.find(({ place }) => place === "body")?.part;
  if (!whole) return fields.length > 0 ? [fromFormFields(schemas, fields, consumes, operation)] : [];
  if (fields.length > 0) document.warn("bad-parameter", "Form fields beside a body are left out.", operation);
  const schema = schemas.readBody(child(whole, "schema"));
  // `consumes` is often the whole API's, so a file goes as one of its raw types, if it has any.
  const file = resolve(schema, schemas.lookup).format === "binary";
  const fitting = consumes.filter((type) => !file || kindOf(type) === "binary" || kindOf(type) === "text");
  const bodies = inOrder(fitting, bestMediaType(fitting) ?? "*/*").map((type) =>
    toBody(type, schema, whole, schemas.lookup),
  );
  return bodies.filter((body, at) => at === 0 || file || body.kind !== "binary");
}

export function readBody(
  document: Document,
  schemas: SchemaReader,
  [method, operation]: [string, Part],
  declared: Declared[],
): Body | undefined {
  const offered = offeredBodies(document, schemas, operation, declared);
  if (offered.length === 0) return undefined;
  const body = withOthers(offered, method.toUpperCase(), schemas.lookup);
  if (body.kind === "xml") walkSchemas([body.schema], schemas.lookup, keepOrder);
  return body;
}
