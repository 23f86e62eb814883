import { isObject, type Json, type JsonObject, own, parseJson, writeJson } from "../../model/json.ts";
import { base64Use } from "../../model/plan/base64.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { constantOf } from "../../model/plan/slots.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean } from "../../model/suggest.ts";
import { bareName, clip } from "../../model/words.ts";
import { describedFile } from "../wire/upload.ts";
import { asBase64 } from "./base64-input.ts";
import { asScalar, brokenRule } from "./scalars.ts";

/** The caller's mistake. Its message goes out with the action's signature. */
export class WrongCall extends Refusal {}

/** Where a value stands, and how it is being read. */
export interface Context {
  path: string;
  lookup: SchemaLookup;
  /** No string is decoded. An alternative that fits like this wins over one that needs decoding. */
  exact?: boolean;
  /** What becomes of a null where the schema allows none. By default it means "not given". */
  nulls?: "refuse" | "send";
  /** Required members may be absent: of this object, of all objects outside lists, or of all objects. */
  partial?: "object" | "objects" | "all";
  /** The value must show by itself which alternative it is, so no constant is filled in. */
  choosing?: boolean;
}

export const within = (context: Context, key: string): Context => ({
  ...context,
  partial: context.partial === "object" ? undefined : context.partial,
  choosing: false,
  path: context.path ? `${context.path}.${key}` : key,
});

function refuse(value: Json, wanted: string, { path }: Context): never {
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
export function conform(value: Json, given: Schema, context: Context): Json | undefined {
  const schema = resolve(given, context.lookup);
  if (value === null) {
    const clears = schema.nullable || variantsOf(schema, context.lookup).some((v) => v.nullable || !(v.type || v.enum));
    if (clears || context.nulls === "send") return null;
    if (context.nulls === "refuse")
      throw new WrongCall(`${context.path} cannot be null. Give a value, or leave it out.`);
    return undefined;
  }
  if (schema.variants) return conformToAny(value, variantsOf(schema, context.lookup), context);
  if (schema.format === "binary") return value;
  // A file is read and encoded when the request is made.
  if (isObject(value) && base64Use(schema) && describedFile(value) && asBase64(value, schema) === value) return value;
  const encoded =
    asBase64(value, schema) ?? refuse(value, '{"text":…} or {"base64":…}, since it could be either', context);
  const typed = conformToType(encoded, schema, context);
  const rule = brokenRule(typed, schema);
  return rule ? refuse(value, rule, context) : typed;
}

export function passes(value: Json, schema: Schema, lookup: SchemaLookup): boolean {
  try {
    return conform(value, schema, { path: "", lookup }) !== undefined;
  } catch {
    return false;
  }
}

function conformToType(value: Json, schema: Schema, context: Context): Json {
  if (!schema.type) return value;
  if (schema.type !== "array" && schema.type !== "object")
    return asScalar(value, schema, !!context.exact) ?? refuse(value, `of type ${schema.type}`, context);
  const whole = context.exact ? value : decoded(value);
  if (schema.type === "object")
    return isObject(whole) ? conformObject(whole, schema, context) : refuse(value, "an object", context);
  // One item may stand for its array, but "a,b" could be one item or two.
  const isOneItem = !context.exact && !(typeof whole === "string" && /,|^\s*\[|^$/.test(whole));
  if (!Array.isArray(whole) && !isOneItem) refuse(value, "a JSON array", context);
  const items = Array.isArray(whole) ? whole : [whole];
  return items.map((item, at) => {
    // RFC 7396 replaces a list, so its items are whole values and no patches.
    const isWhole = context.partial !== undefined && context.partial !== "all";
    const itemContext: Context = {
      ...context,
      ...(isWhole && { partial: undefined }),
      choosing: false,
      path: `${context.path || "body"}[${at}]`,
    };
    const result = conform(item, schema.items ?? {}, itemContext);
    return result === undefined ? refuse(item, "a value", itemContext) : result;
  });
}

function conformObject(value: JsonObject, schema: Schema, context: Context): JsonObject {
  const entries = Object.entries(value).flatMap(([key, child]): [string, Json][] => {
    const inner = within(context, key);
    const property = own(schema.properties, key);
    if (!property && child === null && schema.values === false && context.nulls !== "send") return [];
    const result = conform(child, property ?? otherValues(key, value, schema, inner), inner);
    return result === undefined ? [] : [[key, result]];
  });
  const result = Object.fromEntries(entries);
  const missing: string[] = [];
  for (const key of context.partial ? [] : (schema.required ?? [])) {
    const property = resolve(own(schema.properties, key) ?? {}, context.lookup);
    if (Object.hasOwn(result, key) || property.readOnly) continue;
    const constant = context.choosing ? undefined : constantOf(property, context.lookup);
    if (constant === undefined) missing.push(key);
    else entries.push([key, constant]);
  }
  if (missing.length > 0) throw new WrongCall(`Missing ${missing.map((key) => within(context, key).path).join(", ")}.`);
  return Object.fromEntries(entries);
}

// Where the document is silent, other keys are legal, except a misspelling of a declared key that is not given.
function otherValues(key: string, given: JsonObject, schema: Schema, { path }: Context): Schema {
  if (schema.values) return schema.values;
  const absent = Object.keys(schema.properties ?? {}).filter((name) => !Object.hasOwn(given, name));
  const meant = schema.values === false ? absent : absent.filter((name) => isMisspelt(key, name));
  const hint = didYouMean(key, meant);
  if (hint || schema.values === false) throw new WrongCall(`Unknown ${clip(path, 80)}.${hint}`);
  return {};
}

/** Another case, two letters swapped, or one too many or too few inside the word. `line2` and `lon` are other words. */
function isMisspelt(key: string, name: string): boolean {
  const [a = "", b = ""] = [key, name].map(bareName).sort((x, y) => x.length - y.length);
  if (a === b) return true;
  if (a.length < 4 || a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return false;
  const at = a.split("").findIndex((letter, index) => letter !== b[index]);
  if (at < 1) return false;
  return a.slice(at) === b.slice(at + 1) || a.slice(at) === `${b[at + 1]}${b[at]}${b.slice(at + 2)}`;
}

function conformToAny(value: Json, variants: Schema[], context: Context): Json | undefined {
  const whole = decoded(value);
  const keys = isObject(whole) ? Object.keys(whole) : [];
  const strangers = (variant: Schema): number => keys.filter((key) => !own(variant.properties, key)).length;
  const ranked = variants.toSorted((a, b) => strangers(a) - strangers(b));
  const reasons = new Set<string>();
  // Among objects, the one that knows the most keys goes first, however its values were typed.
  for (const exact of isObject(value) || context.exact ? [!!context.exact] : [true, false]) {
    reasons.clear();
    for (const variant of ranked) {
      try {
        return conform(value, variant, { ...context, exact, choosing: variants.length > 1 });
      } catch (error) {
        if (!(error instanceof WrongCall)) throw error;
        reasons.add(error.message);
      }
    }
  }
  if (reasons.size === 0) return value;
  throw new WrongCall(clip([...reasons].slice(0, 3).join(" Or: "), 600));
}
