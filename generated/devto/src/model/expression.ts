import { compile, TreeInterpreter } from "@jmespath-community/jmespath";
import { isSafeNumber } from "lossless-json";
import { isExact, isObject, type Json, type JsonObject, valueAt } from "./json.ts";

/** JMESPath, as written in the annotation file. */
export type Expression = string;
export type ExpressionTree = ReturnType<typeof compile>;

const trees = new Map<Expression, ExpressionTree>();

/** Throws on a syntax error. */
export function parseExpression(expression: Expression): ExpressionTree {
  const tree = trees.get(expression) ?? compile(expression);
  trees.set(expression, tree);
  return tree;
}

/** Null stands for a missing value. Throws when a function meets a value of the wrong type. */
export function evaluate(expression: Expression, data: Json): Json {
  return asWritten((TreeInterpreter.search(parseExpression(expression), comparable(data) as never) ?? null) as Json);
}

/** Truth as JMESPath has it: everything but false, null and what is empty. */
export function holds(expression: Expression, data: Json): boolean {
  const value = evaluate(expression, data);
  if (Array.isArray(value) || isObject(value)) return Object.keys(value).length > 0;
  return value !== false && value !== null && value !== "";
}

function keysOf(tree: ExpressionTree): string[] | undefined {
  if (tree.type === "Field") return [tree.name];
  if (tree.type === "Current" || tree.type === "Identity") return [];
  if (tree.type !== "Subexpression") return undefined;
  const [left, right] = [keysOf(tree.left), keysOf(tree.right)];
  return left && right && [...left, ...right];
}

/** The keys of an expression that is only a path, such as `data.items`. */
export const plainPath = (expression: Expression): string[] | undefined => keysOf(parseExpression(expression));

/** The value of an expression, or null where it throws. A plain path copies nothing and keeps every digit. */
export function valueOrNull(expression: Expression, data: Json): Json {
  const path = plainPath(expression);
  try {
    return path ? (valueAt(data, path) ?? null) : evaluate(expression, data);
  } catch {
    return null;
  }
}

const copies = new WeakMap<object, Json>();
const originals = new WeakMap<object, Json>();

// `10.50` is kept as written, but an expression must be able to compare it and add it up.
function comparable(value: Json): Json {
  if (isExact(value)) return isSafeNumber(value.value) ? Number(value.value) : value;
  if (typeof value !== "object" || value === null) return value;
  const copy = copies.get(value) ?? mapMembers(value, comparable);
  copies.set(value, copy);
  originals.set(copy as object, value);
  return copy;
}

/** An object or array that an expression passes on whole gets its digits back. */
function asWritten(value: Json): Json {
  if (!Array.isArray(value) && !isObject(value)) return value;
  return originals.get(value) ?? mapMembers(value, asWritten);
}

const mapMembers = (value: Json[] | JsonObject, change: (member: Json) => Json): Json =>
  Array.isArray(value)
    ? value.map((member) => change(member))
    : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));
