import { commonest } from "../../base/tally.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nounKey } from "../naming/nouns.ts";
import { phraseOf } from "../naming/phrase.ts";
import { routeOf } from "../naming/route.ts";
import { isVerb, PREPOSITIONS } from "../naming/verbs.ts";
import { wordingOf } from "../naming/wording.ts";
import type { Demand } from "../rating/demand.ts";

/** An operation with the things that its path passes through, each as words, the most general first. */
export interface Member {
  operation: ApiOperation;
  trail: string[][];
  /** Its demand as an amount that can be added up. */
  weight: number;
}

/** What some operations are worth together. The most wanted one counts many times, so that a small topic can matter. */
export const worthOf = (members: Member[]): number =>
  weightOf(members) + 5 * members.reduce((most, { weight }) => Math.max(most, weight), 0);

export const weightOf = (members: Member[]): number => members.reduce((sum, { weight }) => sum + weight, 0);

/** Trails leave out a beginning that nearly all paths share, such as `/accounts/{id}`: it tells nothing apart. */
export function withTrails(operations: ApiOperation[], demand: Demand): Member[] {
  const members = operations.map((operation) => ({
    operation,
    trail: trailOf(operation),
    weight: 1.38 ** demand(operation),
  }));
  for (;;) {
    const deep = members.filter(({ trail }) => trail.length > 1);
    const [scope, count] = commonest(deep.map((member) => stepKey(member, 0)));
    if (count === 0 || count < members.length * 0.7) return members;
    for (const member of deep) if (stepKey(member, 0) === scope) member.trail.shift();
  }
}

function trailOf(operation: ApiOperation): string[][] {
  // In `/v1/{name}:pause`, only the operationId tells what is paused.
  const { scope } = phraseOf(operation);
  if (routeOf(operation).length === 1 && operation.path.includes("}:") && scope.length > 0) return [scope];
  const steps = routeOf(operation).map(({ words, picked, isProcedure }) =>
    picked ? words : thingIn(words.slice(isProcedure ? 1 : 0)),
  );
  const trail = steps.filter((words) => words.length > 0);
  const said = thingIn(wordingOf(operation).words);
  return trail.length > 0 || said.length === 0 ? trail : [said];
}

/** `DescribeVolumesByOwner` is about volumes. */
function thingIn(words: string[]): string[] {
  const start = words.findIndex((word) => !isVerb(word) && !/^(?:all|batch|bulk)$/.test(word));
  if (start < 0) return words[0] === "search" ? ["search"] : [];
  const end = words.findIndex((word, at) => at >= start && PREPOSITIONS.has(word));
  return words.slice(start, end < 0 ? undefined : end);
}

/** Steps that begin with the same noun count as one: `branches` and `branch_protections`. */
export const stepKey = ({ trail }: Member, depth: number): string => nounKey(trail[depth]?.[0] ?? "");

/** The words that the members' steps at `depth` have in common, in their most frequent spelling. */
export function stepName(members: Member[], depth: number): string[] {
  const steps = members.map(({ trail }) => trail[depth] ?? []);
  const usual = commonest(steps.map((words) => words.join(" ")))[0].split(" ");
  const isShared = (word: string, at: number): boolean =>
    steps.filter((words) => nounKey(words[at] ?? "") === nounKey(word)).length >= steps.length * 0.75;
  const end = usual.findIndex((word, at) => at > 0 && !isShared(word, at));
  if (end < 0) return usual.filter(Boolean);
  const whole = steps.filter((words) => words.length === end).map((words) => words.join(" "));
  return whole.length > 0 ? commonest(whole)[0].split(" ") : usual.slice(0, end);
}
