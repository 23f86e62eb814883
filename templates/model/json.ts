import { LosslessNumber, parse, stringify } from "lossless-json";
import { Refusal } from "./refusal.ts";
import { byText } from "./words.ts";

/** A JSON value. A number whose digits a double would change is a `LosslessNumber`. */
export type Json = null | boolean | number | string | LosslessNumber | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export const isExact = (value: unknown): value is LosslessNumber => value instanceof LosslessNumber;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isExact(value);

/** Nothing, an empty text or object, or an array of such. */
export const isEmpty = (value: Json | undefined): boolean =>
  value === undefined ||
  value === null ||
  value === "" ||
  (Array.isArray(value) ? value.every(isEmpty) : isObject(value) && Object.keys(value).length === 0);

/** The number that `digits` spell, in a form that writes the same digits back. */
export const toNumber = (digits: string): number | LosslessNumber =>
  String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits);

// The native parser is several times faster, and exact unless a number is long, padded or has an exponent.
// The number must end as a value does, or the seconds of a time such as "12:00:30.500Z" would count.
const MAY_LOSE_DIGITS = /(?:^|[:,[])\s*-?(?:[\d.]{16,}|\d+\.\d*0|0\.0{6}\d*|[\d.]+[eE][+-]?\d+|(?<=-)0)\s*(?:[,\]}]|$)/;

/** Code that walks a value calls itself for each level, and the stack allows a few thousand calls. */
const MOST_LEVELS = 500;

function checkDepth(text: string): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at);
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MOST_LEVELS)
      throw new Refusal(`The JSON is nested more than ${MOST_LEVELS} levels deep.`);
  }
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at > 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** Throws a `SyntaxError` for what is no JSON, and a `Refusal` for what is nested too deeply. */
export function parseJson(text: string): Json {
  checkDepth(text);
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

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonical(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (isExact(value)) return value.value.replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");
  if (!isObject(value)) return writeJson(value ?? null);
  const entries = Object.entries(value).sort(([a], [b]) => byText(a, b));
  return `{${entries.map(([key, child]) => `${JSON.stringify(key)}:${canonical(child)}`).join(",")}}`;
}

export const differs = (a: Json | undefined, b: Json | undefined): boolean => canonical(a) !== canonical(b);
