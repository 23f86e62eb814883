import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { type Document, isMap, isNode, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { Problem, problem } from "../base/problem.ts";
import { decodeText } from "../base/text.ts";
import { type KeyPath, leafIssues } from "./issues.ts";
import { parseAsMeant } from "./scalars.ts";
import { type Annotations, annotationFile } from "./schema.ts";

export interface AnnotationFile {
  annotations: Annotations;
  /** `file:line` of a key, or of its nearest ancestor that is there. */
  locate(path: KeyPath): string;
}

// At its usual level, the library prints warnings of its own.
const YAML = { merge: true, prettyErrors: false, logLevel: "error" } as const;

export async function readAnnotations(file: string): Promise<AnnotationFile> {
  const shown = relative(".", file);
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw problem("annotation-file", `The annotation file cannot be read (${error.code}).`, shown);
  });
  const lineCounter = new LineCounter();
  const text = decodeText(bytes).replace(/\r(?!\n)/g, "\n");
  const document = parseDocument(text, { ...YAML, lineCounter });
  const place = (offset: number): string => `${shown}:${lineCounter.linePos(offset).line}`;
  const locate = (path: KeyPath): string => place(offsetOf(document, path));

  const [error] = document.errors;
  if (error) throw problem("annotation-syntax", `This is not valid YAML: ${error.message}`, place(error.pos[0]));
  // YAML takes the `!done` of `if: !done` for a tag, and would drop it.
  const tag = document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (tag) throw problem("annotation-syntax", "Put quotes around a value that begins with !.", place(tag.pos[0]));
  visit(document, {
    Alias(_, { source, range }, ancestors) {
      if (ancestors.some((node) => isNode(node) && node.anchor === source))
        throw problem("annotation-syntax", `*${source} stands inside &${source} itself.`, place(range?.[0] ?? 0));
    },
  });
  const written = (): unknown => contentOf(parseDocument(text, { ...YAML, schema: "failsafe" }), shown);
  const result = parseAsMeant(annotationFile, contentOf(document, shown), written);
  if (result.success) return { annotations: result.data, locate };
  throw new Problem(
    leafIssues(result.error.issues).map(({ path, message }) => ({
      code: "annotation",
      place: locate(path),
      message: path.length > 0 ? `${path.join(".")}: ${message}` : message,
    })),
  );
}

function contentOf(document: Document, shown: string): unknown {
  try {
    return document.toJS({ maxAliasCount: 10_000 }) ?? {};
  } catch (error) {
    throw problem("annotation-syntax", (error as Error).message, shown);
  }
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}
