import { isObject, type Json, type JsonObject, own, writeJson } from "../../../model/json.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../../model/plan/schema.ts";
import { timeAt, timestamp } from "./clock.ts";
import { type Context, draw, hash, inside, isNamed, mix } from "./context.ts";
import { convert, suits } from "./known.ts";
import { isErrorName, isIdentityHolder, isNested, isUnusual, membersOf } from "./members.ts";
import { ORIGIN, originOf } from "./record.ts";
import { inventScalar } from "./scalars.ts";
import { isPerson } from "./strings.ts";

/** About how many optional values a record gets. Nested objects share what their parent leaves. */
const ROOM = 160;
/** Where a record ends even if its schema requires more. */
const MOST_VALUES = 5000;
const DEEPEST = 24;
const MAP_KEYS = ["team", "project"];
/** How many related records there are of a kind, and their age in hours. */
const RELATED = 3;
const RELATED_AGE = 8000;
/** How many of a union's kinds a list mixes. More would leave its columns mostly empty. */
const MOST_KINDS = 2;

/** Examples are stored without their links. */
const isLink = isNamed(/(^|_)(url|uri|href|link|self)$/);

interface Walk {
  lookup: SchemaLookup;
  /** A request has only what is required, and nothing read-only. */
  request: boolean;
  /** The shared schemas on the way here. */
  ancestors: (string | undefined)[];
  values: number;
  /** Set within a related record. */
  related?: boolean;
}

/** What an alternative says that it is: the values of its properties that allow only one. */
const tagOf = ({ properties = {} }: Schema): string =>
  Object.values(properties)
    .flatMap((property) => (property.enum?.length === 1 ? property.enum : []))
    .join();

/** The alternative that fits what is known, or the example. Rows keep to one form, unless alternatives are kinds of record. */
function chooseVariant(schema: Schema, known: Json | undefined, context: Context, room: number, walk: Walk): Schema {
  const variants = variantsOf(schema, walk.lookup);
  const model = known ?? context.example ?? undefined;
  const suited = model === undefined ? [] : variants.filter((variant) => suits(variant, model));
  const flat = room < 1 ? variants.filter((variant) => !isNested(variant)) : [];
  const choices = [suited, flat, variants].find((some) => some.length > 0) ?? [{}];
  const given = isObject(model) ? Object.keys(model) : [];
  const fit = (variant: Schema): number => given.filter((name) => own(variant.properties, name)).length;
  const best = Math.max(...choices.map(fit));
  const [first = {}, ...others] = choices.filter((variant) => fit(variant) === best);
  if (walk.request || context.age === 0 || !tagOf(first)) return first;
  const kinds = others.filter((other) => tagOf(other) && !other.required?.includes("deleted"));
  return [first, ...kinds][context.index % Math.min(kinds.length + 1, MOST_KINDS)] as Schema;
}

function array(schema: Schema, known: Json[] | undefined, context: Context, room: number, walk: Walk): Json[] {
  const items = schema.items ?? {};
  const examples = Array.isArray(context.example) ? context.example : undefined;
  const isBare = room < 1 || context.age === 0 || isUnusual(context.name);
  const some = context.literal && examples ? examples.length : Math.min(1 + draw(context, 2), examples?.length ?? 2);
  const usual = walk.request ? 1 : isBare ? 0 : some;
  const length = known?.length ?? Math.min(Math.max(usual, schema.minItems ?? 0), schema.maxItems ?? MOST_VALUES);
  const choices = resolve(items, walk.lookup).enum;
  const made: Json[] = [];
  for (let at = 0; at < length && (known || walk.values < MOST_VALUES); at++) {
    const seed = at === 0 ? context.seed : mix(context.seed, at);
    const literal = context.literal && at < (examples?.length ?? 1);
    const [index, age] = [context.index + at * 7, context.age / (1 + at / 8)];
    const inner = { ...context, index, age, seed, example: examples?.[at], literal };
    const unused = choices?.filter((choice) => !made.includes(choice));
    const form = unused?.length && !known ? { ...resolve(items, walk.lookup), enum: unused } : items;
    made.push(value(form, known?.[at], inner, room / length, walk));
  }
  if (known || made.length < 2) return made;
  const distinct = [...new Map(made.map((item) => [writeJson(item), item])).values()];
  return distinct.length < (schema.minItems ?? 0) ? made : distinct;
}

