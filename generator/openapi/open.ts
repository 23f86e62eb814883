import type { Options } from "../base/options.ts";
import type { Diagnostic } from "../base/problem.ts";
import { type Document, openDocument } from "./document/document.ts";
import { readFiles } from "./document/files.ts";
import { LIMITS } from "./document/limits.ts";
import { type Loaded, loadFile } from "./document/load.ts";
import { toUrl } from "./document/location.ts";
import { loginFor, readHeaders } from "./document/login.ts";

export type ReadOptions = Pick<Options, "overlays" | "headers" | "allowRefs" | "validate">;

/** Reads the documents at these paths or URLs, and applies the overlays. The warnings are those of the overlays. */
export async function openDocuments(
  sources: string[],
  { overlays = [], headers = [], allowRefs = [], validate }: ReadOptions,
): Promise<{ documents: Document[]; warnings: Diagnostic[] }> {
  const urls = [...new Set(sources)].map(toUrl);
  const given = readHeaders(headers);
  const login = (source: URL) => loginFor(source, urls, given);
  let mains: Loaded[] = [];
  for (let at = 0; at < urls.length; at += LIMITS.requests) {
    const batch = urls.slice(at, at + LIMITS.requests).map((url) => loadFile(url, login(url)));
    // Of several failures, the first in the list is reported, and not the quickest.
    await Promise.allSettled(batch);
    for (const loading of batch) mains.push(await loading);
  }
  const warnings: Diagnostic[] = [];
  // Imported here, so that a run without overlays does not load the JSONPath library.
  if (overlays.length > 0) mains = await (await import("./overlay/apply.ts")).applyOverlays(mains, overlays, warnings);
  const documents: Document[] = [];
  for (const main of mains) {
    const files = await readFiles(main, mains, login(main.source), allowRefs);
    if (validate) files.warnings.push(...(await (await import("./document/validate.ts")).validateDocument(files)));
    documents.push(openDocument(files));
  }
  return { documents, warnings };
}
