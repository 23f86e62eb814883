import { nounKey } from "../../../templates/model/nouns.ts";
import { isPlainVerb, isVerb } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS, wordSet } from "../../../templates/model/vocabulary.ts";
import { commonest, partition } from "../../base/tally.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isVersion, nameWords } from "../naming/nouns.ts";
import { phraseOf } from "../naming/phrase.ts";
import { routeOf } from "../naming/route.ts";
import { wordingOf } from "../naming/wording.ts";
import type { Popularity } from "../rating/popularity.ts";

/** Something that a path passes through, or that a tag names. */
export interface Thing {
  words: string[];
  key: string;
  /** Whether the path goes on to one item of it. */
  picked: boolean;
}

/** An operation as grouping sees it. */
export interface Member {
  operation: ApiOperation;
  /** The most general first. */
  things: Thing[];
  /** Those that tell it apart from other operations. */
  tags: Thing[];
  /** Its popularity as an amount that can be added up. */
  weight: number;
}

const NOISE = wordSet("api apis controller endpoint endpoints operations resource service methods the");
const SAYS_NOTHING = /^(?:default|deprecated|beta|preview|public|misc|miscellaneous|other|general|)$/;

/** The same for every spelling of a name, also one that is run together. */
export const keyOf = (words: string[]): string => words.map(nounKey).join("");

export const keyAt = ({ things }: Member, depth: number): string => things[depth]?.key ?? "";

/** The most frequent spelling of the members' thing at `depth`. */
export const wordsAt = (members: Member[], depth: number): string[] =>
  commonest(members.map(({ things }) => things[depth]?.words.join(" ") ?? ""))[0].match(/\S+/g) ?? [];

/** What some operations are worth together. The most wanted one counts many times, so that a small topic can matter. */
export const worthOf = (members: Member[]): number =>
  members.reduce((sum, { weight }) => sum + weight, 0) +
  5 * members.reduce((most, { weight }) => Math.max(most, weight), 0);

export function membersOf(operations: ApiOperation[], popularityOf: Popularity): Member[] {
  const tags = tellingTags(operations);
  const members = operations.map((operation) => ({
    operation,
    things: thingsOf(operation),
    tags: operation.tags.flatMap((tag) => tags.get(tag) ?? []),
    weight: 50 ** popularityOf(operation),
  }));
  dropSharedBeginning(members);
  dropScopes(members);
  // A tag that every operation has is worth keeping only if the paths call something by it.
  const [blanket, count] = commonest(members.map(({ tags }) => tags[0]?.key ?? ""));
  if (count === members.length && !members.some((member) => keyAt(member, 0) === blanket))
    for (const member of members) member.tags = [];
  return members;
}

function tellingTags(operations: ApiOperation[]): Map<string, Thing> {
  const tags = [...new Set(operations.flatMap(({ tags }) => tags))].map((tag) => ({ tag, words: tagWords(tag) }));
  // A word that opens every tag is the product's name.
  while (tags.length > 2 && tags.every(({ words }) => words.length > 1 && words[0] === tags[0]?.words[0]))
    for (const { words } of tags) words.shift();
  return new Map(
    tags
      .filter(({ tag, words }) => /[^ -~]/.test(tag) || !SAYS_NOTHING.test(words.join("")))
      .map(({ tag, words }) => [tag, { words, key: keyOf(words) || tag, picked: false }]),
  );
}

function tagWords(tag: string): string[] {
  // In `users.calendar`, `Users\Calendar` and `Users > Calendar`, the first part is the family. Brackets hold an aside.
  const family = /^[\w ]{2,}?(?=[.\\][a-zA-Z]| > | \()/.exec(tag.slice(0, 100))?.[0] ?? tag;
  const words = nameWords(family).filter((word) => !isVersion(word) && !/\d{4}/.test(word));
  while (NOISE.has(words.at(-1) ?? "")) words.pop();
  return words;
}

/** A beginning that nearly all paths share, such as `/accounts/{id}`, tells nothing apart. */
function dropSharedBeginning(members: Member[]): void {
  for (;;) {
    const deep = members.filter(({ things }) => things.length > 1);
    const [key, count] = commonest(deep.map((member) => keyAt(member, 0)));
    if (count === 0 || count < members.length * 0.7) return;
    for (const member of deep) if (keyAt(member, 0) === key) member.things.shift();
  }
}

/** Where most of what lies under a thing can also be reached without it, it only narrows: `/regions/{id}/disks`. */
function dropScopes(members: Member[]): void {
  const steps = members.flatMap(({ things }) =>
    things.map(({ key }, at) => ({
      key,
      before: things.slice(0, at).reduce((path, owner) => `${path}${owner.key}/`, ""),
      next: things[at + 1]?.key,
    })),
  );
  const paths = new Set(steps.map(({ before, key }) => before + key));
  const scopes = new Set<string>();
  for (const [key, uses] of partition(steps, (step) => step.key)) {
    const onward = uses.filter(({ next }) => next !== undefined);
    const skippable = onward.filter(({ before, next }) => paths.has(before + next));
    if (skippable.length >= onward.length * 0.7 && new Set(skippable.map(({ next }) => next)).size >= 3)
      scopes.add(key);
  }
  for (const member of members)
    member.things = member.things.filter(({ key }, at, all) => !scopes.has(key) || at === all.length - 1);
}

const thing = (words: string[], picked = false): Thing => ({ words, key: keyOf(words), picked });

function thingsOf(operation: ApiOperation): Thing[] {
  // In `/v1/{name}:pause`, only the operationId tells what is paused.
  const { scope } = phraseOf(operation);
  if (routeOf(operation).length === 1 && operation.path.includes("}:") && scope.length > 0) return [thing(scope)];
  const things = routeOf(operation)
    .map(({ words, picked, isProcedure }) =>
      thing(picked ? words : isProcedure ? nounsIn(words.slice(1), isPlainVerb) : nounsIn(words), picked),
    )
    .filter(({ key }) => key !== "");
  // A procedure that is only a verb, such as `Encrypt`, is looked for under that.
  const { verb, words } = wordingOf(operation);
  const said = words.length === 0 && routeOf(operation).at(-1)?.isProcedure ? [verb] : nounsIn(words);
  return things.length > 0 || said.length === 0 ? things : [thing(said)];
}

/** `DescribeVolumesByOwner` is about volumes. */
function nounsIn(words: string[], isSkipped = isVerb): string[] {
  const start = words.findIndex((word) => !isSkipped(word) && !/^(?:all|batch|bulk)$/.test(word));
  if (start < 0) return words[0] === "search" ? ["search"] : [];
  const end = words.findIndex((word, at) => at >= start && PREPOSITIONS.has(word));
  return words.slice(start, end < 0 ? undefined : end);
}
