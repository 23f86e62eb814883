import { countOf } from "../../base/tally.ts";
import type { Api, ApiOperation } from "../../openapi/api.ts";
import { prefixesOf, routeOf } from "../naming/route.ts";
import { isVerb } from "../naming/verbs.ts";
import { wordingOf } from "../naming/wording.ts";

const VERB_POINTS = new Map(Object.entries({ search: 4, list: 3, get: 3, create: 3, send: 3, update: 2, add: 2 }));
const BACKSTAGE = /\/(?:admin|internal|debug|sandbox|test|health|health_check|actuator|legacy|beta)(?=\/|$)/;
// Few and far apart, so that a new operation seldom moves a resource across one.
const SIZES = [4, 12, 36];

export const isBackstage = (operation: ApiOperation): boolean =>
  BACKSTAGE.test(prefixesOf(routeOf(operation)).at(-1) ?? "");

/** Rates how much people are likely to use an operation, from 0 to 1 in tenths. */
export function ratePopularity(api: Api): (operation: ApiOperation) => number {
  const sizes = countOf(api.operations.flatMap((operation) => prefixesOf(routeOf(operation))));
  return (operation) => {
    if (operation.deprecated) return 0;
    const route = routeOf(operation);
    // A closing verb, as in /orders/search, acts on the resource before it.
    const resource = route.length > 1 && isVerb(route.at(-1)?.key ?? "") ? route.slice(0, -1) : route;
    const size = sizes.get(prefixesOf(resource).at(-1) ?? "") ?? 0;
    // Authors give many filters to the lists that people use.
    const filters = operation.parameters.filter((parameter) => parameter.in === "query").length;
    const points =
      (VERB_POINTS.get(wordingOf(operation).verb) ?? 1) +
      Math.max(0, 4 - Math.max(1, resource.length)) +
      SIZES.filter((least) => size >= least).length +
      (filters >= 5 ? 1 : 0) -
      (isBackstage(operation) ? 4 : 0);
    return Math.min(10, Math.max(1, points)) / 10;
  };
}
