import { type JsonObject, own, toText } from "../json.ts";
import type { Step } from "../plan/action.ts";
import type { PlanSource } from "../plan/plan.ts";

/** One segment of an operation's path. */
export interface Segment {
  /** The path up to here with its parameters left blank: `/repos/{}/{}/issues`. */
  route: string;
  /** The same with the request's values. */
  address: string;
  /** The nearest fixed segment, this one included. */
  noun: string;
  /** Set when the segment is a parameter. */
  parameter?: string;
  id?: string;
}

export const ROOT: Segment = { route: "", address: "", noun: "items" };

export function segmentsOf(path: string, values: JsonObject = {}): Segment[] {
  let before = ROOT;
  // A suffix such as `.json` names a format, and `:cancel` an action on what precedes it.
  const texts = path
    .replace(/[?#].*/s, "")
    .replace(/\.\w+$/, "")
    .split(/\/|(?<=\}):/);
  return texts.filter(Boolean).map((text) => {
    const parameter = /\{([^}]+)\}/.exec(text)?.[1];
    const filled = text.replace(/\{([^}]+)\}/g, (_, name) => toText(own(values, name) ?? ""));
    before = {
      route: `${before.route}/${parameter === undefined ? text : "{}"}`,
      address: `${before.address}/${filled.replaceAll("/", "%2F")}`,
      noun: parameter === undefined ? text : before.noun,
      ...(parameter !== undefined && { parameter, id: toText(own(values, parameter) ?? "") }),
    };
    return before;
  });
}

/** Finds the step that serves a method on a route. */
export type Routes = (method: string, route: string) => Step | undefined;

export function routesOf(plan: PlanSource): Routes {
  const steps = new Map<string, Step>();
  for (const domain of Object.keys(plan.index.domains))
    for (const action of Object.values(plan.actions(domain)))
      for (const step of action.steps) {
        const key = `${step.operation.method} ${(segmentsOf(step.operation.path).at(-1) ?? ROOT).route}`;
        if (!steps.has(key)) steps.set(key, step);
      }
  return (method, route) => steps.get(`${method} ${route}`);
}
