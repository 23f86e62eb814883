import { createHash } from "node:crypto";
import type { Document } from "../document/document.ts";
import { child, keysOf, type Part } from "../document/part.ts";

/** The last key of a part's pointer, or the stem of a file that is one schema. */
export const nameOf = ({ file, pointer }: Part): string =>
  keysOf(pointer).at(-1) ?? file.replace(/\?.*/, "").replace(/^.*\/|\.\w+$/g, "");

export const withHash = (name: string, origin: string): string =>
  `${name}-${createHash("sha256").update(origin).digest("hex").slice(0, 8)}`;

/** The document's named schemas keep their names. Any other is told apart by a hash of where its parts stand. */
export function sharedName(document: Document, parts: Part[], namesake: Part): string {
  const name = nameOf(namesake);
  const named = namesake.file === document.root.file && namesake.pointer === child(document.definitions, name)?.pointer;
  if (named && parts.length === 1) return name;
  return withHash(name, parts.map(document.identify).join("\n"));
}
