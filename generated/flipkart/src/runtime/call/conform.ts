import { isObject, type Json, type JsonObject, own, parseJson, writeJson } from "../../model/json.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import { asScalar, brokenRule } from "./scalars.ts";

/** The caller's mistake. Its message goes out with the action's signature. */
export class WrongCall extends Refusal {}

/** Where a value stands, and how it is being read. */
interface Spot {
  path: string;
  lookup: SchemaLookup;
  /** No string is decoded. An alternative that fits like this wins over one that needs decoding. */
  exact?: boolean;
}

const within = (spot: Spot, key: string): Spot => ({ ...spot, path: spot.path ? `${spot.path}.${key}` : key });

function refuse(value: Json, wanted: string, { path }: Spot): never {
  throw new WrongCall(`${path || "body"} must be ${wanted}, not ${clip(writeJson(value), 60)}.`);
}

/** The JSON that a model sent as a string; any other value as it is. */
export function decoded(value: Json): Json {
  try {
    return typeof value === "string" && /^\s*[[{]/.test(value) ? parseJson(value) : value;
  } catch {
    return value;
  }
}

/** Checks a value and decodes strings where the schema wants another type. Undefined means "not given". */
export function conform(value: Json, given: Schema, spot: Spot): Json | undefined {
  const schema = resolve(given, spot.lookup);
  if (value === null) {
    const clears = schema.nullable || variantsOf(schema, spot.lookup).some((v) => v.nullable || !(v.type || v.enum));
    return clears ? null : undefined;
  }
  if (schema.variants) return conformToAny(value, variantsOf(schema, spot.lookup), spot);
  if (schema.format === "binary") return value;
  const typed = conformToType(value, schema, spot);
  const rule = brokenRule(typed, schema);
  return rule ? refuse(value, rule, spot) : typed;
}

export function passes(value: Json, schema: Schema, lookup: SchemaLookup): boolean {
  try {
    return conform(value, schema, { path: "", lookup }) !== undefined;
  } catch {
    return false;
  }
}

function conformToType(value: Json, schema: Schema, spot: Spot): Json {
  if (!schema.type) return value;
  if (schema.type !== "array" && schema.type !== "object")
    return asScalar(value, schema, !!spot.exact) ?? refuse(value, `of type ${schema.type}`, spot);
  const whole = spot.exact ? value : decoded(value);
  if (schema.type === "object")
    return isObject(whole) ? conformObject(whole, schema, spot) : refuse(value, "an object", spot);
  // One item may stand for its array, but "a,b" could be one item or two.
  const isOneItem = !spot.exact && !(typeof whole === "string" && /,|^\s*\[|^$/.test(whole));
  if (!Array.isArray(whole) && !isOneItem) refuse(value, "a JSON array", spot);
  const items = Array.isArray(whole) ? whole : [whole];
  return items.map((item, at) => {
    const itemSpot = { ...spot, path: `${spot.path || "body"}[${at}]` };
    const result = conform(item, schema.items ?? {}, itemSpot);
    return result === undefined ? refuse(item, "a value", itemSpot) : result;
  });
}

function conformObject(value: JsonObject, schema: Schema, spot: Spot): JsonObject {
  const entries = Object.entries(value).flatMap(([key, child]): [string, Json][] => {
    const inner = within(spot, key);
    const property = own(schema.properties, key);
    if (!property && child === null && schema.values === false) return [];
    const result = conform(child, property ?? otherValues(key, schema, inner), inner);
    return result === undefined ? [] : [[key, result]];
  });
  const result = Object.fromEntries(entries);
  const missing = (schema.required ?? []).filter(
    (key) => !Object.hasOwn(result, key) && !resolve(own(schema.properties, key) ?? {}, spot.lookup).readOnly,
  );
  if (missing.length > 0) throw new WrongCall(`Missing ${missing.map((key) => within(spot, key).path).join(", ")}.`);
  return result;
}

// Where the document is silent, other keys are legal; but one that is nearly a known name is a slip.
function otherValues(key: string, schema: Schema, { path }: Spot): Schema {
  if (schema.values) return schema.values;
  const hint = didYouMean(key, Object.keys(schema.properties ?? {}));
  if (hint || schema.values === false) throw new WrongCall(`Unknown ${clip(path, 80)}.${hint}`);
  return {};
}

function conformToAny(value: Json, variants: Schema[], spot: Spot): Json | undefined {
  const whole = decoded(value);
  const keys = isObject(whole) ? Object.keys(whole) : [];
  const strangers = (variant: Schema): number => keys.filter((key) => !own(variant.properties, key)).length;
  const ranked = variants.toSorted((a, b) => strangers(a) - strangers(b));
  const reasons = new Set<string>();
  // Among objects, the one that knows the most keys goes first, however its values were typed.
  for (const exact of isObject(value) || spot.exact ? [!!spot.exact] : [true, false]) {
    reasons.clear();
    for (const variant of ranked) {
      try {
        return conform(value, variant, { ...spot, exact });
      } catch (error) {
        if (!(error instanceof WrongCall)) throw error;
        reasons.add(error.message);
      }
    }
  }
  if (reasons.size === 0) return value;
  throw new WrongCall(clip([...reasons].slice(0, 3).join(" Or: "), 600));
}
