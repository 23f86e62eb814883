import type { Document } from "./document/document.ts";
import { child, type Part } from "./document/part.ts";

/**
 * The Media Type Object for one type of a body, response or parameter. Since OpenAPI 3.2 it may be a `$ref`, and
 * may describe a sequence by its `itemSchema`, which is read as the schema of an array.
 */
export function mediaOf(document: Document, holder: Part | undefined, type: string): Part | undefined {
  const media = document.follow(child(holder, "content", type));
  const items = child(media, "itemSchema")?.node;
  if (!media || !items) return media;
  return { ...media, node: { ...media.node, schema: { type: "array", items } } };
}
