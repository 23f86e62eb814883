import { createHash } from "node:crypto";
import type { Schema, SchemaType } from "../../../templates/runtime/plan/schema.ts";
import type { Document } from "../document.ts";
import { LIMITS, pastLimit } from "../limits.ts";
import { displayName } from "../location.ts";
import { child, type Part } from "../part.ts";
import { type Choice, type Conjunction, chosen, conjoin, discriminatorOf, nameOf } from "./conjunction.ts";
import { pinsOf, subtypeChoices } from "./discriminator.ts";
import { enumOf, keywordsOf, notesOf, typesOf } from "./keywords.ts";
import { eitherOf, itemsOf, membersOf } from "./members.ts";

export interface SchemaReader {
  /** The schema that all of `parts` describe together. */
  read(...parts: (Part | undefined)[]): Schema;
  /** Like `read`, but a base type with a discriminator stands for its subtypes too. */
  readBody(part: Part | undefined): Schema;
  lookup(name: string): Schema | undefined;
}

const STRUCTURE = ["properties", "required", "additionalProperties", "patternProperties", "items", "prefixItems"];
const CONSTRAINTS = [
  "enum",
  "const",
  "default",
  "format",
  "pattern",
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
];
const MOST_COMBINATIONS = 256;

const mention = (parts: Part[], keys: string[]): boolean =>
  parts.some(({ node }) =>
    keys.some((key) => node[key] !== undefined && (key !== "required" || Array.isArray(node[key]))),
  );

export function schemaReader(document: Document): SchemaReader {
  const sources = new Map<string, Part[]>();
  const built = new Map<string, Schema>();
  const names = new Map<Part, string>();
  let visits = 0;

  /** Names a shared schema. Any but the document's own named ones is told apart by a hash of where it stands. */
  function share(parts: Part[], namesake: Part): string {
    const plain = nameOf(namesake);
    const named =
      parts.length === 1 &&
      namesake.pointer === child(document.definitions, plain)?.pointer &&
      namesake.file === document.root.file;
    const hash = () => createHash("sha256").update(parts.map(document.identify).join("\n")).digest("hex").slice(0, 8);
    const name = named ? plain : `${plain}-${hash()}`;
    sources.set(name, parts);
    return name;
  }

  function refer(target: Part): string {
    const name = names.get(target) ?? share([target], target);
    names.set(target, name);
    return name;
  }

  const notes = ({ parts, nullable }: Conjunction): Schema =>
    nullable ? { ...notesOf(parts), nullable } : notesOf(parts);

  /** `copied` says that we are inside a copy of a shared schema. A second copy is shared in turn, so recursion ends. */
  function read(parts: Part[], copied: boolean): Schema {
    const near = conjoin(document, parts, false);
    const [target] = near.targets;
    if (!target) return build(near, copied);
    const alone =
      near.targets.length === 1 &&
      !mention(near.parts, STRUCTURE) &&
      near.choices.every(({ owner, options }) => options.length === 1 && !owner.node.discriminator);
    if (alone && !mention(near.parts, CONSTRAINTS)) return { ref: refer(target), ...notes(near) };
    const all = conjoin(document, parts, true);
    const scalar = !mention(all.parts, STRUCTURE) && all.choices.length === 0;
    if (alone && !scalar && !mention(near.parts, ["enum", "const", "minItems", "maxItems"]))
      return { ref: refer(target), ...notes(near) };
    if (scalar || !copied) return build(all, true);
    return { ref: share(all.parts, near.targets.at(-1) ?? target), ...notes(near) };
  }

  function build(all: Conjunction, copied: boolean): Schema {
    visits += all.parts.length;
    if (visits > LIMITS.combined)
      throw pastLimit(
        `Combining allOf, oneOf and anyOf takes more than ${LIMITS.combined} schemas`,
        displayName(document.url),
      );
    const open = all.choices.filter((choice) => !chosen(document, choice, all.parts));
    if (open.length > 0) return buildChoice(all, open, copied);
    const parts = all.choices.length > 0 ? [...all.parts, ...pinsOf(document, all)] : all.parts;
    const types = typesOf(parts);
    if (types.length < 2) return Object.assign(buildTyped(parts, types[0], copied), notes(all));
    const possible = types.filter((type) => enumOf(parts, type, true)?.length !== 0);
    return { ...eitherOf(possible.map((type) => buildTyped(parts, type, copied, true))), ...notes(all) };
  }

  function buildTyped(parts: Part[], type: SchemaType | undefined, copied: boolean, strict = false): Schema {
    const schema = keywordsOf(parts, type);
    const inner = (members: Part[]) => read(members, copied);
    const values = enumOf(parts, type, strict);
    if (values?.length) schema.enum = values;
    if (type === "object") Object.assign(schema, membersOf(parts, inner));
    if (type !== "array") return schema;
    schema.items = itemsOf(parts, inner);
    // An array's `enum` of scalars is meant for its items.
    const { items } = schema;
    const meant = values?.length === 0 && items.type && !items.enum ? enumOf(parts, items.type) : undefined;
    if (meant?.length) items.enum = meant;
    return schema;
  }

  function buildChoice(all: Conjunction, open: Choice[], copied: boolean): Schema {
    const [{ owner, options }] = open as [Choice];
    const outer = notes(all);
    if (open.length > 1 && open.reduce((count, choice) => count * choice.options.length, 1) > MOST_COMBINATIONS) {
      document.warn(
        "loose-schema",
        `Its alternatives combine in over ${MOST_COMBINATIONS} ways, so they are not checked.`,
        owner,
      );
      const offered = conjoin(
        document,
        open.flatMap((choice) => choice.options),
        true,
      ).parts;
      const properties = Object.fromEntries(
        offered.flatMap((part) => Object.keys(child(part, "properties")?.node ?? {}).map((name) => [name, {}])),
      );
      const loose =
        Object.keys(properties).length > 0 ? [{ ...owner, node: { properties, additionalProperties: true } }] : [];
      return build({ ...all, parts: [...all.parts, ...loose], choices: [] }, copied);
    }
    const shaped =
      open.length > 1 ||
      discriminatorOf(owner) !== undefined ||
      mention(all.parts, STRUCTURE) ||
      mention(all.parts, ["enum", "const"]);
    const variants = options.map((option) => {
      const folded = shaped || (option.node.$ref === undefined && !option.node.allOf);
      const { nullable, ...variant } = read(folded ? [...all.parts, option] : [option], copied);
      if (nullable) outer.nullable = true;
      const description = notesOf([option]).description;
      if (folded) delete variant.description;
      return description ? { ...variant, description } : variant;
    });
    const fallback = keywordsOf(all.parts, undefined);
    return { variants: eitherOf(variants).variants ?? variants.slice(0, 1), ...fallback, ...outer };
  }

  function lookup(name: string): Schema | undefined {
    const parts = sources.get(name);
    if (parts && !built.has(name)) {
      const all = conjoin(document, parts, true);
      built.set(name, build(all, all.targets.length > 0));
    }
    return built.get(name);
  }

  const withSubtypes = subtypeChoices(document);
  return {
    read: (...parts) =>
      read(
        parts.filter((part) => part !== undefined),
        false,
      ),
    readBody: (part) => read(part ? [withSubtypes(part)] : [], false),
    lookup,
  };
}
