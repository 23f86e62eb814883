import yaml from "js-yaml";
import { isNumber, LosslessNumber } from "lossless-json";
import type { Json } from "../../../templates/model/json.ts";
import { problem } from "../../base/problem.ts";
import { LIMITS } from "./limits.ts";

/** With a tag of its own, js-yaml spells it out where it is a key. */
class Numeral extends LosslessNumber {
  readonly [Symbol.toStringTag] = "Numeral";
}

// Only the declared type tells whether `1.10` or `007` is a number or a code, so their spelling is kept until then.
const numeral = (tag: string): yaml.Type =>
  new yaml.Type(`tag:yaml.org,2002:${tag}`, {
    kind: "scalar",
    resolve: (text: string | null) => text !== null && isNumber(text),
    construct: (text: string) => (String(Number(text)) === text ? Number(text) : new Numeral(text)),
  });

const merge = new yaml.Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" });

// Dumpers leave tags such as `!!timestamp` and `!ruby/object` behind; the value under them is what counts.
const anyTag = (["scalar", "sequence", "mapping"] as const).map((kind) => new yaml.Type("", { kind, multi: true }));

const schema = yaml.CORE_SCHEMA.extend({ implicit: [numeral("int"), numeral("float"), merge], explicit: anyTag });

/** Reads YAML 1.2 with merge keys. Of two equal keys the later wins, as in JSON. */
export function parseYaml(text: string, name: string): Json | undefined {
  const options = { schema, json: true, maxDepth: 2 * LIMITS.depth, maxTotalMergeKeys: LIMITS.aliased };
  let documents: Json[];
  try {
    documents = (yaml.loadAll(text, null, options) as Json[]).filter((document) => document !== null);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const cause = error.reason.startsWith("unexpected end") ? " The file may be cut off." : "";
    throw problem("syntax", `Invalid YAML: ${error.reason}.${cause}`, `${name}:${error.mark.line + 1}`);
  }
  if (documents.length > 1) throw problem("syntax", "The file holds several YAML documents; keep one.", name);
  return documents[0];
}
