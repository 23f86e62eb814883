import { compact, type JsonObject } from "../../templates/model/json.ts";
import type { Encoding, ParameterPlace } from "../../templates/model/plan/operation.ts";
import { isTrue, textOf } from "./document/part.ts";

type Style = NonNullable<Encoding["style"]>;

/** The usual style of each place comes first. */
const STYLES: Record<ParameterPlace, Style[]> = {
  path: ["simple", "label", "matrix", "spaceDelimited", "pipeDelimited", "tabDelimited"],
  query: ["form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject"],
  header: ["simple", "spaceDelimited", "pipeDelimited", "tabDelimited"],
  cookie: ["form", "cookie"],
};

const COLLECTION_FORMATS = new Map([
  ["ssv", "spaceDelimited"],
  ["tsv", "tabDelimited"],
  ["pipes", "pipeDelimited"],
]);

const RESERVED = ["allowReserved", "x-ms-skip-url-encoding", "x-multi-segment"];

/** How a parameter or a form field is written. What is usual for the place is left out, but any other style states its `explode`. */
export function encodingOf(node: JsonObject, place: ParameterPlace): Encoding {
  const [usual] = STYLES[place];
  // Only Swagger 2.0 puts a type on the parameter itself, and there an array is comma-separated by default.
  const collection =
    textOf(node.collectionFormat) ?? (node.type === "array" && !node.schema && !node.style ? "csv" : undefined);
  const named = textOf(node.style) ?? COLLECTION_FORMATS.get(collection ?? "");
  const style = STYLES[place].find((known) => known === named) ?? usual;
  const byDefault = collection
    ? collection === "multi" && style === "form"
    : style === "form" || style === "deepObject" || style === "cookie";
  const explode = node.explode === undefined ? byDefault : isTrue(node.explode);
  return compact({
    style: style === usual ? undefined : style,
    explode: style === usual && explode === (usual === "form") ? undefined : explode,
    allowReserved: RESERVED.some((key) => isTrue(node[key])) || undefined,
  });
}
