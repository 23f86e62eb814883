import {
  type Expression,
  type ExpressionTree,
  evaluate,
  holds,
  parseExpression,
  valueOrNull,
} from "../../model/expression.ts";
import { differs, isObject, type Json, type JsonObject, own, toText, valueAt, withValueAt } from "../../model/json.ts";
import type { Action, Step } from "../../model/plan/action.ts";
import type { Values } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { WrongCall } from "./conform.ts";
import { isLeftOff, refuseUnsendable } from "./empty-values.ts";

/** What expressions see: the arguments, and the reply of each earlier step under the step's name. */
export type Scope = JsonObject;

/** The values of each request that a step makes: none if it is skipped, several with `each` or `batch`. */
export function requestsOf(step: Step, scope: Scope, given: Values): Values[] {
  if (step.if && !holds(step.if, scope)) return [];
  const scopes = step.each ? [evaluate(step.each, scope) ?? []].flat().map((item) => ({ ...scope, item })) : [scope];
  return scopes.flatMap((each) => batches(step, mapped(step, each, given)));
}

function mapped(step: Step, scope: Scope, given: Values): Values {
  const { send = [], operation } = step;
  let values = given as Json;
  for (const { to, value } of send) {
    const result = mappedValue(value, scope);
    if (result === undefined || isLeftOff(step, to, result)) continue;
    const callers = valueAt(given as Json, to);
    if (callers !== undefined && differs(callers, result))
      throw new WrongCall(`${to.join(".")} is set by this action, so it cannot be given.`);
    // An object that an expression built of absent arguments holds nothing of the caller's.
    if (!isObject(result) || Object.hasOwn(scope, value)) refuseUnsendable(operation, to, result);
    values = withValueAt(values, to, result);
  }
  const needsEmptyBody = operation.body?.required && valueAt(values, ["body"]) === undefined;
  return (needsEmptyBody ? withValueAt(values, ["body"], {}) : values) as Values;
}

/** JMESPath says null for whatever is missing, so only an argument passed on as it is can send a null. */
export function mappedValue(expression: Expression, scope: Scope): Json | undefined {
  const passed = own(scope, expression);
  return passed !== undefined ? passed : withoutNulls(evaluate(expression, scope), new Set(Object.values(scope)));
}

function withoutNulls(value: Json, passed: Set<Json>): Json | undefined {
  if (value !== null && passed.has(value)) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, passed)).filter((item) => item !== undefined);
  if (!isObject(value)) return value ?? undefined;
  const entries = Object.entries(value).map(([key, child]) => [key, withoutNulls(child, passed)]);
  return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
}

/** What is settled of a step that still waits for the replies of other steps. */
export type KnownPart = {
  values: JsonObject;
  /** The same, with a stand-in for each value that is still open. */
  outline: JsonObject;
  /** Whatever else its requests will be made from. */
  sources: Json[];
};

export function knownPart(step: Step, scope: Scope, given: Values, awaited: string[]): KnownPart {
  const isOpen = (expression: Expression): boolean => [...awaited, "item"].some((name) => mentions([expression], name));
  let [values, outline] = [given as JsonObject, given as JsonObject];
  for (const { to, value } of step.send ?? []) {
    const result = isOpen(value) ? value : mappedValue(value, scope);
    if (result === undefined) continue;
    outline = withValueAt(outline, to, result) as JsonObject;
    if (!isOpen(value)) values = withValueAt(values, to, result) as JsonObject;
  }
  const sources = expressionsOf(step).flatMap((expression) => {
    if (expression === undefined) return [];
    if (!isOpen(expression)) return [evaluate(expression, scope)];
    return Object.entries(scope).flatMap(([name, value]) => (mentions([expression], name) ? [value] : []));
  });
  return { values, outline, sources };
}

/** Refuses an optional argument that would have no effect: its step is skipped, or its expression picks another value. */
export function refuseUnused(action: Action, given: JsonObject, scope: Scope, pending: Step[]): void {
  if (!action.arguments) return;
  const waits = (step: Step): boolean => pending.some(({ name }) => mentions(expressionsOf(step), name));
  const running = action.steps.filter((step) => waits(step) || !step.if || holds(step.if, scope));
  if (!running.some((step) => pending.includes(step))) return;
  const deciding = action.steps.flatMap((step) => [
    step.if,
    step.each,
    ...(step.refuse ?? []).map((guard) => guard.if),
  ]);
  const showing = [action.result, ...Object.values(typeof action.undo === "object" ? action.undo.arguments : {})];

  function carries(step: Step, expression: Expression, name: string): boolean {
    if (expression === name) return true;
    if (given[name] === null || !mentions([expression], name)) return false;
    const isChoice = choicesOf(parseExpression(expression)).includes(name);
    return !isChoice || waits(step) || !!step.each || !differs(evaluate(expression, scope), given[name]);
  }
  for (const { name, required } of action.arguments) {
    if (required || !Object.hasOwn(given, name) || mentions([...deciding, ...showing], name)) continue;
    if (!running.some((step) => step.send?.some(({ value }) => carries(step, value, name))))
      throw new WrongCall(`${name} would have no effect in this call. Leave it out, or change the other inputs.`);
  }
}

/** The names among which an expression such as `a || b` or `c ? a : b` picks its value. */
function choicesOf(tree: ExpressionTree): string[] {
  if (tree.type === "OrExpression") return [tree.left, tree.right].flatMap(choicesOf);
  if (tree.type === "Ternary") return [tree.trueExpr, tree.falseExpr].flatMap(choicesOf);
  return tree.type === "Field" ? [tree.name] : [];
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

/** Several replies as one: arrays are joined, objects are merged member by member, and otherwise the last wins. */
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
