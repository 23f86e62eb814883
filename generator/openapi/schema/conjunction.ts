import type { JsonObject } from "../../../templates/model/json.ts";
import type { Document } from "../document/document.ts";
import { LIMITS, pastLimit } from "../document/limits.ts";
import { displayName } from "../document/location.ts";
import { elements, type Part } from "../document/part.ts";
import { constantOptions, isOnlyNull } from "./types.ts";

/** A `oneOf` or `anyOf` without its null option. */
export interface Choice {
  owner: Part;
  options: Part[];
}

/** Schemas that all hold for one value, with `allOf` flattened. */
export interface Conjunction {
  /** The more particular come later. */
  parts: Part[];
  /** What their `$ref`s name. */
  targets: Part[];
  choices: Choice[];
  /** Whether some choice offers null. */
  nullable: boolean;
}

/** Flattens `allOf`, and with `throughRefs` also `$ref`. Each schema is taken once, which ends any cycle. */
export function conjoin(document: Document, starts: Part[], throughRefs: boolean): Conjunction {
  const all: Conjunction = { parts: [], targets: [], choices: [], nullable: false };
  // Most schemas combine nothing.
  const only = starts.length === 1 ? starts[0]?.node : undefined;
  if (only && !(only.$ref || only.allOf || only.oneOf || only.anyOf)) return { ...all, parts: starts };
  const seen = new Set<JsonObject>();
  const named = new Set<JsonObject>();
  function add(part: Part, depth: number): void {
    const { node } = part;
    if (seen.has(node)) return;
    if (depth > LIMITS.depth)
      throw pastLimit(`Schemas extend one another more than ${LIMITS.depth} deep`, displayName(document.url));
    seen.add(node);
    const target = document.target(part);
    if (target && !named.has(target.node)) {
      named.add(target.node);
      all.targets.push(target);
    }
    if (target && throughRefs) add(target, depth + 1);
    if (node.allOf) for (const member of elements(part, "allOf")) add(member, depth + 1);
    for (const key of ["oneOf", "anyOf"]) {
      if (!node[key] || constantOptions(node[key])) continue;
      const listed = elements(part, key).filter((option) => document.target(option)?.node !== node);
      const options = listed.filter((option) => !isOnlyNull((document.target(option) ?? option).node));
      all.nullable ||= options.length < listed.length;
      if (options.length > 0) all.choices.push({ owner: part, options });
      if (options.length === 1) add(options[0] as Part, depth + 1);
    }
    all.parts.push(part);
  }
  for (const start of starts) add(start, 0);
  return all;
}

/** The option that is among the parts already, as when a subtype extends the schema that lists it. */
export function chosen(document: Document, { options }: Choice, parts: Part[]): Part | undefined {
  const nodes = new Set(parts.map(({ node }) => node));
  return (
    options.find((option) => nodes.has(option.node)) ??
    options.find((option) => nodes.has((document.target(option) ?? option).node))
  );
}

const STRUCTURE = ["properties", "additionalProperties", "patternProperties", "items", "prefixItems"];
const CONSTRAINT = /^(default|format|pattern|(exclusiveM|m)(in|ax)[a-zA-Z]+)$/;

const hasStructure = ({ node }: Part): boolean =>
  STRUCTURE.some((key) => node[key] !== undefined) || Array.isArray(node.required);

/** Whether the parts name members or values, which a `ref` beside them would lose. */
export const isShaped = (parts: Part[]): boolean =>
  parts.some((part) => hasStructure(part) || part.node.enum !== undefined || part.node.const !== undefined);

export const isConstrained = (parts: Part[]): boolean =>
  parts.some(({ node }) => Object.keys(node).some((key) => CONSTRAINT.test(key)));

/** Whether it holds no other schema, so that a copy is cheap and cannot recur. */
export const isFlat = ({ parts, choices }: Conjunction): boolean => choices.length === 0 && !parts.some(hasStructure);
