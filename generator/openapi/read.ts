import { type Diagnostic, Problem } from "../base/problem.ts";
import type { Api } from "./api.ts";
import type { Document } from "./document/document.ts";
import { displayName } from "./document/location.ts";
import { child, textOf } from "./document/part.ts";
import { mergeApis } from "./merge.ts";
import { openDocuments, type ReadOptions } from "./open.ts";
import { readOperations } from "./operations.ts";
import { reachedSchemas } from "./schema/reach.ts";
import { schemaReader } from "./schema/schemas.ts";
import { securityReader } from "./security.ts";
import { mainServer, settleBase } from "./servers.ts";
import { tagReader } from "./tags.ts";

/** Undefined if the document has no operations. */
function readDocument(document: Document): Api | undefined {
  const schemas = schemaReader(document);
  const security = securityReader(document);
  const tags = tagReader(document.root);
  const main = mainServer(document);
  const baseUrl = URL.canParse(main ?? "") ? main : undefined;
  const operations = readOperations({ document, schemas, security, tags, baseUrl });
  if (operations.length === 0) return undefined;
  const info = document.follow(child(document.root, "info"))?.node;
  return {
    title: textOf(info?.title) ?? "API",
    version: textOf(info?.version) ?? "0",
    ...settleBase(document, main, operations),
    schemes: security.settle(operations, schemas.lookup),
    tags: tags.descriptions,
    operations,
    schemas: reachedSchemas(operations, schemas.lookup),
  };
}

/** Reads the documents at these paths or URLs. A flaw with one sensible reading is a warning, any other a `Problem`. */
export async function readApi(
  sources: string | string[],
  options: ReadOptions = {},
): Promise<{ api: Api; warnings: Diagnostic[] }> {
  const { documents, warnings: ofOverlays } = await openDocuments([sources].flat(), options);
  const read = documents.map((document) => ({ name: displayName(document.url), api: readDocument(document) }));
  const flaws = documents.flatMap((document) => document.warnings());
  const message =
    "The document has no operations under `paths`. It may be cut off, or describe only webhooks or schemas.";
  const empty = read.flatMap(({ name, api }) => (api ? [] : { code: "no-operations", message, place: name }));
  if (empty.length === read.length)
    throw new Problem([...empty, ...ofOverlays, ...flaws.filter(({ code }) => code.endsWith("-ref")).slice(0, 5)]);
  const { api, warnings } = mergeApis(read.flatMap(({ name, api }) => (api ? { name, api } : [])));
  return { api, warnings: [...ofOverlays, ...empty, ...warnings, ...flaws] };
}
