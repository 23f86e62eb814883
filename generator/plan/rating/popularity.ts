import { memoised } from "../../../templates/model/memo.ts";
import { nounKey } from "../../../templates/model/nouns.ts";
import { lookupIn, propertiesOf } from "../../../templates/model/plan/schema.ts";
import { wordSet } from "../../../templates/model/vocabulary.ts";
import { countOf } from "../../base/tally.ts";
import type { Api, ApiOperation } from "../../openapi/api.ts";
import { nameWords } from "../naming/nouns.ts";
import { routeOf, type Segment } from "../naming/route.ts";
import { wordingOf } from "../naming/wording.ts";

export type Popularity = (operation: ApiOperation) => number;

const VERB_POINTS = new Map(
  Object.entries({ search: 3.5, list: 3.3, create: 3, send: 3, add: 2.6, get: 2.5, update: 2.1, delete: 1.5 }),
);
const MOST_POINTS = 12;
/** What any service has in order to be set up, guarded and tested, and few people come for. */
const UPKEEP = wordSet(`
  admin audit certificate config credential debug health hook internal key legacy oauth permission policy role sandbox
  session setting test token webhook`);
/** What people write and read, in any service that has it. */
const CONTENT = wordSet("comment content document file message note post");
const UNSTABLE = /(?:\b|\d)(?:alpha|beta)(?:\b|\d)/;

const keysOf = (text: string): string[] => nameWords(text).map(nounKey);

/** Each word of a name, and each two neighbours run together. */
const nounsIn = memoised((name) => keysOf(name).flatMap((key, at, keys) => [key, key + (keys[at + 1] ?? "")]));

const rated = new WeakMap<Api, Popularity>();

/**
 * Rates how much people are likely to use an operation, from 0 to 1. What the rest of the document says counts only in
 * a few wide steps, so that a new operation seldom changes the stored rating of another.
 */
export function ratePopularity(api: Api): Popularity {
  const popularity = rated.get(api) ?? rate(api);
  rated.set(api, popularity);
  return popularity;
}

function rate(api: Api): Popularity {
  const lookup = lookupIn(api.schemas);
  const sizes = countOf(api.operations.flatMap((operation) => [...new Set(routeOf(operation).map(({ key }) => key))]));
  const writable = new Set(
    api.operations.filter(({ method }) => method !== "GET").map((operation) => routeToThing(operation).at(-1)?.prefix),
  );
  // A thing that matters turns up in the names and members of many schemas.
  const mentions = countOf(
    Object.entries(api.schemas).flatMap(([name, { properties = {} }]) => [
      ...new Set([name, ...Object.keys(properties)].flatMap(nounsIn)),
    ]),
  );

  function pointsOf(operation: ApiOperation): number {
    const { verb } = wordingOf(operation);
    const route = routeToThing(operation);
    const thing = route.at(-1);
    const nouns = thing?.key.split("_") ?? [];
    const owner = route.slice(0, -1).findLast(({ picked }) => picked);
    // The `users` of /boards/{id}/users are only listed there; they are made and kept elsewhere.
    const isKept = writable.has(thing?.prefix);
    // Authors give many inputs and much prose to what people use. A plain get needs neither.
    const inputs =
      verb === "get" && thing?.picked
        ? 3
        : operation.parameters.filter((parameter) => parameter.in === "query").length +
          propertiesOf(operation.body?.schema ?? {}, lookup).size;
    const prose = `${operation.summary ?? ""}${operation.description ?? ""}`.length;
    const isUpkeep =
      operation.security.flat().some((scheme) => /admin/i.test(scheme)) ||
      route.some(({ key }) => key.split("_").some((word) => UPKEEP.has(word)));
    return (
      1 +
      (VERB_POINTS.get(verb) ?? 1) +
      steps(sizes.get(thing?.key ?? "") ?? 0, [4, 12, 36]) * 0.4 +
      (owner ? steps(sizes.get(owner.key) ?? 0, [12, 36]) : 2) * 0.4 +
      steps(mentions.get(nouns.slice(-2).join("")) ?? 0, [3, 12, 48]) * 0.6 +
      steps(inputs, [1, 3, 6, 12]) * 0.5 +
      steps(prose, [100, 400]) * 0.2 +
      (isKept ? 0.5 : 0) +
      (CONTENT.has(nouns.at(-1) ?? "") ? 1.3 : 0) -
      Math.max(0, route.length - (owner ? 2 : 1)) * 0.7 -
      Math.max(0, nouns.length - 1) * 0.8 -
      (isUpkeep ? 2 : 0) -
      (UNSTABLE.test(operation.path) ? 2 : 0)
    );
  }

  const points = new Map(api.operations.map((operation) => [operation, pointsOf(operation)]));
  const best = new Map<string, number>();
  for (const [operation, own] of points) best.set(jobOf(operation), Math.max(own, best.get(jobOf(operation)) ?? 0));
  return (operation) => {
    if (operation.deprecated) return 0;
    const own = points.get(operation) ?? pointsOf(operation);
    // Of several ways to do one job, people mostly take the best.
    const total = own < (best.get(jobOf(operation)) ?? 0) - 0.3 ? own - 1 : own;
    return Math.min(100, Math.max(1, Math.round((total / MOST_POINTS) * 100))) / 100;
  };
}

const jobOf = (operation: ApiOperation): string =>
  [operation.tags[0], wordingOf(operation).verb, routeOf(operation).at(-1)?.key].join();

/** In /orders/search and /orders/mine, the thing is the order. */
function routeToThing(operation: ApiOperation): Segment[] {
  const route = routeOf(operation);
  const last = route.at(-1)?.words.join() ?? "";
  return route.length > 1 && (last === wordingOf(operation).verb || /^(?:me|my|mine)$/.test(last))
    ? route.slice(0, -1)
    : route;
}

const steps = (count: number, thresholds: number[]): number => thresholds.filter((least) => count >= least).length;
