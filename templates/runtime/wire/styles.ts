import { plainText } from "../../model/digits.ts";
import { isObject, type Json, writeJson } from "../../model/json.ts";
import type { Encoding } from "../../model/plan/operation.ts";

// OpenAPI's "Style Values", which follow RFC 6570. Where both are silent, a nested value is written as JSON.

type Escape = (text: string) => string;
type Pair = [name: string, value: string];

const DELIMITERS: Record<string, string> = { spaceDelimited: "%20", pipeDelimited: "%7C", tabDelimited: "%09" };

const itemsOf = (value: Json): Json[] => (Array.isArray(value) ? value : [value]).filter((item) => item !== null);

const membersOf = (value: Json): [string, Json][] => Object.entries(value ?? {}).filter(([, item]) => item !== null);

/** An object's names and values in turn, an array's items, or a scalar alone. */
const flatten = (value: Json): string[] => (isObject(value) ? membersOf(value).flat() : itemsOf(value)).map(plainText);

function inMediaType(value: Json, { mediaType }: Encoding): Json {
  if (mediaType === undefined || value === null) return value;
  return /json\b/i.test(mediaType) ? writeJson(value) : plainText(value);
}

/** Lists of scalars take `[]`, the one form that Rails, PHP and qs all read as a list. */
function bracketed(name: string, value: Json): Pair[] {
  if (isObject(value)) return membersOf(value).flatMap(([key, member]) => bracketed(`${name}[${key}]`, member));
  if (!Array.isArray(value)) return value === null ? [] : [[name, plainText(value)]];
  const stem = name.replace(/\[\]$/, "");
  return itemsOf(value).flatMap((item, at) =>
    bracketed(`${stem}[${isObject(item) || Array.isArray(item) ? at : ""}]`, item),
  );
}

function exploded(name: string, value: Json): Pair[] {
  const members: [string, Json][] = isObject(value) ? membersOf(value) : [[name, value]];
  return members.flatMap(([key, member]) => itemsOf(member).map((item): Pair => [key, plainText(item)]));
}

/** The pairs of a query, cookie or form value. Names are left to the caller to escape. */
export function toPairs(name: string, given: Json, encoding: Encoding, protect: Escape): Pair[] {
  const value = inMediaType(given, encoding);
  const { style = "form", explode = !(style in DELIMITERS) } = encoding;
  if (style === "deepObject" || explode)
    return (style === "deepObject" ? bracketed : exploded)(name, value).map(([key, text]) => [key, protect(text)]);
  const texts = flatten(value);
  return texts.length > 0 ? [[name, texts.map(protect).join(DELIMITERS[style] ?? ",")]] : [];
}

/** A path or header value, or undefined when there is nothing to write. */
export function toSegment(name: string, given: Json, encoding: Encoding, protect: Escape): string | undefined {
  const value = inMediaType(given, encoding);
  const { style = "simple", explode = false } = encoding;
  const named = explode && isObject(value);
  const texts = named
    ? membersOf(value).map(([key, member]) => `${protect(key)}=${protect(plainText(member))}`)
    : flatten(value).map(protect);
  if (texts.length === 0) return undefined;
  if (style === "label") return `.${texts.join(explode ? "." : ",")}`;
  if (style !== "matrix") {
    const delimiter = DELIMITERS[style];
    return texts.join(delimiter ? protect(decodeURIComponent(delimiter)) : ",");
  }
  const assign = (text: string): string => (named ? `;${text}` : `;${protect(name)}${text && "="}${text}`);
  return (explode ? texts : [texts.join(",")]).map(assign).join("");
}
