import { isExact, isObject, type Json, parseJson } from "../../../templates/model/json.ts";
import { secretKind } from "../../../templates/model/secret-names.ts";
import { clip } from "../../../templates/model/words.ts";
import type { Document } from "../document/document.ts";
import { child, entries, type Part } from "../document/part.ts";

const DEEPEST = 5;
const MOST_ITEMS = 4;
const LONGEST_TEXT = 100;
/** About how many characters of one example are kept. */
const ROOM = 2000;

/** The part of an example that mocks use, with its keys in order. They make their own links, and need no secrets. */
function pruned(value: Json, depth: number): Json | undefined {
  if (typeof value === "string") {
    if (/^https?:/.test(value)) return undefined;
    return value.length > LONGEST_TEXT ? clip(value, LONGEST_TEXT) : value;
  }
  if (value === null || typeof value !== "object" || isExact(value)) return value;
  if (depth === 0) return undefined;
  if (Array.isArray(value))
    return value
      .slice(0, MOST_ITEMS)
      .map((item) => pruned(item, depth - 1))
      .filter((item) => item !== undefined);
  const members = Object.keys(value)
    .sort()
    .map((key) => [key, secretKind(key) ? undefined : pruned(value[key] ?? null, depth - 1)]);
  return Object.fromEntries(members.filter(([, member]) => member !== undefined));
}

const briefs = new WeakMap<object, Json | undefined>();

/** An example of an object or an array, cut to the depth that fits. Some documents write it as a string of JSON. */
export function briefExample(given: Json | undefined): Json | undefined {
  let value = given;
  try {
    if (typeof given === "string" && /^\s*[[{]/.test(given)) value = parseJson(given);
  } catch {
    return undefined;
  }
  if (!isObject(value) && !Array.isArray(value)) return undefined;
  if (briefs.has(value)) return briefs.get(value);
  let brief = pruned(value, DEEPEST);
  for (let depth = DEEPEST - 1; depth > 2 && JSON.stringify(brief).length > ROOM; depth--)
    brief = pruned(brief ?? null, depth);
  briefs.set(value, brief);
  return brief;
}

/** The example that a response gives for a media type. Swagger 2.0 lists them by type, beside the schema. */
export function responseExample(document: Document, response: Part, media: Part | undefined): Json | undefined {
  const named = entries(child(media, "examples"));
  const [, first] = named.find(([name]) => name === "default") ?? named[0] ?? [];
  const byType = Object.entries(child(response, "examples")?.node ?? {}).find(([type]) => type.includes("json"));
  const given = media?.node.example ?? document.follow(first)?.node.value ?? byType?.[1];
  // Some documents refer to a shared example where its value belongs.
  const refers = isObject(given) && String(given.$ref).startsWith("#/components/examples/");
  return briefExample(refers ? document.follow({ ...response, node: given })?.node.value : given);
}
