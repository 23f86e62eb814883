import { type Action, lastStep } from "../../../templates/model/plan/action.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import type { ActionAnnotation } from "../../annotations/action.ts";
import type { KeyPath } from "../../annotations/issues.ts";

/** An action with its place in the server. */
export interface Placed {
  domain: string;
  name: string;
  action: Action;
  annotation?: ActionAnnotation;
}

export const keyOf = ({ domain, name }: Placed): string => `${domain}.${name}`;
export const keyPathOf = (domain: string, name: string): KeyPath => ["tools", domain, "actions", name];

const hasOwnOperation = ({ annotation }: Placed): boolean => !annotation || !!annotation.operation;

/** By operation, the action that stands for it in permissions: the first that has it as its own. */
export function ownersOf(actions: Placed[]): Map<string, Placed> {
  const entries = actions
    .filter(hasOwnOperation)
    .map((placed) => [operationKey(lastStep(placed.action).operation), placed] as const);
  return new Map(entries.reverse());
}

/** The other actions whose operations this one runs as steps. */
export function usesOf(placed: Placed, owners: Map<string, Placed>): string[] {
  const steps = hasOwnOperation(placed) ? placed.action.steps.slice(0, -1) : placed.action.steps;
  const used = steps
    .flatMap((step) => owners.get(operationKey(step.operation)) ?? [])
    .filter((owner) => owner !== placed);
  return [...new Set(used.map(keyOf))];
}
