import { isObject, type Json, type JsonObject } from "../../../templates/model/json.ts";
import { problem } from "../../base/problem.ts";
import { textOf } from "./part.ts";

const CONVERT = "Convert it to OpenAPI first.";

function mistakenFor(root: JsonObject): string | undefined {
  if (Array.isArray(root.item) || isObject(root.collection)) return `This is a Postman collection. ${CONVERT}`;
  if (root._type === "export") return `This is an Insomnia export. ${CONVERT}`;
  if (root.discoveryVersion) return `This is a Google Discovery document. ${CONVERT}`;
  if (root.swaggerVersion) return `This is Swagger 1.x. ${CONVERT}`;
  if (root.overlay) return "This is an overlay. Give it with --overlay, beside the document that it changes.";
  if (root.asyncapi) return "This is an AsyncAPI document, which describes messages and not HTTP operations.";
  return undefined;
}

/** The root of a document that we can read. Anything else is refused as what it seems to be. */
export function recognise(root: Json, name: string): JsonObject {
  const version = isObject(root) ? textOf(root.openapi ?? root.swagger) : undefined;
  if (isObject(root) && version !== undefined) {
    if (/^(?:[23]$|(?:2\.0|3\.[0-2])(?!\d))/.test(version)) return root;
    const shown = JSON.stringify(version.slice(0, 20));
    throw problem("version", `Version ${shown} is not supported; Swagger 2.0 and OpenAPI 3.0 to 3.2 are.`, name);
  }
  const reason = (isObject(root) && mistakenFor(root)) || "It has no `openapi` or `swagger` version at the top.";
  throw problem("not-openapi", `Not an OpenAPI document. ${reason}`, name);
}
