import type * as z from "zod";
import { didYouMean } from "../../templates/model/suggest.ts";

export type KeyPath = (string | number)[];

const KINDS: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "keys and values below it",
  record: "keys and values below it",
};

/** zod's error map: where it can, it says what was probably meant. */
export function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((issue.inst as z.ZodObject).shape);
    return issue.keys
      .map((key) => `Unknown key ${key}.${didYouMean(key, known) || ` Known: ${known.join(", ")}.`}`)
      .join(" ");
  }
  if (issue.code === "invalid_value") {
    const allowed = issue.values.map(String);
    return `Expected ${allowed.join(" or ")}.${didYouMean(String(issue.input), allowed)}`;
  }
  if (issue.code !== "invalid_type") return undefined;
  if (issue.input === undefined) return "This key is missing or has no value.";
  const isCollection = issue.expected === "string" && typeof issue.input === "object" && issue.input !== null;
  return isCollection
    ? "Expected text. Put quotes around a value that begins with [ or {."
    : `Expected ${KINDS[issue.expected] ?? issue.expected}.`;
}

const CLOSENESS: Record<string, number> = { invalid_type: 0, invalid_value: 1 };

/** The issues to show, each at its most exact key. Of a union's branches, the one that came closest speaks. */
export function leafIssues(
  issues: readonly z.core.$ZodIssue[],
  base: KeyPath = [],
): { path: KeyPath; message: string; expected?: string }[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...(issue.path as KeyPath)];
    if (issue.code === "invalid_key") return leafIssues(issue.issues, path);
    if (issue.code === "unrecognized_keys")
      return [{ path: [...path, ...issue.keys.slice(0, 1)], message: issue.message }];
    if (issue.code === "invalid_type") return [{ path, message: issue.message, expected: issue.expected }];
    if (issue.code !== "invalid_union") return [{ path, message: issue.message }];
    const closeness = (branch: z.core.$ZodIssue[]): number =>
      Math.max(...branch.map((inner) => inner.path.length * 3 + (CLOSENESS[inner.code ?? ""] ?? 2)));
    const [closest] = issue.errors.toSorted((a, b) => closeness(b) - closeness(a) || a.length - b.length);
    return closest ? leafIssues(closest, path) : [{ path, message: issue.message }];
  });
}
