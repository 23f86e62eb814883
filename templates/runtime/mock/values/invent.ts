import { isObject, type Json, type JsonObject, own } from "../../../model/json.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../../model/plan/schema.ts";
import { timeAt, timestamp } from "./clock.ts";
import { type Context, draw, hash, inside, mix } from "./context.ts";
import { convert, suits } from "./known.ts";
import { isNested, isUnusual, membersOf } from "./members.ts";
import { ORIGIN, originOf } from "./record.ts";
import { inventScalar } from "./scalars.ts";
import { NAMES } from "./vocabulary.ts";

/** About how many optional values a record gets. Nested objects share what their parent leaves. */
const ROOM = 160;
/** Where a record ends even if its schema requires more. */
const MOST_VALUES = 5000;
const DEEPEST = 24;
/** How many related records there are of a kind, and their age in hours. */
const RELATED = 3;
const RELATED_AGE = 8000;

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

function chooseVariant(schema: Schema, known: Json | undefined, context: Context, room: number, walk: Walk): Schema {
  const variants = variantsOf(schema, walk.lookup);
  const suited = known === undefined ? [] : variants.filter((variant) => suits(variant, known));
  const flat = room < 1 ? variants.filter((variant) => !isNested(variant)) : [];
  const choices = [suited, flat, variants].find((some) => some.length > 0) ?? [{}];
  const given = isObject(known) ? Object.keys(known) : [];
  const fit = (variant: Schema): number => given.filter((name) => own(variant.properties, name)).length;
  const best = Math.max(...choices.map(fit));
  const fittest = choices.filter((variant) => fit(variant) === best);
  return fittest[walk.request || context.age === 0 ? 0 : context.index % fittest.length] as Schema;
}

function array(schema: Schema, known: Json[] | undefined, context: Context, room: number, walk: Walk): Json[] {
  const items = schema.items ?? {};
  const isBare = room < 1 || context.age === 0 || isUnusual(context.name);
  const inReply = isBare ? 0 : 1 + draw(context, 2);
  const usual = walk.request ? 1 : inReply;
  const length = known?.length ?? Math.min(Math.max(usual, schema.minItems ?? 0), schema.maxItems ?? MOST_VALUES);
  const made: Json[] = [];
  for (let at = 0; at < length && (known || walk.values < MOST_VALUES); at++) {
    const inner = { ...context, index: context.index + at * 7, seed: at === 0 ? context.seed : mix(context.seed, at) };
    made.push(value(items, known?.[at], inner, room / length, walk));
  }
  return known || schema.minItems ? made : [...new Set(made)];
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

function object(schema: Schema, known: JsonObject | undefined, context: Context, room: number, walk: Walk): JsonObject {
  const { members, nested: branches } = membersOf(schema, walk.lookup);
  const share = (room - (members.length - branches) / 4) / Math.max(1, branches);
  const entries: [string, Json][] = [];
  for (const { name, declared, resolved, required, nested, unusual, essential } of members) {
    if (walk.request ? resolved.readOnly : resolved.writeOnly) continue;
    const given = own(known, name);
    const crowded = nested ? share < 2 : entries.length >= room && !essential;
    const unwanted = given === null || (given === undefined && (walk.request || crowded || unusual));
    if (unwanted && !required && !(given === null && resolved.nullable)) continue;
    const wanted = unwanted && resolved.nullable && !walk.request ? null : given;
    const place = inside(context, name);
    const refers = wanted === undefined && declared.ref !== undefined && own(resolved.properties, "id");
    const pooled = refers && !walk.request && !walk.related && walk.values < MOST_VALUES;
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
  if (isMap && schema.values && names.length === 0 && (!known || originOf(known)) && room >= 2) {
    const byDay = /\b(date|day)\b/i.test(schema.description ?? "");
    for (const turn of walk.request ? [0] : [1, 0])
      names.push(byDay ? timestamp(timeAt({ ...context, name: "", age: 24 * turn })).slice(0, 10) : `${NAMES[turn]}`);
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
  const context = origin ?? place;
  const repeats = declared.ref === undefined ? 0 : walk.ancestors.filter((ref) => ref === declared.ref).length;
  const room = origin ? ROOM : roomAfter(repeats, space);
  let schema = resolved;
  if (given === null && (schema.nullable || !(schema.type || schema.variants))) return null;
  if (schema.variants) schema = chooseVariant(schema, given ?? undefined, context, room, walk);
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
