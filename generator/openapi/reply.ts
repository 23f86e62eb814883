import { compact } from "../../templates/model/json.ts";
import { resolve } from "../../templates/model/plan/schema.ts";
import type { ApiOperation } from "./api.ts";
import type { Document } from "./document/document.ts";
import { child, type Part, textsOf } from "./document/part.ts";
import { bestMediaType, concrete, kindOf, mediaOf } from "./media.ts";
import { responseExample } from "./schema/examples.ts";
import type { SchemaReader } from "./schema/schemas.ts";

const offeredBy = (response: Part | undefined): string[] => Object.keys(child(response, "content")?.node ?? {});

/** The lowest success that has content, else the lowest; failing that `default`, then a redirect. */
function pickResponse(document: Document, responses: Part | undefined): { code: string; response?: Part } | undefined {
  const codes = Object.keys(responses?.node ?? {}).sort();
  const matching = [/^2(\d\d|xx)$/i, /^default$/, /^3\d\d$/].map((pattern) =>
    codes.filter((code) => pattern.test(code)),
  );
  const candidates = matching
    .find((list) => list.length > 0)
    ?.map((code) => ({ code, response: document.follow(child(responses, code)) }));
  const full = candidates?.find(
    ({ code, response }) => code !== "204" && (response?.node.schema || offeredBy(response).length > 0),
  );
  return full ?? candidates?.[0];
}

/** With the document's example of it, which only mocks use. */
export function readReply(document: Document, schemas: SchemaReader, operation: Part): ApiOperation["reply"] {
  const { code = "200", response } = pickResponse(document, document.follow(child(operation, "responses"))) ?? {};
  const status = Number(code) || 200;
  if (!response || status === 204) return { status };
  const bare = child(response, "schema");
  const produces = textsOf(operation.node.produces ?? (bare && document.root.node.produces));
  const best = bestMediaType(offeredBy(response)) ?? bestMediaType(produces) ?? (bare && "*/*");
  if (best === undefined) return { status };
  const media = mediaOf(document, response, best);
  const part = child(media, "schema") ?? bare;
  const schema = part && schemas.read([part]);
  const suggested = () => (schema && resolve(schema, schemas.lookup).format === "binary" ? "binary" : "json");
  const example = responseExample(document, response, media);
  return compact({ status, mediaType: concrete(best, kindOf(best) ?? suggested()), schema, example });
}
