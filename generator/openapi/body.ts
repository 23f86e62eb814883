import { compact } from "../../templates/model/json.ts";
import type { Body, Encoding } from "../../templates/model/plan/operation.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup } from "../../templates/model/plan/schema.ts";
import { byText } from "../../templates/model/words.ts";
import { mediaOf } from "./content.ts";
import type { Document } from "./document/document.ts";
import { child, entries, isTrue, type Part, textOf, textsOf } from "./document/part.ts";
import { encodingOf } from "./encoding.ts";
import { bestMediaType, concrete, FORM_TYPE, JSON_TYPE, kindOf, MULTIPART_TYPE } from "./media.ts";
import { type Declared, parameterSchema } from "./parameters.ts";
import type { SchemaReader } from "./schema/schemas.ts";

const FILE: Schema = { type: "string", format: "binary" };

function hasFile(schema: Schema, lookup: SchemaLookup): boolean {
  const fields = [...propertiesOf(schema, lookup).values()].map((field) => resolve(field, lookup));
  return fields.some((field) => resolve(field.items ?? field, lookup).format === "binary");
}

/** Under a wildcard, the kind that a schema suggests. */
function suggestedKind(schema: Schema, lookup: SchemaLookup): Body["kind"] {
  if (resolve(schema, lookup).format === "binary") return "binary";
  return hasFile(schema, lookup) ? "multipart" : "json";
}

/** What stands in for a schema that this kind of body cannot carry. */
function sendable(kind: Body["kind"], { type, format }: Schema): Schema | undefined {
  // Text and bytes are sent as they are given, so a schema of their inner structure cannot be an input.
  if (kind === "binary") return FILE;
  if (kind === "json" || format === "binary") return undefined;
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
  const kind = kindOf(offered) ?? suggestedKind(declared, lookup);
  const resolved = resolve(declared, lookup);
  const schema = sendable(kind, resolved) ?? declared;
  const stated =
    kind === "form" || kind === "multipart" ? encodings.filter(([, encoding]) => Object.keys(encoding).length > 0) : [];
  return compact({
    kind,
    mediaType: concrete(offered, kind),
    required: isTrue(holder.node.required) || undefined,
    schema: compact({
      ...schema,
      description:
        declared.description ??
        textOf(holder.node.description) ??
        (schema === declared ? undefined : resolved.description),
    }),
    encoding: stated.length > 0 ? Object.fromEntries(stated) : undefined,
  });
}

function fromRequestBody(document: Document, schemas: SchemaReader, holder: Part): Body {
  const types = Object.keys(child(holder, "content")?.node ?? {});
  const media = (type: string) => mediaOf(document, holder, type);
  const described = types.filter((type) => child(media(type), "schema"));
  const schemaOf = (type: string) => schemas.readBody(child(media(type), "schema") ?? child(holder, "schema"));
  let offered = bestMediaType(described.length > 0 ? described : types) ?? JSON_TYPE;
  let schema = schemaOf(offered);
  // Only multipart can carry a file.
  const multipart = described.sort().find((type) => kindOf(type) === "multipart");
  if (multipart && hasFile(schema, schemas.lookup)) [offered, schema] = [multipart, schemaOf(multipart)];
  const encodings = entries(child(media(offered), "encoding")).map(([name, { node }]): [string, Encoding] => {
    const styled = node.style !== undefined || node.explode !== undefined;
    const type = styled ? undefined : bestMediaType(textOf(node.contentType)?.split(",") ?? []);
    const mediaType = type === undefined || type.includes("*") ? undefined : concrete(type, kindOf(type) ?? "text");
    return [name, compact({ explode: styled || undefined, ...encodingOf(node, "query"), mediaType })];
  });
  return toBody(offered, schema, holder, schemas.lookup, encodings);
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

/** The body as either version declares it, since converted documents mix the two. */
export function readBody(
  document: Document,
  schemas: SchemaReader,
  operation: Part,
  declared: Declared[],
): Body | undefined {
  const requestBody = child(operation, "requestBody");
  if (requestBody) {
    const holder = document.follow(requestBody);
    const empty =
      holder &&
      !holder.node.schema &&
      !isTrue(holder.node.required) &&
      Object.keys(child(holder, "content")?.node ?? {}).length === 0;
    return empty ? undefined : fromRequestBody(document, schemas, holder ?? requestBody);
  }
  const consumes = textsOf(operation.node.consumes ?? document.root.node.consumes);
  const fields = declared.filter(({ place }) => place === "formdata").sort((a, b) => byText(a.name, b.name));
  const whole = declared.find(({ place }) => place === "body")?.part;
  if (!whole) return fields.length > 0 ? fromFormFields(schemas, fields, consumes, operation) : undefined;
  if (fields.length > 0) document.warn("bad-parameter", "Form fields beside a body are left out.", operation);
  const schema = schemas.readBody(child(whole, "schema"));
  // `consumes` is often the whole API's, so a file goes as one of its raw types, if it has any.
  const file = resolve(schema, schemas.lookup).format === "binary";
  const fitting = consumes.filter((type) => !file || kindOf(type) === "binary" || kindOf(type) === "text");
  return toBody(bestMediaType(fitting) ?? "*/*", schema, whole, schemas.lookup);
}
