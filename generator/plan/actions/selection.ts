import picomatch from "picomatch";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { didYouMean, nearest } from "../../../templates/model/suggest.ts";
import type { PlanOptions } from "../../base/options.ts";
import { type Diagnostic, problem } from "../../base/problem.ts";
import type { ApiOperation } from "../../openapi/api.ts";

const labelsOf = (operation: ApiOperation): string[] =>
  [operationKey(operation), operation.path, operation.id ?? "", ...operation.tags, ...(operation.labels ?? [])].filter(
    Boolean,
  );

/** The operations whose `METHOD /path`, path, operationId or tag fits. `*` crosses slashes, and braces are text. */
export function matchingOperations(glob: string, operations: ApiOperation[]): ApiOperation[] {
  const isMatch = picomatch(glob || " ", {
    bash: true,
    nobrace: true,
    nocase: true,
    nonegate: true,
    dot: true,
    windows: false,
  });
  return operations.filter((operation) => labelsOf(operation).some((label) => isMatch(label)));
}

export const noMatch = (glob: string, operations: ApiOperation[]): string =>
  `"${glob}" matches no operation.${didYouMean(glob, new Set(operations.flatMap(labelsOf)))}`;

export function selectOperations(
  all: ApiOperation[],
  { include, exclude }: PlanOptions,
  warnings: Diagnostic[],
): ApiOperation[] {
  const matched = (option: string, globs: string[] = []): Set<ApiOperation> =>
    new Set(
      globs.flatMap((glob) => {
        const found = matchingOperations(glob, all);
        if (found.length === 0) warnings.push({ code: "unmatched-glob", message: noMatch(glob, all), place: option });
        return found;
      }),
    );
  const [included, excluded] = [matched("include", include), matched("exclude", exclude)];
  const kept = all.filter((operation) => (!include?.length || included.has(operation)) && !excluded.has(operation));
  if (kept.length > 0) return kept;
  const unmatched = warnings.filter(({ code }) => code === "unmatched-glob").map(({ message }) => ` ${message}`);
  const cause =
    all.length > 0 ? `include and exclude leave no operation.${unmatched.join("")}` : "The document has no operations.";
  throw problem("no-operations", cause);
}

export const withoutNames = (key: string): string => key.replace(/\{[^}]*\}/g, "{}");

/** Finds an operation by `METHOD /path`: exactly, or ignoring parameter names if just one then fits. A string says why not. */
export function operationFinder(
  operations: ApiOperation[],
  successors?: (key: string) => string | undefined,
): (text: string) => ApiOperation | string {
  const byKey = new Map(operations.map((operation) => [operationKey(operation), operation]));
  return (text) => {
    const key = text.trim().replace(/^(\w+)\s+/, (_, method: string) => `${method.toUpperCase()} `);
    const exact = byKey.get(key);
    if (exact) return exact;
    const [only, ...more] = operations.filter(
      (operation) => withoutNames(operationKey(operation)) === withoutNames(key),
    );
    if (only && more.length > 0) return `${key} could be ${[only, ...more].map(operationKey).join(" or ")}.`;
    const successor = only ? undefined : (successors?.(key) ?? nearest(key, byKey.keys()));
    return only ?? `The document has no operation ${key}.${successor ? ` Did you mean ${successor}?` : ""}`;
  };
}
