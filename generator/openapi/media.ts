import type { Body } from "../../templates/model/plan/operation.ts";
import { byText } from "../../templates/model/words.ts";

export const JSON_TYPE = "application/json";
export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";
const BINARY_TYPE = "application/octet-stream";

/** Best first. A wildcard has no kind of its own: its schema decides. */
const RANKS: [RegExp, Body["kind"] | undefined][] = [
  [/^application\/json$/, "json"],
  [/^(?!application\/json-patch)[^*]*[/+]json$/, "json"],
  [/\+json$/, "json"],
  [/^application\/x-www-form-urlencoded$/, "form"],
  [/^multipart\/(form-data|\*)$/, "multipart"],
  [/^(\*|application)\/\*$/, undefined],
  [/^text\/plain$/, "text"],
  [/^text\/|^application\/(.*[+-])?(xml|yaml|ndjson|jsonl|graphql|sql|jwt|javascript)$/, "text"],
  [/^application\/octet-stream$/, "binary"],
  [/^/, "binary"],
];

const essence = (mediaType: string): string =>
  mediaType
    .replace(/[;,].*/s, "")
    .trim()
    .toLowerCase();
const isWellFormed = (mediaType: string): boolean => /^[\w.+*-]+\/[\w.+*-]+$/.test(essence(mediaType));

function rankOf(mediaType: string): number {
  const plain = isWellFormed(mediaType) ? essence(mediaType) : "*/*";
  return RANKS.findIndex(([pattern]) => pattern.test(plain));
}

export const kindOf = (mediaType: string): Body["kind"] | undefined => RANKS[rankOf(mediaType)]?.[1];

/** The one that is easiest for a model to write and read. */
export const bestMediaType = (offered: string[]): string | undefined =>
  offered.toSorted((a, b) => rankOf(a) - rankOf(b) || byText(a, b))[0];

/** What can stand in a header, in place of a wildcard or of something malformed. */
export function concrete(mediaType: string, kind: Body["kind"]): string {
  if (isWellFormed(mediaType) && !essence(mediaType).includes("*"))
    return kind === "multipart" || /[^ -~]|,/.test(mediaType) ? essence(mediaType) : mediaType.trim();
  return { json: JSON_TYPE, form: FORM_TYPE, multipart: MULTIPART_TYPE, text: "text/plain", binary: BINARY_TYPE }[kind];
}
