import type { Mapping, Step } from "../../../templates/model/plan/action.ts";
import { type Operation, operationKey, type Target } from "../../../templates/model/plan/operation.ts";
import { overlaps, slotsNamed, slotsOf } from "../../../templates/model/plan/slots.ts";
import { didYouMean } from "../../../templates/model/suggest.ts";
import type { StepAnnotation } from "../../annotations/action.ts";
import type { KeyPath } from "../../annotations/issues.ts";
import { Problem } from "../../base/problem.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { planList } from "../paging/paging.ts";
import type { Planning } from "./planning.ts";

export function planStep(annotation: StepAnnotation, source: ApiOperation, path: KeyPath, planning: Planning): Step {
  const operation = planning.forRuntime(source);
  const targets = (key: string, input: string): Target[] => {
    const found = targetsOf(renamed(input, annotation.operation, operation), operation, planning);
    if (typeof found !== "string") return found;
    planning.error([...path, key, input], found);
    return [];
  };
  const send = Object.entries(annotation.send ?? {}).flatMap(([input, value]) =>
    targets("send", input).map((to) => ({ to, value: typeof value === "string" ? value : `\`${value}\`` })),
  );
  const [batch] = Object.entries(annotation.batch ?? {}).flatMap(([input, size]) =>
    targets("batch", input).map((target) => ({ target, size })),
  );
  return {
    name: annotation.name,
    operation,
    risk: annotation.risk ?? planning.riskOf(source),
    if: annotation.if,
    each: annotation.each,
    send: send.length > 0 ? send : undefined,
    batch,
    ...listOf(annotation, operation, path, planning),
    allPages: annotation.all_pages,
    failed: annotation.failed,
    refuse: annotation.refuse,
  };
}

function listOf(
  annotation: StepAnnotation,
  operation: Operation,
  path: KeyPath,
  planning: Planning,
): Pick<Step, "list" | "paging"> {
  try {
    return planList(operation, planning.lookup, annotation);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    planning.error([...path, "paging"], error.message);
    return {};
  }
}

const pathNames = (path: string): string[] => [...path.matchAll(/\{([^}]*)\}/g)].map(([, name]) => name ?? "");

// The annotation may still call a path parameter by a name that the document has since changed.
function renamed(input: string, written: string, operation: Operation): string {
  const name = pathNames(operation.path)[pathNames(written).indexOf(input)];
  return name === undefined || name === input ? input : `path.${name}`;
}

/** Where a key of `send` points, or why it points nowhere. */
function targetsOf(input: string, operation: Operation, { lookup }: Planning): Target[] | string {
  const slots = slotsOf(operation, lookup);
  const named = slotsNamed(input, slots);
  if (named.length > 0) return named.map((slot) => slot.target);
  const [head = "", ...rest] = input.split(".");
  // Naming the place reaches an input that the document forgot.
  if (head === "body" && operation.body) return [["body", ...rest]];
  if (rest.length > 0 && (head === "query" || head === "header" || head === "cookie")) return [[head, rest.join(".")]];
  const parent = slots.find((slot) => slot.name === head && slot.target[0] === "body");
  if (parent && rest.length > 0) return [[...parent.target, ...rest]];
  const twins = slots.filter((slot) => slot.name === input).map((slot) => slot.qualified);
  if (twins.length > 0) return `${input} is ambiguous: write ${twins.join(" or ")}.`;
  const hint = didYouMean(
    head,
    slots.map((slot) => slot.name),
  );
  const inBody = operation.body ? ` For a field that the document omits, write body.${input}.` : "";
  return `${operationKey(operation)} has no input ${head}.${hint}${inBody}`;
}

/**
 * Sends arguments to the inputs of the same name that `send` leaves open: to any such input of the last step,
 * but only to the required ones of earlier steps, where an optional namesake may mean something else.
 */
export function withNamesakes(step: Step, names: string[], written: string, isLast: boolean, planning: Planning): Step {
  const slots = slotsOf(step.operation, planning.lookup);
  const send = step.send ?? [];
  const namesakes = names.flatMap((name): Mapping[] =>
    slotsNamed(renamed(name, written, step.operation), slots)
      .filter((slot) => slot.required || (isLast && !send.some(({ value }) => value === name)))
      .filter((slot) => !send.some(({ to }) => overlaps(to, slot.target)))
      .map((slot) => ({ to: slot.target, value: name })),
  );
  return namesakes.length > 0 ? { ...step, send: [...send, ...namesakes] } : step;
}
