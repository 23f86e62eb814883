import { type JsonObject, own, toText } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Operation, Parameter } from "../../model/plan/operation.ts";
import type { PlanSource } from "../../model/plan/plan.ts";

/** One segment of an operation's path. */
export interface Segment {
  /** The path up to here with its parameters left blank: `/repos/{}/{}/issues`. */
  route: string;
  /** The same with the request's values. */
  address: string;
  /** The nearest fixed segment that names records, this one included. */
  noun: string;
  /** Set when the segment is a parameter. */
  parameter?: Parameter;
  id?: string;
}

/** Such a segment names a way to list, and not what is listed. */
const LISTING = /^(search|list|query|find|all|json)$/i;

export const ROOT: Segment = { route: "", address: "", noun: "items" };

export function segmentsOf({ path, parameters }: Operation, values: JsonObject = {}): Segment[] {
  let before = ROOT;
  // A suffix such as `.json` names a format, and `:cancel` an action on what precedes it.
  const texts = path
    .replace(/[?#].*/s, "")
    .replace(/\.(json|xml|ya?ml|csv|html?|txt)$/, "")
    .split(/\/|(?<=\}):/);
  return texts.filter(Boolean).map((text) => {
    const key = /\{([^}]+)\}/.exec(text)?.[1];
    const parameter = parameters.find((some) => some.in === "path" && some.name === key);
    const filled = text.replace(/\{([^}]+)\}/g, (_, name) => toText(own(values, name) ?? ""));
    before = {
      route: `${before.route}/${parameter === undefined ? text : "{}"}`,
      address: `${before.address}/${filled.replaceAll("/", "%2F")}`,
      noun: parameter === undefined && !(LISTING.test(text) && before !== ROOT) ? text : before.noun,
      ...(parameter !== undefined && { parameter, id: toText(own(values, parameter.name) ?? "") }),
    };
    return before;
  });
}

export interface Routes {
  /** The step that serves a method on a route. */
  step(method: string, route: string): Step | undefined;
  /** The reads that add one word to a route, as `/pets/findByStatus` does to `/pets`. */
  views(route: string): Step[];
}

export function routesOf(plan: PlanSource): Routes {
  const steps = new Map<string, Step>();
  const views = new Map<string, Step[]>();
  const actions = Object.keys(plan.index.domains).flatMap((domain) => Object.values(plan.actions(domain)));
  for (const step of actions.flatMap((action) => action.steps)) {
    const [last = ROOT, holder = ROOT] = segmentsOf(step.operation).toReversed();
    const key = `${step.operation.method} ${last.route}`;
    if (steps.has(key)) continue;
    steps.set(key, step);
    if (step.risk !== "read" || last.parameter || holder.parameter) continue;
    const siblings = views.get(holder.route) ?? [];
    siblings.push(step);
    views.set(holder.route, siblings);
  }
  return { step: (method, route) => steps.get(`${method} ${route}`), views: (route) => views.get(route) ?? [] };
}
