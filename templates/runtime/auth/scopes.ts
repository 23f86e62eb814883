import { own } from "../../model/json.ts";
import { operationKey } from "../../model/plan/operation.ts";
import type { PlanIndex, PlanSource } from "../../model/plan/plan.ts";

/** An operation's sets of scopes, any one of which is enough. */
type Choices = string[][];

/**
 * The scopes that the actions in `allowed` need. Where an operation leaves a choice, the set is taken that opens the
 * fewest operations which are not allowed, and then the one that serves the most which are.
 */
export function leastScopes(plan: PlanSource, allowed: PlanIndex, schemes: string[]): string[] {
  const [wanted, unwanted] = [new Map<string, Choices>(), new Map<string, Choices>()];
  for (const domain of Object.keys(plan.index.domains))
    for (const [name, { steps }] of Object.entries(plan.actions(domain)))
      for (const { operation } of steps) {
        const choices = schemes.flatMap((scheme) => own(operation.scopes, scheme) ?? []);
        const isAllowed = own(own(allowed.domains, domain)?.actions, name) !== undefined;
        if (choices.length > 0) (isAllowed ? wanted : unwanted).set(operationKey(operation), choices);
      }
  for (const key of wanted.keys()) unwanted.delete(key);

  const isServed = (choices: Choices, scopes: string[]): boolean =>
    choices.some((set) => set.every((scope) => scopes.includes(scope)));
  const count = (operations: Map<string, Choices>, scopes: string[]): number =>
    [...operations.values()].filter((choices) => isServed(choices, scopes)).length;
  let taken: string[] = [];
  // Operations with few choices come first, since what they force may serve the others.
  for (const choices of [...wanted.values()].sort((a, b) => a.length - b.length)) {
    if (isServed(choices, taken)) continue;
    const [best] = choices
      .map((set) => [...new Set([...taken, ...set])])
      .map((scopes) => ({ scopes, harm: count(unwanted, scopes), use: count(wanted, scopes) }))
      .sort((a, b) => a.harm - b.harm || b.use - a.use || a.scopes.length - b.scopes.length);
    taken = best?.scopes ?? taken;
  }
  return taken.sort();
}
