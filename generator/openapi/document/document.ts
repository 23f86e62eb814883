import { posix } from "node:path";
import { unescape as decode } from "node:querystring";
import { isObject, type Json, type JsonObject, own } from "../../../templates/model/json.ts";
import { byText, clip } from "../../../templates/model/words.ts";
import { type Diagnostic, describe, Problem } from "../../base/problem.ts";
import type { Files } from "./files.ts";
import { identifiedIn } from "./identifiers.ts";
import { displayName, fileKey, publicUrl } from "./location.ts";
import { child, keysOf, type Part } from "./part.ts";

/** A document that is being read. */
export interface Document {
  url: URL;
  root: Part;
  /** The map of named schemas. */
  definitions?: Part;
  /** What the part's `$ref` names. A broken one is warned of. */
  target(part: Part): Part | undefined;
  /** The end of a chain of `$ref`s, with what stands beside them. The part itself if it has none. */
  follow(part: Part | undefined): Part | undefined;
  /** The same for a part wherever the document is kept. */
  identify(part: Part): string;
  warn(code: string, message: string, part: Part): void;
  warnings(): Diagnostic[];
}

/** A name from the document, as a message shows it. */
export const quote = (text: string): string => JSON.stringify(clip(text, 120));

/** What stands beside a `$ref` wins, but takes away no member or parameter that it does not name. */
function overridden(target: JsonObject, beside: JsonObject): JsonObject {
  const members = Object.entries(beside).map(([key, value]): [string, Json] => {
    const old = own(target, key);
    if (key === "parameters" && Array.isArray(old) && Array.isArray(value)) return [key, [...old, ...value]];
    return [key, isObject(old) && isObject(value) && !value.$ref ? overridden(old, value) : value];
  });
  return { ...target, ...Object.fromEntries(members) };
}

export function openDocument({ url, root: node, contents, locate, warnings: early }: Files): Document {
  const root: Part = { node, file: url.href, pointer: "" };
  const definitions = child(root, "components", "schemas") ?? child(root, "definitions");
  const warnings = new Map(early.map((warning) => [describe(warning), warning]));
  const targets = new Map<string, Map<string, Part>>();
  let identified: ReturnType<typeof identifiedIn> | undefined;

  function warn(code: string, message: string, { file, pointer }: Part): void {
    const place = `${displayName(new URL(file))}#${pointer}`.replace(/\p{Cc}/gu, " ");
    warnings.set(place + message, { code, message, place });
  }

  function lookUp(ref: string, base: string): Part | Problem | undefined {
    const [address = "", fragment = ""] = ref.split(/#(.*)/s);
    const file = locate(address, base);
    if (!file || /^[^/]/.test(fragment)) return undefined;
    const content = contents.get(fileKey(file));
    if (content instanceof Problem) return content;
    // A file may be a list, so it is looked up as a member.
    const holder: Part = { node: { "": content ?? null }, file: content === node ? root.file : file.href, pointer: "" };
    const found = child(holder, "", ...keysOf(decode(fragment))) ?? child(holder, "", ...keysOf(fragment));
    return found && { ...found, pointer: found.pointer.slice(1) };
  }

  /** A schema that was pasted in keeps the `$ref`s of its old home: `#/$defs/Pet`, `#/definitions/Pet`, `Pet`. */
  function guess(ref: string, { file, pointer }: Part): Part | undefined {
    for (let end = pointer.length; end > 0 && ref.startsWith("#/"); end = pointer.lastIndexOf("/", end - 1)) {
      const found = lookUp(`#${pointer.slice(0, end)}${ref.slice(1)}`, file);
      if (found && !(found instanceof Problem)) return found;
    }
    return child(definitions, ref.replace(/^#\/?((components\/)?(schemas|definitions|\$defs)\/)?/, ""));
  }

  function target(part: Part): Part | undefined {
    const ref = part.node.$ref;
    if (typeof ref !== "string") return undefined;
    const known = targets.get(part.file) ?? new Map<string, Part>();
    const found = known.get(ref) ?? lookUp(ref, part.file);
    if (found && !(found instanceof Problem)) {
      targets.set(part.file, known.set(ref, found));
      return found;
    }
    // Few documents have such names, so they are looked for only now.
    identified ??= identifiedIn(root);
    const named = identified(ref, part);
    if (named) return named;
    const shown = `$ref ${quote(ref.replace(/\/\/[^/]*@|\?[^#]*/g, (cut) => (cut[0] === "/" ? "//" : "")))}`;
    const guessed = guess(ref, part);
    const [cause] = found?.diagnostics ?? [];
    if (guessed) warn("misplaced-ref", `${shown} is taken to mean ${quote(`#${guessed.pointer}`)}.`, part);
    else if (cause)
      warn(cause.code === "forbidden-ref" ? cause.code : "broken-ref", `${shown} is ignored. ${describe(cause)}`, part);
    else warn("broken-ref", `${shown} leads nowhere and is ignored.`, part);
    return guessed;
  }

  function follow(start: Part | undefined): Part | undefined {
    const seen = new Set<JsonObject>();
    let beside: JsonObject = {};
    let part = start;
    for (; part && typeof part.node.$ref === "string"; part = target(part)) {
      if (seen.has(part.node)) return void warn("broken-ref", "This $ref leads back to itself and is ignored.", part);
      seen.add(part.node);
      const { $ref: _, ...rest } = part.node;
      beside = overridden(rest, beside);
    }
    return part && Object.keys(beside).length > 0 ? { ...part, node: overridden(part.node, beside) } : part;
  }

  function identify({ file, pointer }: Part): string {
    if (file === root.file) return pointer;
    const other = new URL(file);
    const near = other.protocol === url.protocol && other.host === url.host;
    return `${near ? posix.relative(url.pathname, other.pathname) : publicUrl(other)}${other.search}#${pointer}`;
  }

  const sorted = () => [...warnings].sort(([a], [b]) => byText(a, b)).map(([, warning]) => warning);
  return { url, root, definitions, target, follow, identify, warn, warnings: sorted };
}
