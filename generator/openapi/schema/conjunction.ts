import { isObject, type JsonObject } from "../../../templates/runtime/json.ts";
import type { Document } from "../document.ts";
import { LIMITS, pastLimit } from "../limits.ts";
import { displayName } from "../location.ts";
import { child, elements, keysOf, type Part, textOf } from "../part.ts";
import { isOnlyNull, listedValues } from "./keywords.ts";

/** A `oneOf` or `anyOf` with more than one option besides null. */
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
  const seen = new Set<JsonObject>();
  function add(part: Part, depth: number): void {
    const { node } = part;
    if (seen.has(node)) return;
    if (depth > LIMITS.depth)
      throw pastLimit(`Schemas extend one another more than ${LIMITS.depth} deep`, displayName(document.url));
    seen.add(node);
    const target = document.target(part);
    if (target && !all.targets.some((known) => known.node === target.node)) all.targets.push(target);
    if (target && throughRefs) add(target, depth + 1);
    if (node.allOf) for (const member of elements(part, "allOf")) add(member, depth + 1);
    for (const key of ["oneOf", "anyOf"]) {
      if (!node[key] || listedValues(node)) continue;
      const listed = elements(part, key);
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
export function chosen(document: Document, { owner, options }: Choice, parts: Part[]): Part | undefined {
  const nodes = new Set(parts.map(({ node }) => node));
  return options.find((option) => {
    const { node } = document.target(option) ?? option;
    return nodes.has(option.node) || (node !== owner.node && nodes.has(node));
  });
}

export function discriminatorOf({ node: { discriminator } }: Part): string | undefined {
  return textOf(isObject(discriminator) ? discriminator.propertyName : discriminator);
}

/** The last key of a part's pointer, or the stem of a file that is one schema. */
export const nameOf = ({ file, pointer }: Part): string =>
  keysOf(pointer).at(-1) ?? file.replace(/\?.*/, "").replace(/^.*\/|\.\w+$/g, "");

/** The values of the discriminator that select `subtype`, by the mapping of `owner`. */
export function mappedValues(document: Document, owner: Part, subtype: Part): string[] {
  const mapping = child(owner, "discriminator", "mapping")?.node ?? {};
  const name = nameOf(subtype);
  const selects = (ref: string) =>
    ref === name ||
    ref.endsWith(`/${name}`) ||
    (!ref.includes("#") &&
      ref.includes(`${name}.`) &&
      document.target({ ...owner, node: { $ref: ref } })?.node === subtype.node);
  return Object.keys(mapping)
    .filter((value) => selects(textOf(mapping[value]) ?? ""))
    .sort();
}