const pools = new WeakMap<SchemaLookup, Map<string, [value: Json, size: number]>>();

/** A record that another refers to, such as its author. The same few recur, as in real data, and each is made once. */
function related(schema: Schema, context: Context, space: number, walk: Walk): Json {
  const { lookup } = walk;
  const [name, index] = [context.name, context.index % RELATED];
  const room = space < 1 ? 0 : 4 ** Math.ceil(Math.log2(space) / 2);
  const pool = pools.get(lookup) ?? new Map();
  const key = `${index} ${room} ${name.length} ${name}${schema.ref}`;
  if (!pool.has(key)) {
    const seed = hash(schema.ref ?? "");
    const place = { seed, index, age: RELATED_AGE, name, owner: name, ownerSeed: seed };
    const apart: Walk = { lookup, request: false, ancestors: [], values: 0, related: true };
    pools.set(lookup, pool.set(key, [value(schema, undefined, place, room, apart), apart.values]));
  }
  const [made, size] = pool.get(key);
  walk.values += size;
  return made;
}

/** What a required error holds when nothing went wrong. */
function noError(name: string, { type, minLength, pattern, format }: Schema): Json | undefined {
  if (!isErrorName(name) || minLength || pattern || format) return undefined;
  return type === "string" ? "" : type === "integer" ? 0 : undefined;
}

function object(schema: Schema, known: JsonObject | undefined, context: Context, room: number, walk: Walk): JsonObject {
  const { members, nested: branches, identified, named } = membersOf(schema, walk.lookup);
  const share = (room - (members.length - branches) / 4) / Math.max(1, branches);
  const entries: [string, Json][] = [];
  for (const { name, declared, resolved, required, nested, unusual, essential } of members) {
    if (walk.request ? resolved.readOnly : resolved.writeOnly) continue;
    const given = own(known, name);
    const crowded = nested ? share < 2 : entries.length >= room && !essential;
    const place = { ...inside(context, name), named };
    const isShown = place.example !== undefined && place.example !== null;
    const isLeftOut =
      isObject(context.example) &&
      !context.partial &&
      !isShown &&
      !essential &&
      (place.example === null || !isLink(name));
    const isNeedless = walk.request || unusual || (crowded && !isShown) || isLeftOut;
    const unwanted = given === null || (given === undefined && isNeedless);
    if (unwanted && !required && !(given === null && resolved.nullable)) continue;
    const isBlank = unwanted && !walk.request;
    const wanted = isBlank && resolved.nullable ? null : (given ?? (isBlank ? noError(name, resolved) : given));
    // Without an identity, an object is known by the record inside it, which must then differ from row to row.
    const isShared = identified || (isPerson(name) && branches > 1);
    // What the example names within a record, such as its status or its owner, is shared by many.
    if (
      isShared &&
      isObject(place.example) &&
      (name === "owner" || (place.example.name && !isPerson(name) && !isIdentityHolder(name)))
    )
      place.literal = true;
    const refers = wanted === undefined && !isShown && declared.ref !== undefined && own(resolved.properties, "id");
    const pooled = refers && isShared && !walk.request && !walk.related && walk.values < MOST_VALUES;
    entries.push([
      name,
      pooled ? related(declared, place, share, walk) : value(declared, wanted, place, share, walk, resolved),
    ]);
  }
  for (const name of otherNames(schema, known, context, room, walk))
    entries.push([name, value(schema.values || {}, own(known, name), inside(context, name), room / 2, walk)]);
  return Object.fromEntries(entries);
}

