import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { type Document, isMap, isNode, isSeq, LineCounter, parseDocument } from "yaml";
import { Problem, problem } from "../problem.ts";
import { decodeText } from "../text.ts";
import { explain, type KeyPath, leafIssues } from "./issues.ts";
import { type Annotations, annotationFile } from "./schema.ts";

export interface AnnotationFile {
  annotations: Annotations;
  /** `file:line` of a key, or of its nearest ancestor that is there. */
  locate(path: KeyPath): string;
}

export async function readAnnotations(file: string): Promise<AnnotationFile> {
  const shown = relative(".", file);
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw problem("annotation-file", `The annotation file cannot be read (${error.code}).`, shown);
  });
  const lineCounter = new LineCounter();
  const document = parseDocument(decodeText(bytes).replace(/\r(?!\n)/g, "\n"), {
    lineCounter,
    merge: true,
    prettyErrors: false,
  });
  const place = (offset: number): string => `${shown}:${lineCounter.linePos(offset).line}`;
  const locate = (path: KeyPath): string => place(offsetOf(document, path));

  const [error] = document.errors;
  if (error) throw problem("annotation-syntax", `This is not valid YAML: ${error.message}`, place(error.pos[0]));
  const result = annotationFile.safeParse(contentOf(document, shown), { error: explain });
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
    // A key with nothing under it yet, such as `tools:`, says nothing. An argument without a type is the exception.
    const reviver = (key: unknown, value: unknown): unknown =>
      value === null && SECTIONS.has(key) ? undefined : value;
    return document.toJS({ reviver, maxAliasCount: 10_000 }) ?? {};
  } catch (error) {
    throw problem("annotation-syntax", (error as Error).message, shown);
  }
}

const SECTIONS = new Set<unknown>(["tools", "actions", "columns", "headers"]);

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
