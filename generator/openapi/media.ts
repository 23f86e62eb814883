import { essenceOf } from "../../templates/model/plan/bodies.ts";
import type { Body } from "../../templates/model/plan/operation.ts";
import { byText } from "../../templates/model/words.ts";
import type { Document } from "./document/document.ts";
import { child, type Part } from "./document/part.ts";

export const JSON_TYPE = "application/json";
export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";
const BINARY_TYPE = "application/octet-stream";

/** What a media type alone says of a body. Whether a text is written from data depends on its schema too. */
export type Kind = Exclude<Body["kind"], "xml" | "yaml" | "lines">;

/** Best first. A wildcard has no kind of its own: its schema decides. */
const RANKS: [RegExp, Kind | undefined][] = [
  [/^application\/json$/, "json"],
  [/^(?!application\/json-patch)[^*]*[/+]json$/, "json"],
  [/\+json$/, "json"],
  [/^application\/x-www-form-urlencoded$/, "form"],
  [/^multipart\/(form-data|\*)$/, "multipart"],
  [/^(\*|application)\/\*$/, undefined],
  [/^text\/plain$/, "text"],
  [/^text\/|^application\/(.*[+-])?(xml|yaml|ndjson|jsonl(ines)?|json-seq|graphql|sql|jwt|javascript)$/, "text"],
  [/^application\/octet-stream$/, "binary"],
  [/^/, "binary"],
];

const isWellFormed = (mediaType: string): boolean => /^[\w.+*-]+\/[\w.+*-]+$/.test(essenceOf(mediaType));

function rankOf(mediaType: string): number {
  const plain = isWellFormed(mediaType) ? essenceOf(mediaType) : "*/*";
  return RANKS.findIndex(([pattern]) => pattern.test(plain));
}

export const kindOf = (mediaType: string): Kind | undefined => RANKS[rankOf(mediaType)]?.[1];

/** The one that is easiest for a model to write and read. */
export const bestMediaType = (offered: string[]): string | undefined =>
  offered.toSorted((a, b) => rankOf(a) - rankOf(b) || byText(a, b))[0];

/** What can stand in a header, in place of a wildcard or of something malformed. */
export function concrete(mediaType: string, kind: Kind): string {
  if (isWellFormed(mediaType) && !essenceOf(mediaType).includes("*"))
    return kind === "multipart" || /[^ -~]|,/.test(mediaType) ? essenceOf(mediaType) : mediaType.trim();
  return { json: JSON_TYPE, form: FORM_TYPE, multipart: MULTIPART_TYPE, text: "text/plain", binary: BINARY_TYPE }[kind];
}

/** The text formats that can be written from data. */
export function syntaxOf(mediaType: string): "xml" | "yaml" | "lines" | undefined {
  const [, xml, yaml, lines] =
    /[/+-](?:(xml)|(yaml)|(ndjson|jsonl|jsonlines|json-seq))$/.exec(essenceOf(mediaType)) ?? [];
  return xml ? "xml" : yaml ? "yaml" : lines ? "lines" : undefined;
}

const MOST_ACCEPTED = 10;

/** An `Accept` header that prefers `best` and covers all that is offered. */
export function acceptOf(best: string, offered: string[]): string {
  const ranges = offered.toSorted(byText).map((type) => {
    const range = isWellFormed(type) ? essenceOf(type) : "*/*";
    // Some APIs give a vendor's variant whenever it is named, whatever its weight.
    const isVariant = range !== essenceOf(best) && kindOf(best) === "json" && range.includes("/vnd.");
    return isVariant ? range.replace(/\/.*/, "/*") : range;
  });
  const others = [...new Set(ranges)].filter((range) => range !== essenceOf(best));
  return [best, ...(others.length > MOST_ACCEPTED ? ["*/*"] : others).map((range) => `${range};q=0.8`)].join(", ");
}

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
