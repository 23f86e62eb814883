import { nounOfId, readName } from "../../model/fields.ts";
import { isEmpty, isExact, isObject, type Json, toText } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { MARK } from "../http/secrets.ts";
import { inline } from "./cells.ts";
import { compare, isOrderable, isTime } from "./compare.ts";
import type { Projection } from "./projection.ts";
import { readKey } from "./vocabulary.ts";

type Test = (value: Json | undefined) => boolean;

const CONDITION = /^(<=|>=|!=|<|>|~|==?)?\s*(.*)$/s;
/** What stands between two bounds in one text, as in `>10 <100`. */
const NEXT_BOUND = /(?<![\s,;&])(?:[\s,;&]+(?:and\s+)?)?(?=[<>]|!=)/i;
const ORDERS: Record<string, number[]> = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

function refuse(name: string, problem: string): never {
  throw new Refusal(inline(`where: ${name} ${problem}.`));
}

const quoted = (value: Json): string => JSON.stringify(clip(toText(value), 40));
const isNumeric = (value: Json): boolean => typeof value === "number" || isExact(value);

/** An array meets a condition through any element, and an object through any of its own values, such as its name. */
function scalarsOf(value: Json | undefined): Json[] {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).flatMap(scalarsOf);
  return value === undefined || isEmpty(value) ? [] : [value];
}

/** Words are the same in any case, and so are hexadecimal digits. Ids and codes such as `aB3` are not. */
function isSameText(key: string, text: string, wanted: string): boolean {
  if (text.toLowerCase() !== wanted.toLowerCase()) return false;
  if (text === wanted || /^[\da-f-]{24,}$/i.test(text)) return true;
  const isCode = (one: string): boolean =>
    /^[\w+/=-]+$/.test(one) && /\d/.test(one) && /[a-z].*[A-Z]|.[A-Z].*[a-z]/.test(one);
  return !(readName(key)?.meaning === "id" || nounOfId(key) || isCode(text) || isCode(wanted));
}

function equalityTest(name: string, wanted: string, isNumber: boolean): Test {
  const key = name.slice(name.lastIndexOf(".") + 1);
  // As texts, 1.1 and 1.10 differ, unless they are sums.
  const isQuantity = isNumber || isTime(wanted) || readKey(key).match?.role === "amount";
  const equals = (value: Json): boolean =>
    isSameText(key, toText(value), wanted) || ((isQuantity || isNumeric(value)) && compare(key, value, wanted) === 0);
  return (value = null) => {
    if (/^(null)?$/i.test(wanted) && isEmpty(value)) return true;
    if (/^(null)?$/i.test(wanted)) return value === wanted;
    if (typeof value === "boolean" && !/^(true|false)$/i.test(wanted))
      refuse(name, `is true or false, never ${quoted(wanted)}`);
    if (isNumeric(value) && compare(key, value, wanted) === undefined)
      refuse(name, `holds numbers, and ${quoted(wanted)} is none. Give a list for several values or bounds`);
    return typeof value === "boolean" ? `${value}` === wanted.toLowerCase() : scalarsOf(value).some(equals);
  };
}

function boundTest(name: string, operator: string, wanted: string): Test {
  if (!isOrderable(wanted))
    refuse(name, `${operator} takes a number, a version or a date such as 2026-01-31, not ${quoted(wanted)}`);
  const key = name.slice(name.lastIndexOf(".") + 1);
  const meets = (value: Json): boolean | undefined =>
    ORDERS[operator]?.includes(
      compare(key, value, wanted) ?? refuse(name, `holds ${quoted(value)}, which cannot be compared with ${wanted}`),
    );
  return (value) =>
    isObject(value) && !isEmpty(value)
      ? refuse(name, `is an object: name one of its fields, such as ${name}.${Object.keys(value)[0]}`)
      : scalarsOf(value).some(meets);
}

function testOf(name: string, condition: Json): Test {
  if (isObject(condition) || (Array.isArray(condition) && condition.length === 0))
    refuse(name, 'takes a value, or a text such as "<700", "!=x" or "~part"');
  if (Array.isArray(condition)) {
    // Bounds and exclusions narrow each other; anything else is a choice.
    const narrows = condition.every((one) => typeof one === "string" && /^([<>]|!=)/.test(one));
    const tests = condition.map((one) => testOf(name, one));
    return (value) => tests[narrows ? "every" : "some"]((test) => test(value));
  }
  const text = toText(condition);
  const bounds = /^[<>]/.test(text) ? text.split(NEXT_BOUND) : [];
  if (bounds.length > 1) return testOf(name, bounds);
  const [, operator = "=", wanted = ""] = CONDITION.exec(text) ?? [];
  if (operator in ORDERS) return boundTest(name, operator, wanted.trim());
  if (operator === "~")
    return (value) => scalarsOf(value).some((one) => toText(one).toLowerCase().includes(wanted.toLowerCase()));
  const equals = equalityTest(name, wanted, isNumeric(condition));
  return operator === "!=" ? (value) => !equals(value) : equals;
}

/** Whether an item meets every condition of the view's `where`; undefined when it has none. Refuses what it cannot judge. */
export function filterOf({ view, read }: Projection): ((item: Json) => boolean) | undefined {
  const tests = Object.entries(view.where ?? {}).map(([name, condition]) => ({ name, test: testOf(name, condition) }));
  function visible(name: string, item: Json): Json | undefined {
    const value = read(name, item);
    if ([value].flat().includes(MARK)) throw new Refusal(`where: ${name} is hidden, so it cannot be compared.`);
    return value;
  }
  return tests.length > 0 ? (item) => tests.every(({ name, test }) => test(visible(name, item))) : undefined;
}
