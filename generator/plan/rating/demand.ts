import { own } from "../../../templates/model/json.ts";
import { type Operation, operationKey } from "../../../templates/model/plan/operation.ts";
import { propertiesOf } from "../../../templates/model/plan/schema.ts";
import { countOf, partition } from "../../base/tally.ts";
import type { Api, ApiOperation } from "../../openapi/api.ts";
import { nameWords, nounKey } from "../naming/nouns.ts";
import { prefixesOf, routeOf } from "../naming/route.ts";
import { wordingOf } from "../naming/wording.ts";
import { isBackstage } from "./popularity.ts";

export type Demand = (operation: Operation) => number;

const keysOf = (text: string): string[] => nameWords(text).map(nounKey);

const VERBS = new Map(Object.entries({ search: 3.5, list: 3, get: 3, create: 3, send: 3, update: 2.3, add: 1.5 }));
/** What any service has in order to be set up and guarded, and few people come for. */
const UPKEEP = new Set(
  keysOf(`
  admin alpha audit billing block certificate config credential hook installation invitation invite
  key migration oauth permission policy protection role secret session setting token usage webhook`),
);
/** What people write and read, in any service that has it. */
const CONTENT = new Set(keysOf("chat comment content document image message note order post ticket"));
const OWNERS = new Set(keysOf("me my mine self user org account team"));

/**
 * How much an operation is wanted beside the others, in points of about 0 to 12. Unlike popularity, it draws on the
 * whole document and moves with every change to it, so it only decides and is never stored.
 */
export function rateDemand(api: Api): Demand {
  const sizes = countOf(api.operations.flatMap((operation) => prefixesOf(routeOf(operation))));
  // A thing that matters turns up in the names and members of many schemas.
  const fame = countOf(
    Object.entries(api.schemas).flatMap(([name, { properties = {} }]) => [
      ...new Set([name, ...Object.keys(properties)].flatMap(keysOf)),
    ]),
  );
  const demands = new Map<string, number>();
  for (const twins of partition(api.operations, deedOf).values()) {
    // Of several ways to do one thing, people mostly take the one that is clearly best.
    const rates = twins.map(rate);
    const best = rates.reduce((a, b) => Math.max(a, b));
    for (const [at, points] of rates.entries())
      demands.set(operationKey(twins[at] as ApiOperation), points < best - 0.2 ? points - 1 : points);
  }
  return (operation) => demands.get(operationKey(operation)) ?? 0;

  function rate(operation: ApiOperation): number {
    if (operation.deprecated) return 0;
    const { verb } = wordingOf(operation);
    const route = routeOf(operation);
    // In /orders/search and /orders/mine, the thing is the order.
    const isSuffix = route.length > 1 && [verb, "me", "my", "mine"].includes(route.at(-1)?.words.join() ?? "");
    const steps = isSuffix ? route.slice(0, -1) : route;
    const nouns = route.flatMap(({ key }) => key.split("_"));
    const thing = steps.at(-1)?.key.split("_") ?? [];
    const tags = operation.tags.flatMap(keysOf);
    const [parent = 0, below = 0] = ["", "", ...prefixesOf(steps)].slice(-2).map((prefix) => sizes.get(prefix) ?? 0);
    const isNested = steps.slice(0, -1).some(({ picked }) => picked);
    // What stands at /me/orders is as large as /orders.
    const size = isNested ? below : Math.max(below, sizes.get(`/${steps.at(-1)?.key}`) ?? 0);
    const isMain = steps.length < 3 && (!isNested || size >= 20 || thing.every((noun) => tags.includes(noun)));
    const isFetch = operation.method === "GET" && route.at(-1)?.picked;
    const isContent = CONTENT.has(thing.at(-1) ?? "") || (isMain && CONTENT.has(steps.at(-2)?.key ?? ""));
    const inputs = [
      ...operation.parameters.filter((parameter) => parameter.in === "query"),
      ...propertiesOf(operation.body?.schema ?? {}, (name) => own(api.schemas, name)),
    ];
    const needsAdmin = operation.security.flat().some((scheme) => /admin/i.test(scheme));
    return (
      (VERBS.get(verb) ?? 0) +
      scale(size, 30) * 0.4 +
      scale(Math.min(...thing.map((noun) => fame.get(noun) ?? 0)), 200) * 0.4 +
      scale(Math.max(inputs.length, isFetch && isMain ? 6 : 0), 14) * 0.5 +
      scale(`${operation.summary ?? ""}${operation.description ?? ""}`.length / 100, 8) * 0.3 +
      (isMain ? 1 : scale(parent, 60) * 0.1) +
      (isContent ? (verb === "create" ? 2.5 : 1.2) : 0) -
      (!isFetch && !isSuffix && OWNERS.has(thing.join()) ? 1.5 : 0) -
      (isFetch && !isMain ? 0.5 : 0) -
      Math.max(0, steps.length - 2) * 0.5 -
      (needsAdmin || nouns.some((noun) => UPKEEP.has(noun)) ? 2.5 : 0) -
      (isBackstage(operation) || /\bbeta\b/.test(operation.path) ? 2 : 0)
    );
  }
}

const deedOf = (operation: ApiOperation): string =>
  [operation.tags[0], wordingOf(operation).verb, routeOf(operation).at(-1)?.key].join();

const scale = (count: number, most: number): number => Math.log2(1 + Math.min(count, most));
