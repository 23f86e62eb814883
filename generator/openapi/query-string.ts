import { compact, own } from "../../templates/model/json.ts";
import type { Parameter } from "../../templates/model/plan/operation.ts";
import { resolve, type Schema } from "../../templates/model/plan/schema.ts";
import type { Document } from "./document/document.ts";
import { child, isTrue, type Part, textOf } from "./document/part.ts";
import { encodingOf } from "./encoding.ts";
import { bestMediaType, concrete, FORM_TYPE, kindOf, mediaOf } from "./media.ts";
import type { SchemaReader } from "./schema/schemas.ts";

/**
 * The inputs for a parameter `in: querystring` (OpenAPI 3.2), which is the whole query and whose name is never sent.
 * The named fields of a form are ordinary query parameters, so that they can page and filter like any other.
 */
export function readQueryString(document: Document, schemas: SchemaReader, name: string, part: Part): Parameter[] {
  const type = bestMediaType(Object.keys(child(part, "content")?.node ?? {})) ?? FORM_TYPE;
  const media = mediaOf(document, part, type);
  const written = child(media, "schema") ?? child(part, "schema");
  const declared = schemas.read(written ? [written] : []);
  const schema = compact({ ...declared, description: textOf(part.node.description) ?? declared.description });
  const required = isTrue(part.node.required) || undefined;
  const whole: Parameter = compact({ name, in: "query", required, style: "querystring", schema });
  const kind = kindOf(type) ?? "json";
  if (kind !== "form") return [{ ...whole, mediaType: concrete(type, kind) }];

  const { properties = {}, required: needed, values } = resolve(declared, schemas.lookup);
  function field([key, member]: [string, Schema]): Parameter {
    const node = child(media, "encoding", key)?.node ?? {};
    const styled = (node.style ?? node.explode ?? node.allowReserved) !== undefined;
    // Without a style, a field is written in its media type, which for an object is JSON.
    const shape = resolve(member, schemas.lookup).type;
    const isJson = shape === "object" || /json/.test(textOf(node.contentType) ?? "");
    return compact({
      name: key,
      in: "query",
      required: (required && needed?.includes(key)) || undefined,
      ...(isJson && !styled ? { mediaType: "application/json" } : encodingOf(node, "query")),
      schema: member,
    });
  }
  const fields = Object.entries(properties).map(field);
  if (fields.length === 0) return [whole];
  const others = own(properties, name) ? `other_${name}` : name;
  return values ? [...fields, { name: others, in: "query", schema: { type: "object", values } }] : fields;
}
