import { abbreviate, nounKey } from "../../../templates/model/nouns.ts";
import { PREPOSITIONS, wordSet } from "../../../templates/model/vocabulary.ts";
import { commonest, countOf } from "../../base/tally.ts";
import { fitWords, nameWords } from "../naming/nouns.ts";
import { keyAt, keyOf, type Member, wordsAt, worthOf } from "./members.ts";
import type { Group } from "./merge.ts";
import { partsOf, type Topic } from "./topics.ts";

// Windows refuses these as file names.
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;
/** Words of paths that name nothing to look for. */
const FILLER = wordSet("all alpha api beta by current id info json latest me name new root slug");
/** In characters. A merged topic can be found only by its name here, so those get more room than a topic's parts. */
const ROOM = { topics: 240, parts: 64 };

/** The share of a domain's operations from which a merged topic is worth a place in its name. */
const SECOND_NAME = 0.2;

export const membersIn = ({ topics, partner = [] }: Group): Member[] =>
  [...topics, ...partner].flatMap(({ members }) => members);

/** A distinct name of at most `length` characters for each group; abbreviated where it can be, if `isShort`. */
export function nameDomains(groups: Group[], length: number, isShort: boolean): Map<string, Group> {
  const named = new Map(groups.flatMap((group) => (group.given === undefined ? [] : [[group.given, group] as const])));
  const roots = countOf(groups.flatMap(membersIn).map((member) => keyAt(member, 0)));
  const isFree = (name: string): boolean => /^[a-z]/.test(name) && !RESERVED.test(name) && !named.has(name);
  for (const group of groups.filter(({ given }) => given === undefined)) {
    const [own = [], partner] = (group.isMisc ? [] : [group.topics, group.partner ?? []])
      .map((topics) => nameFor(topics, roots).filter((word, at) => at > 0 || /^[a-z]/.test(word)))
      .filter((words) => words.length > 0);
    const other = partner ?? (isShort ? undefined : secondName(group.topics, own));
    const words = own.length > 0 ? own : [groups.length === 1 || (isShort && !group.isMisc) ? "api" : "misc"];
    // A side is said whole or by its last word, since a phrase that is cut in the middle means something else.
    const forms = (side: string[] = []): string[] => (side.length > 0 ? [side.join("_"), side.at(-1) as string] : []);
    const pairs = forms(own).flatMap((first) => forms(other).map((second) => `${first}_and_${second}`));
    let name = [
      ...pairs.filter((pair) => pair.length <= length),
      ...spellings(
        words.map((word) => (isShort && word.length > 9 ? abbreviate(word) : word)),
        length,
      ),
    ].find(isFree);
    for (let number = 2; name === undefined; number++)
      name = [`${fitWords(["group"], Math.max(1, length - `${number}`.length))}${number}`].find(isFree);
    named.set(name, group);
  }
  return named;
}

/** The name of a large topic that was merged into a domain whose `own` name would not lead to it. */
function secondName(topics: Topic[], own: string[]): string[] | undefined {
  if (own.includes("and")) return undefined;
  const least = Math.max(3, membersIn({ topics }).length * SECOND_NAME);
  const isOwn = ({ words }: { words: string[] }): boolean =>
    words.some((word) => own.map(nounKey).includes(nounKey(word)));
  const isApart = (topic: Topic): boolean =>
    !isOwn(topic) && !topic.members.some(({ things, tags }) => [...things, ...tags].some(isOwn));
  return topics.find((topic) => topic.members.length >= least && !topic.words.includes("and") && isApart(topic))?.words;
}

function nameFor(topics: Topic[], roots: Map<string, number>): string[] {
  const [head] = topics;
  if (!head) return [];
  const members = membersIn({ topics });
  if (head.members.length >= members.length * 0.6) return head.words;
  // A word that all its topics share, or a path root that it nearly owns, says more than a small one of its topics.
  const shared = head.words.filter((word) => topics.every(({ words }) => words.map(nounKey).includes(nounKey(word))));
  if (shared.length === 1) return shared;
  const [root, count] = commonest(members.map((member) => keyAt(member, 0)));
  if (root === "" || root === keyOf(head.words) || count < Math.max(members.length, roots.get(root) ?? 0) * 0.7)
    return head.words;
  return wordsAt(
    members.filter((member) => keyAt(member, 0) === root),
    0,
  );
}

function spellings(words: string[], length: number): string[] {
  const short = words.filter((word) => word !== "and" && !PREPOSITIONS.has(word)).map(abbreviate);
  const [first = "", last = ""] = [short[0], short.at(-1)];
  const forms = [words, short, short.slice(-2), short.length > 2 ? [first, last] : short, [last], [...short, "api"]];
  const whole = forms.map((form) => form.join("_")).filter((name) => name.length <= length);
  const initials = short.map((word) => word[0]).join("");
  return [...whole, fitWords(short, length), initials.slice(0, length)];
}

/** The things in a domain that its name does not tell: the topics that were merged into it, then their parts. */
export function describeDomain(name: string, members: Member[], topics: Topic[]): string {
  const own = new Set(members);
  const present = topics
    .map(({ words, members }) => ({ words, members: members.filter((member) => own.has(member)) }))
    .filter((topic) => topic.members.length > 0);
  const parts = present.flatMap(partsOf).filter((part) => part.members.length > 1 || members.length < 10);
  const said = new Set([...nameWords(name).map(nounKey), keyOf(nameWords(name))]);
  let text = "";
  for (const [things, room] of [
    [present, ROOM.topics],
    [parts, Math.min(ROOM.topics, Math.max(ROOM.parts, members.length * 1.5))],
  ] as const)
    for (const thing of things.toSorted((a, b) => worthOf(b.members) - worthOf(a.members))) {
      // In the domain `orders`, "order notes" are just "notes".
      const start = thing.words.findIndex((word) => !nameWords(name).map(nounKey).includes(nounKey(word)));
      const words = thing.words.slice(Math.max(0, start)).filter((word) => !FILLER.has(word));
      const longer = `${text}${text && ", "}${words.join(" ")}`;
      if (longer.length > room || said.has(keyOf(words)) || words.every((word) => said.has(nounKey(word)))) continue;
      text = longer;
      for (const key of [...words.map(nounKey), keyOf(words)]) said.add(key);
    }
  return text;
}
