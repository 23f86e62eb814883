import { operationKey } from "../../../templates/model/plan/operation.ts";
import { lookupIn } from "../../../templates/model/plan/schema.ts";
import { byText } from "../../../templates/model/words.ts";
import type { Api, ApiOperation } from "../../openapi/api.ts";
import { nameActions } from "../naming/actions.ts";
import { ratePopularity } from "../rating/popularity.ts";
import { describeDomain, membersIn, nameDomains } from "./domain-names.ts";
import { fillGivenDomains } from "./given-domains.ts";
import { membersOf } from "./members.ts";
import { type Limits, mergeTopics } from "./merge.ts";
import { findTopics } from "./topics.ts";

/** What the annotation file and the lock have settled, and the limits on the rest. */
export interface Given {
  /** By operation key. */
  places: Map<string, { domain: string; action?: string }>;
  /** The action names in use in each domain. */
  domains: Map<string, Set<string>>;
  maxTools: number;
  /** For the `code` layout, where a domain costs a word: one for each main noun, whatever `maxTools` is. */
  byNoun?: boolean;
  /** The longest name that a new domain may have. */
  nameLength: number;
}

export interface Placement {
  /** By operation key. */
  places: Map<string, { domain: string; action: string }>;
  descriptions: Map<string, string>;
}

/** A domain of the `code` layout costs a word on every turn. Only a very large API needs its related nouns apart. */
const nounLimits = (operations: number): Limits => ({ aim: operations > 600 ? 40 : 12, most: 48, mayMix: false });

/** Every tool is paid for on every turn, so their number grows slowly: 2 for 12 operations, 5 for 50, 12 for 225. */
const toolsFor = (operations: number): number => Math.floor(Math.sqrt(operations) * 0.8);

function toolLimits(tools: number, maxTools: number): Limits {
  const aim = Math.max(1, Math.min(maxTools, tools));
  return { aim, most: Math.max(1, Math.min(maxTools, Math.round(aim * 1.5))), mayMix: true };
}

/** Gives each operation a domain and an action name. */
export function placeOperations(api: Api, operations: ApiOperation[], given: Given): Placement {
  const placeOf = (operation: ApiOperation) => given.places.get(operationKey(operation));
  const wanted = new Set(operations.map(operationKey));
  // Operations that are placed but not asked about still draw their relatives to them.
  const known = [...api.operations.filter(placeOf), ...operations].map((one) => [operationKey(one), one] as const);
  const all = [...new Map(known)].sort((a, b) => byText(a[0], b[0])).map(([, operation]) => operation);
  const domains = [...new Set([...given.domains.keys(), ...[...given.places.values()].map(({ domain }) => domain)])];
  const room = domains.length + Math.floor(toolsFor(all.filter((one) => !placeOf(one)).length) / 2);
  const limits = given.byNoun
    ? nounLimits(all.length)
    : toolLimits(Math.max(toolsFor(all.length), room), given.maxTools);

  const topics = findTopics(membersOf(all, ratePopularity(api)), limits.aim);
  const filled = fillGivenDomains(topics, domains.sort(byText), (operation) => placeOf(operation)?.domain);
  const groups = mergeTopics(filled.given, filled.free, limits, lookupIn(api.schemas));

  const placement: Placement = { places: new Map(), descriptions: new Map() };
  for (const [domain, group] of nameDomains(groups, given.nameLength, given.byNoun === true)) {
    const members = membersIn(group);
    placement.descriptions.set(domain, describeDomain(domain, members, topics));
    const own = members.map(({ operation }) => operation);
    const names = nameActions(domain, own, (one) => placeOf(one)?.action, given.domains.get(domain) ?? []);
    for (const [operation, action] of names)
      if (wanted.has(operationKey(operation))) placement.places.set(operationKey(operation), { domain, action });
  }
  return placement;
}
