import type { Schema, SchemaLookup, SchemaType } from "../../../templates/model/plan/schema.ts";
import type { Document } from "../document/document.ts";
import { LIMITS, pastLimit } from "../document/limits.ts";
import { displayName } from "../document/location.ts";
import type { Part } from "../document/part.ts";
import { loosened, variantsFor } from "./choice.ts";
import { type Conjunction, chosen, conjoin, isConstrained, isFlat, isShaped } from "./conjunction.ts";
import { pinsOf, subtypeChoices } from "./discriminator.ts";
import { keywordsOf, notesOf } from "./keywords.ts";
import { eitherOf, itemsOf, membersOf, type ReadInner } from "./members.ts";
import { sharedName } from "./names.ts";
import { enumOf, isOpenEnum, typesOf } from "./types.ts";

export interface SchemaReader {
  /** The schema that all of `parts` describe together. */
  read(parts: Part[]): Schema;
  /** A base type with a discriminator stands here for its subtypes too. */
  readBody(part: Part | undefined): Schema;
  /** Shared schemas are built on first use. */
  lookup: SchemaLookup;
}

function notes({ parts, nullable }: Conjunction): Schema {
  return nullable ? { ...notesOf(parts), nullable } : notesOf(parts);
}

function ofType(parts: Part[], type: SchemaType | undefined, values: Schema["enum"], inner: ReadInner): Schema {
  const schema = keywordsOf(parts, type);
  if (values?.length) schema.enum = values;
  // What a later part lists, such as a discriminator's value, closes the list again.
  const listing = schema.enum && parts.findLast(({ node }) => node.enum ?? node.const ?? isOpenEnum(node));
  if (listing && isOpenEnum(listing.node)) schema.open = true;
  if (type === "object") return Object.assign(schema, membersOf(parts, inner));
  if (type !== "array") return schema;
  const items = itemsOf(parts, inner);
  // With no `type`, a value need not be a list. Swagger 2.0 documents use that to write alternatives, which it lacks.
  if (items.variants && parts.every(({ node }) => node.type === undefined && !node.prefixItems))
    return { variants: [...items.variants, { ...schema, items }] };
  // An array's `enum` of scalars is meant for its items.
  const meant = values?.length === 0 && items.type && !items.enum ? enumOf(parts, items.type) : undefined;
  return Object.assign(schema, { items: meant?.length ? { ...items, enum: meant } : items });
}

/** Several types are variants, among which the listed values are shared out. */
function ofTypes(parts: Part[], inner: ReadInner): Schema {
  const types = typesOf(parts);
  if (types.length < 2) return ofType(parts, types[0], enumOf(parts, types[0]), inner);
  return eitherOf(
    types.flatMap((type) => {
      const values = enumOf(parts, type, true);
      return values?.length === 0 ? [] : [ofType(parts, type, values, inner)];
    }),
  );
}

export function schemaReader(document: Document): SchemaReader {
  const sources = new Map<string, Part[]>();
  const built = new Map<string, Schema>();
  const names = new Map<Part, string>();
  const withSubtypes = subtypeChoices(document);
  let steps = 0;

  function spend(count: number): void {
    steps += count;
    if (steps <= LIMITS.steps) return;
    throw pastLimit(
      `Multiplying out allOf, oneOf and anyOf takes more than ${LIMITS.steps} steps`,
      displayName(document.url),
    );
  }

  function gather(parts: Part[], throughRefs: boolean): Conjunction {
    const all = conjoin(document, parts, throughRefs);
    spend(all.choices.reduce((count, { options }) => count + options.length, all.parts.length + 1));
    return all;
  }

  function share(parts: Part[], namesake: Part): string {
    const name = sharedName(document, parts, namesake);
    sources.set(name, parts);
    return name;
  }

  function refer(target: Part, beside: Conjunction): Schema {
    const ref = names.get(target) ?? share([target], target);
    names.set(target, ref);
    return { ref, ...notes(beside) };
  }

  /** `copied` holds inside a copy of a shared schema. A copy within a copy is shared in turn, so recursion ends. */
  function read(parts: Part[], copied: boolean): Schema {
    const near = gather(parts, false);
    const target = near.targets.at(-1);
    if (!target) return build(near, copied);
    const undecided = near.choices.some(({ owner, options }) => options.length > 1 || owner.node.discriminator);
    const alone = near.targets.length === 1 && !undecided && !isShaped(near.parts);
    if (alone && !isConstrained(near.parts)) return refer(target, near);
    const all = gather(parts, true);
    if (isFlat(all)) return build(all, true);
    // A default or a bound is not worth a copy of a whole object.
    if (alone) return refer(target, near);
    return copied ? { ref: share(all.parts, target), ...notes(near) } : build(all, true);
  }

  function build(all: Conjunction, copied: boolean): Schema {
    const inner = (parts: Part[]) => read(parts, copied);
    const open = all.choices.filter((choice) => !chosen(document, choice, all.parts));
    const loose = loosened(document, all, open);
    if (loose) return build(loose, true);
    const schema =
      open.length > 0 ? variantsFor(all, open, inner) : ofTypes(all.parts.concat(pinsOf(document, all)), inner);
    spend(schema.enum?.length ?? 0);
    return Object.assign(schema, notes(all));
  }

  function lookup(name: string): Schema | undefined {
    const parts = sources.get(name);
    if (parts && !built.has(name)) {
      const all = gather(parts, true);
      built.set(name, build(all, all.targets.length > 0));
    }
    return built.get(name);
  }

  return {
    read: (parts) => read(parts, false),
    readBody: (part) => read(part ? [withSubtypes(part)] : [], false),
    lookup,
  };
}
