import { commonest, partition } from "../../base/tally.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nameWords } from "../naming/nouns.ts";
import { prefixesOf, routeOf } from "../naming/route.ts";
import { keyOf, type Member } from "./members.ts";
import type { Topic } from "./topics.ts";

/**
 * Fills the given domains: with the operations placed in them, and with the unplaced ones of a topic that bears the
 * domain's name or is mostly placed already. What remains of the other topics is `free`.
 */
export function fillGivenDomains(
  topics: Topic[],
  domains: string[],
  domainOf: (operation: ApiOperation) => string | undefined,
): { given: Map<string, Topic>; free: Topic[] } {
  const given = new Map<string, Topic>(domains.map((name) => [name, { words: nameWords(name), members: [] }]));
  const namesakes = new Map([...given].map(([name, { words }]) => [keyOf(words), name]));
  const free: Topic[] = [];
  for (const { words, members } of topics) {
    const placed = members.filter(({ operation }) => domainOf(operation) !== undefined);
    const isSettled = placed.length * 2 >= members.length;
    const nearest = isSettled ? nearestDomain(placed, domainOf) : () => namesakes.get(keyOf(words));
    const rest: Member[] = [];
    for (const member of members) {
      const domain = domainOf(member.operation) ?? nearest(member);
      (domain === undefined ? rest : (given.get(domain) as Topic).members).push(member);
    }
    if (rest.length > 0) free.push({ words, members: rest });
  }
  return { given, free };
}

/** Finds the domain that holds most of the placed operations with the longest path in common. */
function nearestDomain(
  placed: Member[],
  domainOf: (operation: ApiOperation) => string | undefined,
): (member: Member) => string | undefined {
  const prefixes = ({ operation }: Member): string[] => ["", ...prefixesOf(routeOf(operation))];
  const votes = placed.flatMap((member) =>
    prefixes(member).map((prefix) => ({ prefix, domain: domainOf(member.operation) as string })),
  );
  const winners = new Map<string, string>();
  for (const [prefix, cast] of partition(votes, (vote) => vote.prefix))
    winners.set(prefix, commonest(cast.map(({ domain }) => domain))[0]);
  return (member) => winners.get(prefixes(member).findLast((prefix) => winners.has(prefix)) ?? "");
}
