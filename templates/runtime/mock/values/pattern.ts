import RandExp from "randexp";
import { memoised } from "../../../model/memo.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { type Context, draw } from "./context.ts";

// A document's pattern may backtrack exponentially, so it only ever runs on text this short.
const LONGEST_TESTED = 24;
const MOST_DRAWS = 5000;
const ATTEMPTS = 12;

const compiled = memoised((pattern): { test?: RegExp; maker?: RandExp } => {
  try {
    const test = new RegExp(pattern, pattern.includes("\\p{") ? "u" : "");
    const maker = new RandExp(pattern.replace(/\\p\{N\w*\}/g, "\\d").replace(/\\p\{\w+\}/g, "a"));
    maker.defaultRange.subtract(0, 47).subtract(58, 64).subtract(91, 94).subtract(96, 96).subtract(123, 126);
    return { test, maker };
  } catch {
    // Another dialect of regular expression: no value can be checked against it.
    return {};
  }
});

function generate(maker: RandExp, context: Context, attempt: number, reach: number): string | undefined {
  let draws = 0;
  maker.max = reach;
  maker.randInt = (least, most) => {
    draws += 1 + least;
    if (draws > MOST_DRAWS) throw new RangeError();
    // Every other attempt stretches open repetitions, to reach a minimum length.
    if (attempt % 2 && most - least === reach) return most;
    return least + draw(context, Math.min(most - least + 1, 64), attempt * MOST_DRAWS + draws);
  };
  try {
    return maker.gen();
  } catch {
    return undefined;
  }
}

/** Whether a text is too short for a schema, or plainly not of its pattern or a UUID that it asks for. */
export function breaksForm(text: string, { pattern, format, minLength = 0 }: Schema): boolean {
  if (text.length < minLength || (format === "uuid" && !/^[\da-f-]{32,36}$/i.test(text))) return true;
  return pattern !== undefined && text.length <= LONGEST_TESTED && compiled(pattern).test?.test(text) === false;
}

/** The first wish that suits the schema's pattern and lengths, or else some text that does, as far as one can be found. */
export function fitToSchema(wishes: string[], schema: Schema, context: Context): string {
  const { minLength = 0, maxLength = Number.POSITIVE_INFINITY, pattern } = schema;
  const sized = wishes.map((wish) => wish.slice(0, maxLength).padEnd(Math.min(minLength, MOST_DRAWS), "0"));
  const { test, maker } = pattern === undefined ? {} : compiled(pattern);
  if (!test || !maker) return sized[0] as string;
  const fits = (text: string): boolean => text.length >= minLength && text.length <= maxLength;
  for (const text of sized) {
    const short = text.slice(0, LONGEST_TESTED);
    // A pattern with an open end holds for a text if it holds for its start.
    if (!pattern?.includes("$") && test.test(short)) return text;
    if (fits(short) && test.test(short) && (short === text || !schema.format)) return short;
  }
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const made = generate(maker, context, attempt, attempt % 2 ? Math.ceil(minLength / attempt) : 10);
    if (made !== undefined && fits(made) && (made.length > LONGEST_TESTED || test.test(made))) return made;
  }
  return typeof schema.example === "string" ? schema.example : (sized[0] as string);
}
