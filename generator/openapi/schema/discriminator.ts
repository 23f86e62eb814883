import { isObject } from "../../../templates/model/json.ts";
import type { Document } from "../document/document.ts";
import { child, elements, entries, type Part, textOf } from "../document/part.ts";
import { type Conjunction, chosen, conjoin } from "./conjunction.ts";
import { nameOf } from "./names.ts";
import { enumOf } from "./types.ts";

const MOST_SUBTYPES = 64;

export const discriminatorOf = ({ node: { discriminator } }: Part): string | undefined =>
  textOf(isObject(discriminator) ? discriminator.propertyName : discriminator);

/** The values that select `subtype` in the mapping of `owner`, which may give a schema's name, pointer or file. */
function mappedValues(owner: Part, subtype: Part): string[] {
  const mapping = child(owner, "discriminator", "mapping")?.node ?? {};
  const name = nameOf(subtype);
  const selects = (ref: string) => ref.replace(/^.*\//s, "").replace(/\.(json|ya?ml)$/, "") === name;
  return Object.keys(mapping)
    .filter((value) => selects(textOf(mapping[value]) ?? ""))
    .sort();
}

/** For each choice that is made and has a discriminator, a schema that pins that property to the option's value. */
export function pinsOf(document: Document, { choices, parts }: Conjunction): Part[] {
  return choices.flatMap((choice) => {
    const property = discriminatorOf(choice.owner);
    const option = property === undefined ? undefined : chosen(document, choice, parts);
    const subtype = option && document.target(option);
    if (property === undefined || !subtype) return [];
    const declared = parts.flatMap((part) => child(part, "properties", property) ?? []);
    const listed = enumOf(conjoin(document, declared, true).parts, "string");
    const name =
      textOf(subtype.node["x-discriminator-value"] ?? subtype.node["x-ms-discriminator-value"]) ?? nameOf(subtype);
    const mapped = mappedValues(choice.owner, subtype);
    // The standard's fallback, the schema's name, yields to values that the subtype lists itself.
    if (mapped.length === 0 && listed && !listed.includes(name)) return [];
    const values = mapped.length > 0 ? mapped : [name];
    const node = { properties: { [property]: { enum: values } }, required: [property] };
    return [{ node, file: subtype.file, pointer: `${subtype.pointer}/discriminator/${values.join()}` }];
  });
}

/** Makes the function that turns a base type with a discriminator into a choice among the schemas that extend it. */
export function subtypeChoices(document: Document): (part: Part) => Part {
  let heirs: Map<object, Part[]> | undefined;
  function index(): Map<object, Part[]> {
    const found = new Map<object, Part[]>();
    for (const [, schema] of entries(document.definitions))
      for (const member of elements(schema, "allOf")) {
        const base = document.target(member)?.node;
        if (!base) continue;
        const siblings = found.get(base) ?? [];
        siblings.push(schema);
        found.set(base, siblings);
      }
    return found;
  }
  return (part) => {
    const base = document.target(part);
    if (!base || discriminatorOf(base) === undefined || base.node.oneOf || base.node.anyOf) return part;
    heirs ??= index();
    const subtypes = new Set(heirs.get(base.node));
    for (const subtype of subtypes) for (const heir of heirs.get(subtype.node) ?? []) subtypes.add(heir);
    if (subtypes.size === 0 || subtypes.size > MOST_SUBTYPES) return part;
    const refer = ({ file, pointer }: Part) => ({ $ref: `${file}#${pointer}` });
    // The base comes last and unpinned: a value may be of the base type itself.
    const oneOf = [...[...subtypes].map(refer), { allOf: [refer(base)] }];
    return {
      ...base,
      node: { oneOf, discriminator: base.node.discriminator ?? null },
      pointer: `${base.pointer}/subtypes`,
    };
  };
}
