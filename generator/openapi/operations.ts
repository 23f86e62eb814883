import { compact } from "../../templates/model/json.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { byText } from "../../templates/model/words.ts";
import type { ApiOperation } from "./api.ts";
import { readBody } from "./body.ts";
import { type Document, quote } from "./document/document.ts";
import { child, entries, isTrue, type Part, textOf, textsOf } from "./document/part.ts";
import { readOperationLinks } from "./operation-links.ts";
import { declaredParameters, readParameters } from "./parameters.ts";
import { reconcilePath } from "./path.ts";
import { readReply } from "./reply.ts";
import type { SchemaReader } from "./schema/schemas.ts";
import type { SecurityReader } from "./security.ts";
import { serverOf } from "./servers.ts";

interface Readers {
  document: Document;
  schemas: SchemaReader;
  security: SecurityReader;
  /** What a relative server of an operation resolves against, when the document is a file. */
  baseUrl?: string;
}

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/i;

function readOperation(
  { document, schemas, security, baseUrl }: Readers,
  written: string,
  item: Part,
  method: string,
  part: Part,
): ApiOperation {
  const declared = declaredParameters(document, item, part);
  const warn = (message: string) => document.warn("path-parameter", message, part);
  const { path, parameters } = reconcilePath(written, readParameters(schemas, declared), warn);
  return compact({
    method: method.toUpperCase(),
    path,
    id: textOf(part.node.operationId),
    summary: textOf(part.node.summary) ?? textOf(item.node.summary),
    description: textOf(part.node.description) ?? textOf(item.node.description),
    tags: [...new Set(textsOf(part.node.tags))],
    deprecated: isTrue(part.node.deprecated) || undefined,
    baseUrl: serverOf(document, part, baseUrl) ?? serverOf(document, item, baseUrl),
    parameters,
    body: readBody(document, schemas, part, declared),
    ...security.read(part),
    links: readOperationLinks(document, part),
    reply: readReply(document, schemas, part),
  });
}

/** Every operation, by path and then by method. */
export function readOperations(readers: Readers): ApiOperation[] {
  const { document } = readers;
  const operations = new Map<string, ApiOperation>();
  const items = ["paths", "x-ms-paths"].flatMap((key) => entries(document.follow(child(document.root, key))));
  for (const [path, listed] of items.filter(([key]) => !key.startsWith("x-"))) {
    const item = document.follow(listed) ?? listed;
    for (const [method, written] of entries(item)) {
      const part = METHOD.test(method) ? document.follow(written) : undefined;
      if (!part) continue;
      const operation = readOperation(readers, path, item, method, part);
      const key = operationKey(operation);
      if (operations.has(key))
        document.warn("doubled-operation", `${quote(key)} is declared twice; this one is left out.`, part);
      else operations.set(key, operation);
    }
  }
  return [...operations.values()].sort((a, b) => byText(a.path, b.path) || byText(a.method, b.method));
}
