import { type Expression, evaluate, holds, valueOrNull } from "../../model/expression.ts";
import { isObject, type Json, type JsonObject, own, toText, valueAt, withValueAt } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Operation, Values } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { WrongCall } from "./conform.ts";

/** What expressions see: the arguments, and the reply of each earlier step under the step's name. */
export type Scope = JsonObject;

/** The values of each request that a step makes: none if it is skipped, several with `each` or `batch`. */
export function requestsOf(step: Step, scope: Scope, given: Values): Values[] {
  if (step.if && !holds(step.if, scope)) return [];
  const scopes = step.each ? [evaluate(step.each, scope) ?? []].flat().map((item) => ({ ...scope, item })) : [scope];
  return scopes.flatMap((each) => batches(step, mapped(step, each, given)));
}

function mapped({ send = [], operation }: Step, scope: Scope, given: Values): Values {
  let values = given as Json;
  for (const { to, value } of send) {
    const result = mappedValue(value, scope);
    if (result !== undefined) values = withValueAt(values, to, result);
  }
  refuseEmptyLists(operation, values);
  const needsEmptyBody = operation.body?.required && valueAt(values, ["body"]) === undefined;
  return (needsEmptyBody ? withValueAt(values, ["body"], {}) : values) as Values;
}

/** An empty array is left off the address, and an API may take that for "all". */
export function refuseEmptyLists({ parameters }: Operation, values: Json): void {
  for (const { name, in: place, required } of parameters) {
    const value = valueAt(values, [place, name]);
    if (required && Array.isArray(value) && value.length === 0) throw new WrongCall(`${name} must not be empty.`);
  }
}

/** JMESPath says null for whatever is missing, so only an argument passed on as it is can send a null. */
export function mappedValue(expression: Expression, scope: Scope): Json | undefined {
  const passed = own(scope, expression);
  return passed !== undefined ? passed : withoutNulls(evaluate(expression, scope));
}

function withoutNulls(value: Json): Json | undefined {
  if (Array.isArray(value)) return value.map(withoutNulls).filter((item) => item !== undefined);
  if (!isObject(value)) return value ?? undefined;
  const entries = Object.entries(value).map(([key, child]) => [key, withoutNulls(child)]);
  return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
}

function batches({ batch }: Step, values: Values): Values[] {
  const whole = batch && valueAt(values as Json, batch.target);
  if (!batch || !(Array.isArray(whole) || isObject(whole))) return [values];
  const entries = Object.entries(whole);
  return Array.from({ length: Math.max(Math.ceil(entries.length / batch.size), 1) }, (_, at) => {
    const part = entries.slice(at * batch.size, (at + 1) * batch.size);
    const value = Array.isArray(whole) ? part.map(([, item]) => item) : Object.fromEntries(part);
    return withValueAt(values as Json, batch.target, value) as Values;
  });
}

/** What decides a step's requests. */
export const expressionsOf = (step: Step): (Expression | undefined)[] => [
  step.if,
  step.each,
  ...(step.send ?? []).map(({ value }) => value),
];

export const mentions = (expressions: (Expression | undefined)[], name: string): boolean =>
  expressions.some((expression) => expression?.split(/\W+/).includes(name));

/** Several replies as one: arrays are joined, objects mergeReplies, and otherwise the last wins. */
export function mergeReplies(a: Json | undefined, b: Json): Json {
  if (Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
  if (!isObject(a) || !isObject(b)) return b ?? a ?? null;
  return {
    ...a,
    ...Object.fromEntries(Object.entries(b).map(([key, child]) => [key, mergeReplies(own(a, key), child)])),
  };
}

export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** A guard is judged on the real scope, and its message is filled in from the one that may be shown. */
export async function checkGuards({ refuse = [] }: Step, scope: Scope, show: () => Promise<Scope>): Promise<void> {
  const guard = refuse.find((candidate) => holds(candidate.if, scope));
  if (!guard) return;
  const shown = await show();
  throw new Refusal(guard.message.replace(PLACEHOLDER, (_, inner) => clip(toText(valueOrNull(inner, shown)), 600)));
}
