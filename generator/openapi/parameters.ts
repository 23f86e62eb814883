import { HEADER_NAME } from "../../templates/model/header.ts";
import { compact } from "../../templates/model/json.ts";
import type { Parameter, ParameterPlace } from "../../templates/model/plan/operation.ts";
import type { Schema } from "../../templates/model/plan/schema.ts";
import { byText } from "../../templates/model/words.ts";
import { type Document, quote } from "./document/document.ts";
import { child, elements, entries, isTrue, type Part, textOf } from "./document/part.ts";
import { encodingOf } from "./encoding.ts";
import { bestMediaType, concrete, kindOf, mediaOf } from "./media.ts";
import { readQueryString } from "./query-string.ts";
import type { SchemaReader } from "./schema/schemas.ts";

/** A parameter as the document declares it, which in Swagger 2.0 may be a body or a form field. */
export interface Declared {
  name: string;
  place: string;
  part: Part;
}

const PLACES: string[] = ["path", "query", "header", "cookie"] satisfies ParameterPlace[];

/** These belong to the HTTP client. */
const CLIENT_HEADERS = /^(content-length|host|connection|transfer-encoding|accept-encoding)$/i;
/** OpenAPI 3 ignores these as parameters, whereas Swagger 2.0 does not. */
const MEDIA_HEADERS = /^(accept|content-type)$/i;

/** The parameters of the path item and of the operation, whose own win. */
export function declaredParameters(document: Document, item: Part, operation: Part): Declared[] {
  const declared = new Map<string, Declared>();
  for (const listed of [...elements(item, "parameters"), ...elements(operation, "parameters")]) {
    const part = document.follow(listed);
    if (!part) continue;
    const name = textOf(part.node.name);
    const place = textOf(part.node.in)?.toLowerCase() ?? "";
    if (place === "body") declared.set(place, { name: place, place, part });
    else if (place === "querystring") declared.set(place, { name: name ?? "query", place, part });
    else if (name === undefined) document.warn("bad-parameter", "A parameter without a name is left out.", part);
    else if (place === "header" && !HEADER_NAME.test(name))
      document.warn("bad-parameter", `${quote(name)} cannot be the name of a header and is left out.`, part);
    else if (place === "header") declared.set(`header ${name.toLowerCase()}`, { name, place, part });
    else if (place === "formdata" || PLACES.includes(place)) declared.set(`${place} ${name}`, { name, place, part });
    else {
      document.warn(
        "bad-parameter",
        `${quote(name)} has no valid \`in\`. It goes in the query, unless the path names it.`,
        part,
      );
      declared.set(`query ${name}`, { name, place: "query", part });
    }
  }
  return [...declared.values()];
}

/** A parameter's schema, with its description and example. Swagger 2.0 has the keywords on the parameter itself. */
export function parameterSchema(schemas: SchemaReader, part: Part, inner = child(part, "schema")): Schema {
  const { node } = part;
  const listed = entries(child(part, "examples"))[0]?.[1].node;
  const example = node.example ?? node["x-example"] ?? listed?.dataValue ?? listed?.value ?? null;
  const beside = { example, description: node.description ?? null, deprecated: node.deprecated ?? null };
  return schemas.read(inner ? [inner, { ...part, node: beside }] : [{ ...part, node: { ...node, example } }]);
}

function readParameter(document: Document, schemas: SchemaReader, { name, place, part }: Declared): Parameter {
  const offered = bestMediaType(Object.keys(child(part, "content")?.node ?? {}));
  // Unless the parameter asks for a particular type, `consumes` and `produces` supply one.
  const isParticular = part.node.enum ?? /\+|vnd\.|version/.test(textOf(part.node.default) ?? "");
  const isSupplied = place === "header" && MEDIA_HEADERS.test(name) && !isParticular;
  return compact({
    name,
    in: place as ParameterPlace,
    required: (isTrue(part.node.required) && !isSupplied) || undefined,
    ...(offered === undefined
      ? encodingOf(part.node, place as ParameterPlace)
      : { mediaType: concrete(offered, kindOf(offered) ?? "json") }),
    schema: parameterSchema(
      schemas,
      part,
      offered === undefined ? undefined : child(mediaOf(document, part, offered), "schema"),
    ),
  });
}

/** Large documents share a few parameters among thousands of operations. */
const known = new WeakMap<object, Parameter>();

/** Those that go in the path, query, headers and cookies, by place and name. */
export function readParameters(document: Document, schemas: SchemaReader, declared: Declared[]): Parameter[] {
  const isSwagger = document.root.node.swagger !== undefined;
  const isManaged = (name: string): boolean => CLIENT_HEADERS.test(name) || (!isSwagger && MEDIA_HEADERS.test(name));
  const named = declared
    .filter(({ name, place }) => PLACES.includes(place) && !(place === "header" && isManaged(name)))
    .map((each) => {
      const parameter = known.get(each.part.node) ?? readParameter(document, schemas, each);
      known.set(each.part.node, parameter);
      return parameter;
    });
  const whole = declared.find(({ place }) => place === "querystring");
  const isNew = ({ name }: Parameter): boolean => !named.some((other) => other.in === "query" && other.name === name);
  const fields = whole ? readQueryString(document, schemas, whole.name, whole.part).filter(isNew) : [];
  return [...named, ...fields].sort((a, b) => PLACES.indexOf(a.in) - PLACES.indexOf(b.in) || byText(a.name, b.name));
}
