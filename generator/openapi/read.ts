import { byText } from "../../templates/model/words.ts";
import { type Diagnostic, Problem } from "../base/problem.ts";
import type { Api } from "./api.ts";
import { openDocument } from "./document/document.ts";
import { readFiles } from "./document/files.ts";
import { displayName } from "./document/location.ts";
import { child, elements, type Part, textOf } from "./document/part.ts";
import { readOperations } from "./operations.ts";
import { reachedSchemas } from "./schema/reach.ts";
import { schemaReader } from "./schema/schemas.ts";
import { securityReader } from "./security.ts";
import { mainServer, settleBase } from "./servers.ts";

function readTags(root: Part): Api["tags"] {
  const described = elements(root, "tags").flatMap(({ node }): [string, string][] => {
    const [name, description] = [textOf(node.name), textOf(node.description)];
    return name && description ? [[name, description]] : [];
  });
  return Object.fromEntries(described.sort(([a], [b]) => byText(a, b)));
}

/** Reads the document at a path or URL. A flaw with one sensible reading is a warning, any other a `Problem`. */
export async function readApi(
  source: string,
  options: { allowRefs?: string[]; validate?: boolean } = {},
): Promise<{ api: Api; warnings: Diagnostic[] }> {
  const files = await readFiles(source, options.allowRefs ?? []);
  if (options.validate)
    files.warnings.push(...(await (await import("./document/validate.ts")).validateDocument(files)));
  const document = openDocument(files);
  const schemas = schemaReader(document);
  const security = securityReader(document);
  const main = mainServer(document);
  const operations = readOperations({
    document,
    schemas,
    security,
    baseUrl: URL.canParse(main ?? "") ? main : undefined,
  });
  if (operations.length === 0) {
    const message =
      "The document has no operations under `paths`. It may be cut off, or describe only webhooks or schemas.";
    const causes = document.warnings().filter(({ code }) => code.endsWith("-ref"));
    throw new Problem([{ code: "no-operations", message, place: displayName(document.url) }, ...causes.slice(0, 5)]);
  }
  const info = document.follow(child(document.root, "info"))?.node;
  const api: Api = {
    title: textOf(info?.title) ?? "API",
    version: textOf(info?.version) ?? "0",
    ...settleBase(document, main, operations),
    schemes: security.settle(operations, schemas.lookup),
    tags: readTags(document.root),
    operations,
    schemas: reachedSchemas(operations, schemas.lookup),
  };
  return { api, warnings: document.warnings() };
}
