import { isObject, type Json, writeJson } from "../../templates/model/json.ts";
import { byText } from "../../templates/model/words.ts";
import { sum } from "../base/numbers.ts";
import { partition } from "../base/tally.ts";
import { countTokens } from "../plan/definitions/tokens.ts";

export interface Size {
  tokens: number;
  bytes: number;
}

export interface FieldSize extends Size {
  /** Dotted, and summed over the items of a list. */
  field: string;
}

export const sizeOf = (text: string): Size => ({ tokens: countTokens(text), bytes: Buffer.byteLength(text) });

/** A reply's size by field, largest first. A field that holds most of the reply, such as its list, is opened up. */
export function fieldSizes(reply: Json): FieldSize[] {
  const half = Buffer.byteLength(writeJson(reply)) / 2;
  function sizes(values: Json[], prefix: string): FieldSize[] {
    const members = values
      .flat()
      .filter(isObject)
      .flatMap(Object.entries<Json>);
    return [...partition(members, ([name]) => name)].flatMap(([name, namesakes]) => {
      const children = namesakes.map(([, child]) => child);
      const size = sizeOf(children.map((child) => `${writeJson(name)}:${writeJson(child)},`).join(""));
      const inner = size.bytes > half ? sizes(children, `${prefix}${name}.`) : [];
      return inner.length > 0 ? inner : [{ field: prefix + name, ...size }];
    });
  }
  return sizes([reply], "").sort((a, b) => b.tokens - a.tokens || byText(a.field, b.field));
}

/** The largest fields, and the others as one. */
export function largestFields(fields: FieldSize[], count: number): FieldSize[] {
  if (fields.length <= count + 1) return fields;
  const rest = fields.slice(count);
  const total = (unit: keyof Size): number => sum(rest.map((field) => field[unit]));
  return [
    ...fields.slice(0, count),
    { field: `(${rest.length} others)`, tokens: total("tokens"), bytes: total("bytes") },
  ];
}
