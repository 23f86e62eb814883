import { LosslessNumber, parse, stringify } from "lossless-json";

/** A JSON value. A number whose digits a double would change is a `LosslessNumber`. */
export type Json = null | boolean | number | string | LosslessNumber | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export const isExact = (value: unknown): value is LosslessNumber => value instanceof LosslessNumber;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isExact(value);

/** The number that `digits` spell, in a form that writes the same digits back. */
export const toNumber = (digits: string): number | LosslessNumber =>
  String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits);

// The native parser is several times faster, and exact unless a number is long, padded or has an exponent.
const MAY_LOSE_DIGITS = /(?:^|[:,[])\s*-?(?:[\d.]{16}|\d+\.\d*0(?!\d)|0\.0{6}|[\d.]+[eE]|(?<=-)0(?!\.))/;

export function parseJson(text: string): Json {
  if (!MAY_LOSE_DIGITS.test(text)) return JSON.parse(text);
  return parse(text, null, { parseNumber: toNumber, onDuplicateKey: ({ newValue }) => newValue }) as Json;
}

export function writeJson(value: unknown): string {
  // The native writer is several times faster, and gives an exact number away by spelling out its members.
  const text = JSON.stringify(value) ?? "null";
  return text.includes('"isLosslessNumber":true') ? (stringify(value) as string) : text;
}

/** A string as it is, anything else as JSON. */
export const toText = (value: Json): string => (typeof value === "string" ? value : writeJson(value));

/** An own property, so that a name such as `constructor` finds nothing inherited. */
export const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export function valueAt(value: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce<Json | undefined>((parent, key) => (isObject(parent) ? own(parent, key) : undefined), value);
}

/** A copy of `target` with `value` at `path`. */
export function withValueAt(target: Json | undefined, path: readonly string[], value: Json): Json {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const parent = isObject(target) ? target : {};
  return { ...parent, [key]: withValueAt(own(parent, key), rest, value) };
}

/** Without its undefined members, so that what is absent leaves no trace. */
export function compact<T extends object>(members: T): T {
  const present = {} as T;
  for (const key in members) if (members[key] !== undefined) present[key] = members[key];
  return present;
}
