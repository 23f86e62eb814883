import { compareNumber, isNumber } from "lossless-json";
import { isExact, isObject, type Json, toText } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { byText } from "../../model/words.ts";
import { isEmpty } from "./cells.ts";
import type { Projection } from "./projection.ts";

type Test = (value: Json | undefined) => boolean;

const CONDITION = /^(<=|>=|!=|<|>|~|=)?\s*(.*)$/s;
const ORDERS: Record<string, number[]> = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

/** Undefined when the two cannot be ordered. A date without a time stands for its whole day. */
function order(text: string, wanted: string): number | undefined {
  if (isNumber(wanted)) {
    if (isNumber(text)) return compareNumber(text, wanted);
    if (!/^\d{4}-\d\d/.test(text)) return undefined;
  }
  const zoned = [text, wanted].every((date) => /^\d{4}-.*t.*(z|[+-]\d\d:\d\d)$/.test(date));
  if (zoned) return Math.sign(Date.parse(text) - Date.parse(wanted));
  const start = /^\d{4}(-\d\d){0,2}$/.test(wanted) ? text.slice(0, wanted.length) : text;
  return byText(start, wanted);
}

function meets(value: Json, operator: string, wanted: string): boolean {
  // An array meets a condition through any element, and an object through any of its own values, such as its name.
  if (Array.isArray(value)) return value.some((element) => meets(element, operator, wanted));
  if (isObject(value)) return Object.values(value).some((member) => meets(member, operator, wanted));
  if (isEmpty(value)) return false;
  const text = toText(value).toLowerCase();
  if (operator === "~") return text.includes(wanted);
  if (operator !== "=") return ORDERS[operator]?.includes(order(text, wanted) ?? Number.NaN) ?? false;
  const isQuantity = typeof value === "number" || isExact(value) || /^\d+\.\d\d$|^\d{4}-\d\d-\d\dt/.test(text);
  return text === wanted || (isQuantity && order(text, wanted) === 0);
}

function testOf(name: string, condition: Json): Test {
  if (isObject(condition))
    throw new Refusal(`where: ${name} takes a value, or a text such as "<700", "!=x" or "~part".`);
  if (Array.isArray(condition)) {
    // Bounds and exclusions narrow each other; anything else is a choice.
    const narrows = condition.every((one) => typeof one === "string" && /^([<>]|!=)/.test(one));
    const tests = condition.map((one) => testOf(name, one));
    return (value) => tests[narrows ? "every" : "some"]((test) => test(value));
  }
  const [, operator = "=", wanted = ""] = CONDITION.exec(toText(condition).toLowerCase()) ?? [];
  const equals: Test = (value) => (isEmpty(value) ? /^(null)?$/.test(wanted) : meets(value ?? null, "=", wanted));
  if (operator === "=") return equals;
  return operator === "!=" ? (value) => !equals(value) : (value) => meets(value ?? null, operator, wanted);
}

/** Whether an item meets every condition of the view's `where`; undefined when it has none. */
export function filterOf({ view, read }: Projection): ((item: Json) => boolean) | undefined {
  const tests = Object.entries(view.where ?? {}).map(([name, condition]) => ({ name, test: testOf(name, condition) }));
  return tests.length > 0 ? (item) => tests.every(({ name, test }) => test(read(name, item))) : undefined;
}