/** The members that an object has beyond its named properties. */
function otherNames(
  schema: Schema,
  known: JsonObject | undefined,
  context: Context,
  room: number,
  walk: Walk,
): string[] {
  if (schema.values === false) return [];
  const isMap = membersOf(schema, walk.lookup).members.length === 0;
  const names = schema.values || isMap ? Object.keys(known ?? {}).filter((name) => name !== ORIGIN) : [];
  const isOpen = isMap && (!known || originOf(known) !== undefined);
  if (isOpen && isObject(context.example) && !walk.request) names.push(...Object.keys(context.example));
  else if (isOpen && schema.values && names.length === 0 && room >= 2 && !isUnusual(context.name)) {
    const byDay = /\b(date|day)\b/i.test(schema.description ?? "");
    for (const turn of walk.request ? [0] : [1, 0])
      names.push(
        byDay ? timestamp(timeAt({ ...context, name: "", age: 24 * turn })).slice(0, 10) : `${MAP_KEYS[turn]}`,
      );
  }
  return [...new Set(names.concat(schema.required ?? []).filter((name) => !own(schema.properties, name)))];
}

/** A schema within itself appears once, in brief. */
function roomAfter(repeats: number, space: number): number {
  if (repeats === 0) return space;
  return repeats === 1 ? Math.min(space, 8) : 0;
}

function value(
  declared: Schema,
  given: Json | undefined,
  place: Context,
  space: number,
  walk: Walk,
  resolved = resolve(declared, walk.lookup),
): Json {
  const origin = originOf(given);
  let context = origin ?? place;
  const repeats = declared.ref === undefined ? 0 : walk.ancestors.filter((ref) => ref === declared.ref).length;
  const room = origin ? ROOM : roomAfter(repeats, space);
  let schema = resolved;
  if (given === null && (schema.nullable || !(schema.type || schema.variants))) return null;
  if (schema.variants) {
    const isExpandable = variantsOf(schema, walk.lookup).some((variant) => own(variant.properties, "id"));
    schema = chooseVariant(schema, given ?? undefined, context, room, walk);
    // A string in place of a record is its id.
    if (isExpandable && schema.type === "string") context = { ...context, name: `${context.name}_id` };
  }
  if (context.example === undefined && schema.example !== undefined) context = { ...context, example: schema.example };
  if (
    !schema.type &&
    !schema.enum &&
    given === undefined &&
    (isObject(context.example) || Array.isArray(context.example))
  )
    schema = { type: isObject(context.example) ? "object" : "array" };
  const known = given === undefined || given === null ? undefined : convert(given, schema);
  if (known !== undefined && !isObject(known) && !Array.isArray(known)) return known;
  walk.values = origin ? 0 : walk.values + 1;
  if (known === undefined && (schema.enum?.length || !isNested(schema))) return inventScalar(schema, context);
  const isArray = Array.isArray(known) || schema.type === "array";
  if (known === undefined && (walk.ancestors.length > DEEPEST || walk.values > MOST_VALUES)) return isArray ? [] : {};
  walk.ancestors.push(declared.ref);
  const made = isArray
    ? array(schema, known as Json[] | undefined, context, repeats > 0 ? 0 : room, walk)
    : object(schema, known as JsonObject | undefined, context, room, walk);
  walk.ancestors.pop();
  return made;
}

/** A reply's value as the schema describes it: what is known where that fits, and the rest invented. */
export const invent = (schema: Schema, known: Json | undefined, context: Context, lookup: SchemaLookup): Json =>
  value(schema, known, context, ROOM, { lookup, request: false, ancestors: [], values: 0 });

/** The least that a request must hold. */
export const inventInput = (schema: Schema, context: Context, lookup: SchemaLookup): Json =>
  value(schema, undefined, context, ROOM, { lookup, request: true, ancestors: [], values: 0 });
