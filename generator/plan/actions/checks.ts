import type { Action, Step } from "../../../templates/model/plan/action.ts";
import { inputsOf } from "../../../templates/model/plan/inputs.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { isAskedFor, overlaps, slotsOf } from "../../../templates/model/plan/slots.ts";
import { didYouMean } from "../../../templates/model/suggest.ts";
import { PLACEHOLDER } from "../../../templates/runtime/index.ts";
import type { ActionAnnotation, StepAnnotation } from "../../annotations/action.ts";
import type { KeyPath } from "../../annotations/issues.ts";
import { syntaxError } from "../../annotations/values.ts";
import { riskOfSteps, writtenSteps } from "./action.ts";
import { missingFields } from "./columns.ts";
import { fieldPaths } from "./field-paths.ts";
import { keyOf, keyPathOf, type Placed } from "./placed.ts";
import type { Planning } from "./planning.ts";

const STEP_KEYS = [
  "if",
  "each",
  "send",
  "batch",
  "partial",
  "list",
  "paging",
  "all_pages",
  "failed",
  "refuse",
] as const;

/** Finds what would otherwise fail silently in a call: a misspelt name is just null to JMESPath. */
export function checkAction(action: Action, annotation: ActionAnnotation, path: KeyPath, planning: Planning): void {
  const inputs = inputsOf(action, planning.lookup).map(({ name }) => name);
  const scope = [...inputs];
  const used = new Set(action.steps.flatMap((step) => step.send ?? []).map(({ value }) => value));

  function checkNames(expression: unknown, at: KeyPath, extra: string[] = []): void {
    if (typeof expression !== "string") return;
    const error = syntaxError(expression);
    if (error) planning.error(at, error);
    const known = [...scope, ...extra];
    for (const name of new Set(error ? [] : fieldPaths(expression).reads.map(([first]) => first ?? ""))) {
      used.add(name);
      const hint = didYouMean(name, known) || ` For a fixed text, write "'${name}'".`;
      if (!known.includes(name)) planning.error(at, `${name} is no argument and no earlier step.${hint}`);
    }
  }

  for (const [index, [step, at]] of writtenSteps(annotation, path).entries()) {
    for (const key of ["if", "each"] as const) checkNames(step[key], [...at, key]);
    for (const [key, value] of Object.entries(step.send ?? {}))
      checkNames(value, [...at, "send", key], step.each ? ["item"] : []);
    if (scope.includes(step.name)) planning.error([...at, "name"], `${step.name} already names an argument or a step.`);
    scope.push(step.name);
    for (const [number, guard] of (step.refuse ?? []).entries())
      for (const expression of [guard.if, ...[...guard.message.matchAll(PLACEHOLDER)].map(([, inner]) => inner)])
        checkNames(expression, [...at, "refuse", number]);
    if (action.arguments || index < action.steps.length - 1)
      checkFilled(action.steps[index] as Step, step, at, planning);
  }
  for (const key of ["result", "record"] as const) checkNames(action[key], [...path, key]);
  for (const [key, value] of Object.entries(typeof action.undo === "object" ? action.undo.arguments : {}))
    checkNames(value, [...path, "undo", "arguments", key], ["before", "after"]);

  for (const { name } of (action.arguments ?? []).filter((argument) => !used.has(argument.name)))
    planning.error([...path, "arguments"], `Nothing uses the argument ${name}. Say where it goes under send.`);
  for (const name of Array.isArray(annotation.everyday) ? annotation.everyday : [])
    if (!inputs.includes(name))
      planning.warn("everyday-input", [...path, "everyday"], `No input ${name}.${didYouMean(name, inputs)}`);
  for (const { column, field, hint } of missingFields(action, planning.lookup))
    planning.warn(
      "column-field",
      [...path, "columns", column],
      `Column ${column}: the response schema has no ${field}.${hint}`,
    );
  checkShape(action, annotation, path, planning);
}

function checkFilled({ operation, send = [] }: Step, step: StepAnnotation, at: KeyPath, planning: Planning): void {
  const hasBody = operation.body?.required || send.some(({ to }) => to[0] === "body");
  for (const slot of slotsOf(operation, planning.lookup)) {
    const [place] = slot.target;
    if (
      !isAskedFor(slot, planning.lookup) ||
      (place === "body" && !hasBody) ||
      send.some(({ to }) => overlaps(to, slot.target))
    )
      continue;
    const message = `${operationKey(operation)} requires ${slot.name}, and nothing is sent there.`;
    if (place === "path") planning.error([...at, step.send ? "send" : "operation"], message);
    else planning.warn("unfilled-input", [...at, "operation"], message);
  }
}

function checkShape(action: Action, annotation: ActionAnnotation, path: KeyPath, { error }: Planning): void {
  const risk = riskOfSteps(action.steps);
  for (const key of annotation.operation ? [] : STEP_KEYS)
    if (annotation[key] !== undefined) error([...path, key], `Without an operation here, ${key} belongs in a step.`);
  if (annotation.risk && annotation.risk !== risk)
    error([...path, "risk"], `A step's risk is ${risk}. To lower it, set risk in that step.`);
  if (action.sets && !action.record) error([...path, "sets"], "To say what it sets, an action needs a record.");
  if (action.undo === "restore" && !action.record) error([...path, "undo"], "To restore, an action needs a record.");
  if (action.undo && risk === "read") error([...path, "undo"], "An action that only reads has nothing to undo.");
  if (action.steps.some((step) => step.allPages && step.risk !== "read"))
    error(path, "all_pages would repeat a write. If the operation only reads, give it risk: read.");
}

export function checkUndo({ domain, name, action: { undo } }: Placed, actions: Placed[], planning: Planning): void {
  if (typeof undo !== "object") return;
  const path = [...keyPathOf(domain, name), "undo"];
  const inverse = actions.find((placed) => keyOf(placed) === undo.action);
  if (!inverse) {
    planning.error([...path, "action"], `No action ${undo.action}.${didYouMean(undo.action, actions.map(keyOf))}`);
    return;
  }
  const inputs = inputsOf(inverse.action, planning.lookup);
  const names = inputs.map((input) => input.name);
  for (const given of Object.keys(undo.arguments))
    if (!names.includes(given))
      planning.error([...path, "arguments", given], `${undo.action} has no input ${given}.${didYouMean(given, names)}`);
  for (const input of inputs)
    if (input.required && !(input.name in undo.arguments))
      planning.error(path, `${undo.action} requires ${input.name}.`);
}
