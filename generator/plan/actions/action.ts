import { type Action, RISKS, type Risk, type Step } from "../../../templates/model/plan/action.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { clip } from "../../../templates/model/words.ts";
import type { ActionAnnotation, StepAnnotation } from "../../annotations/action.ts";
import type { KeyPath } from "../../annotations/issues.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { argumentName, planArguments } from "./arguments.ts";
import type { Planning } from "./planning.ts";
import { planStep, withNamesakes } from "./step.ts";

/** The name under which expressions find the reply of an action's own operation. */
const OWN_STEP = "reply";

export function automaticAction(operation: ApiOperation, planning: Planning): Action {
  const step = planStep({ name: OWN_STEP, operation: operationKey(operation) }, operation, [], planning);
  return { ...prose(operation), popularity: planning.popularityOf(operation), steps: [step] };
}

/** Each step of an annotated action with its place in the file, the action's own operation last. */
export function writtenSteps(annotation: ActionAnnotation, path: KeyPath): [StepAnnotation, KeyPath][] {
  const { operation, steps = [] } = annotation;
  const earlier = steps.map((step, at): [StepAnnotation, KeyPath] => [step, [...path, "steps", at]]);
  return operation ? [...earlier, [{ ...annotation, name: OWN_STEP, operation }, path]] : earlier;
}

/** Undefined when an operation cannot be found, which is reported as an error. */
export function annotatedAction(
  annotation: ActionAnnotation,
  domain: string,
  path: KeyPath,
  planning: Planning,
): Action | undefined {
  const written = writtenSteps(annotation, path);
  const sources = written.flatMap(([step, at]) => planning.find(step.operation, [...at, "operation"]) ?? []);
  const main = sources.at(-1);
  if (!main || sources.length < written.length) return undefined;

  const names = Object.keys(annotation.arguments ?? {}).map(argumentName);
  const steps = written.map(([step, at], index) => {
    const isLast = index === written.length - 1;
    const planned = planStep(step, sources[index] as ApiOperation, at, planning);
    const offered = annotation.arguments || isLast ? names : main.parameters.map((parameter) => parameter.name);
    return withNamesakes(planned, offered, step.operation, isLast, planning);
  });
  const { description, columns, rows, result, record, sets, undo } = annotation;
  const isPlain = !annotation.arguments && !annotation.steps;
  return {
    description: description ? clip(description, 300) : prose(main).description,
    // The document's prose speaks of its own inputs, which would mislead where the annotation has others.
    details: isPlain ? prose(main).details : undefined,
    popularity: annotation.everyday ? 1 : planning.popularityOf(main),
    arguments: annotation.arguments && planArguments(annotation.arguments, steps, planning.lookup),
    steps: withRisk(steps, annotation.risk),
    result,
    columns,
    rows,
    record,
    sets,
    undo: typeof undo === "object" ? { action: qualified(undo.action, domain), arguments: undo.arguments ?? {} } : undo,
  };
}

const qualified = (action: string, domain: string): string => (action.includes(".") ? action : `${domain}.${action}`);

export const riskOfSteps = (steps: Step[]): Risk =>
  RISKS[Math.max(...steps.map(({ risk }) => RISKS.indexOf(risk)))] as Risk;

// The action's risk speaks for its last step, when no step is that risky already. It never lowers an earlier step's.
function withRisk(steps: Step[], risk: Risk | undefined): Step[] {
  if (!risk || RISKS.indexOf(risk) <= RISKS.indexOf(riskOfSteps(steps))) return steps;
  const writes = steps.findLastIndex((step) => step.risk !== "read");
  return steps.with(writes, { ...(steps.at(writes) as Step), risk });
}

function prose({ summary, description }: ApiOperation): Pick<Action, "description" | "details"> {
  const details = clip(plain(description?.slice(0, 4000) ?? ""), 900);
  const line = clip(plain(summary ?? "") || details.replace(/(?<=\.) .*/, ""), 120).replace(/\.$/, "");
  return {
    description: line || undefined,
    details: details && details.replace(/\.$/, "") !== line ? details : undefined,
  };
}

/** Markdown and HTML as plain words: a link's address costs tokens, and a model cannot follow it. */
const plain = (text: string): string =>
  text
    .replace(/!?\[([^[\]]*)\]\([^()\s]*\)/g, "$1")
    .replace(/<\/?(?:a|b|br|code|div|em|i|li|p|span|strong|ul)\b[^<>]*>/gi, " ")
    .trim();
