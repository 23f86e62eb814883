import { compact } from "../../templates/model/json.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { type ApiOperation, byRoute } from "./api.ts";
import { readBody } from "./body.ts";
import { markPartialBodies } from "./body-choice.ts";
import { type Document, quote } from "./document/document.ts";
import { child, entries, isTrue, type Part, textOf } from "./document/part.ts";
import { readOperationLinks } from "./operation-links.ts";
import { declaredParameters, readParameters } from "./parameters.ts";
import { reconcilePath, shareSpans } from "./path.ts";
import { readReply } from "./reply.ts";
import { expectTags, withHeaders } from "./reply-headers.ts";
import type { SchemaReader } from "./schema/schemas.ts";
import type { SecurityReader } from "./security.ts";
import { serverOf } from "./servers.ts";
import type { TagReader } from "./tags.ts";

interface Readers {
  document: Document;
  schemas: SchemaReader;
  security: SecurityReader;
  tags: TagReader;
  /** What a relative server of an operation resolves against, when the document is a file. */
  baseUrl?: string;
}

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/i;

/** A path item's operations by method, with its `additionalOperations` (OpenAPI 3.2). */
function methodsOf(document: Document, item: Part): [string, Part][] {
  const additional = entries(child(item, "additionalOperations")).filter(([method, part]) => {
    // CONNECT opens a tunnel, and has no path.
    const isSendable = /^[a-z][\w-]*$/i.test(method) && !/^connect$/i.test(method);
    if (!isSendable) document.warn("bad-method", `The method ${quote(method)} cannot be sent, and is left out.`, part);
    else if (/[a-z]/.test(method)) document.warn("bad-method", `${quote(method)} is sent in upper case.`, part);
    return isSendable;
  });
  return [...entries(item).filter(([key]) => METHOD.test(key)), ...additional];
}

function readOperation(
  { document, schemas, security, tags, baseUrl }: Readers,
  written: string,
  item: Part,
  method: string,
  part: Part,
): ApiOperation {
  const declared = declaredParameters(document, item, part);
  const warn = (message: string) => document.warn("path-parameter", message, part);
  const { path, parameters } = reconcilePath(written, readParameters(document, schemas, declared), warn);
  return compact({
    method: method.toUpperCase(),
    path,
    id: textOf(part.node.operationId),
    summary: textOf(part.node.summary) ?? textOf(item.node.summary),
    description: textOf(part.node.description) ?? textOf(item.node.description),
    ...tags.read(part),
    deprecated: isTrue(part.node.deprecated) || undefined,
    baseUrl: serverOf(document, part, baseUrl) ?? serverOf(document, item, baseUrl),
    parameters,
    body: readBody(document, schemas, [method, part], declared),
    ...security.read(part),
    links: readOperationLinks(document, part),
    reply: withHeaders(readReply(document, schemas, part), document, part),
  });
}

/** Every operation, by path and then by method. */
export function readOperations(readers: Readers): ApiOperation[] {
  const { document } = readers;
  const operations = new Map<string, ApiOperation>();
  const items = ["paths", "x-ms-paths"].flatMap((key) => entries(document.follow(child(document.root, key))));
  for (const [path, listed] of items.filter(([key]) => !key.startsWith("x-"))) {
    const item = document.follow(listed) ?? listed;
    for (const [method, written] of methodsOf(document, item)) {
      const part = document.follow(written);
      if (!part) continue;
      const operation = readOperation(readers, path, item, method, part);
      const key = operationKey(operation);
      if (operations.has(key))
        document.warn("doubled-operation", `${quote(key)} is declared twice; this one is left out.`, part);
      else operations.set(key, operation);
    }
  }
  const all = [...operations.values()].sort(byRoute);
  markPartialBodies(all);
  expectTags(all);
  shareSpans(all);
  return all;
}
