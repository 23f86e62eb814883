import { countOf, partition } from "../../base/tally.ts";
import { abbreviate, fitWords, nameWords, nounKey } from "../naming/nouns.ts";
import { PREPOSITIONS } from "../naming/verbs.ts";
import type { Group } from "./merge.ts";
import { mainRoot, rootKey, type Topic, topicKey } from "./topics.ts";
import { type Member, stepKey, stepName, weightOf, worthOf } from "./trails.ts";

// Windows refuses these as file names.
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;
/** Words of paths that name nothing to look for. */
const FILLER = "all alpha api beta by current id info latest me miscellaneous name new root slug".split(" ");
const DESCRIPTION_LENGTH = 64;

const membersOf = ({ topics }: Group): Member[] => topics.flatMap(({ members }) => members);

/** A distinct name of at most `length` characters for each group. */
export function nameDomains(groups: Group[], length: number): Map<string, Group> {
  const named = new Map(groups.flatMap((group) => (group.given === undefined ? [] : [[group.given, group] as const])));
  const roots = countOf(groups.flatMap(membersOf).map(rootKey));
  for (const group of groups.filter(({ given }) => given === undefined)) {
    const words = headline(group, roots, groups.length === 1, length).filter(
      (word, at) => at > 0 || /^[a-z]/.test(word),
    );
    const isFree = (name: string): boolean => /^[a-z]/.test(name) && !RESERVED.test(name) && !named.has(name);
    let name = spellings(words.length > 0 ? words : ["misc"], length).find(isFree);
    for (let number = 2; name === undefined; number++)
      name = [`${fitWords(["group"], Math.max(1, length - `${number}`.length))}${number}`].find(isFree);
    named.set(name, group);
  }
  return named;
}

function headline(group: Group, roots: Map<string, number>, isAlone: boolean, length: number): string[] {
  const members = membersOf(group);
  const [chief, second] = group.topics.toSorted((a, b) => weightOf(b.members) - weightOf(a.members)) as [Topic, Topic?];
  const { words } = chief;
  if (second && !group.isMisc && isPair(chief, second, members.length)) {
    const both = [...words, "and", ...second.words];
    if (both.join("_").length <= length) return both;
  }
  if (words.length > 0 && chief.members.length >= members.length * (group.isMisc ? 0.75 : 0.5)) return words;
  if (group.isMisc && !isAlone) return ["misc"];
  // A path root that this group nearly owns says more than any one of its topics.
  const main = mainRoot(members);
  const root = rootKey(main[0] as Member);
  if (root && root !== topicKey(words) && main.length >= Math.max(members.length, roots.get(root) ?? 0) * 0.7)
    return stepName(main, 0);
  return isAlone ? ["api"] : (words.length > 0 ? chief : (group.topics[0] as Topic)).words;
}

/** Two strangers of like size that make up their group: either's name alone would hide the other. */
function isPair(first: Topic, second: Topic, size: number): boolean {
  const [a, b] = [first.members.length, second.members.length];
  const [one, other] = [first, second].map(({ words, members }) => [...words.map(nounKey), ...members.map(rootKey)]);
  const taken = new Set(one);
  const areNamed = first.words.length > 0 && second.words.length > 0;
  return (
    areNamed && Math.min(a, b) >= Math.max(a, b) * 0.6 && a + b >= size * 0.75 && !other?.some((key) => taken.has(key))
  );
}

function spellings(words: string[], length: number): string[] {
  const short = words.filter((word) => word !== "and" && !PREPOSITIONS.has(word)).map(abbreviate);
  const [first = "", last = ""] = [short[0], short.at(-1)];
  const whole = [
    words,
    short,
    short.slice(-2),
    short.length > 2 ? [first, last] : short,
    [last],
    [...short, "api"],
  ].map((form) => form.join("_"));
  const initials = short.map((word) => word[0]).join("");
  return [...whole.filter((name) => name.length <= length), fitWords(short, length), initials.slice(0, length)];
}

/** The things in a domain that its name does not tell, the most wanted first. */
export function describeDomain(name: string, members: Member[], topics: Topic[]): string {
  const own = new Set(members);
  const present = topics
    .map(({ words, members }) => ({ words, members: members.filter((member) => own.has(member)) }))
    .filter((topic) => topic.members.length > 0);
  // Topics that were merged in come before the parts of the domain's own.
  const things = [
    ...present.map(({ words, members }) => ({ words, weight: worthOf(members) * 1.3 })),
    ...present.flatMap(partsOf),
  ].sort((a, b) => b.weight - a.weight);
  const said = new Set([...nameWords(name).map(nounKey), topicKey(nameWords(name))]);
  let text = "";
  for (const thing of things) {
    const words = thing.words.filter((word) => !FILLER.includes(word));
    if (said.has(topicKey(words)) || words.every((word) => said.has(nounKey(word)))) continue;
    const longer = `${text}${text && ", "}${words.join(" ")}`;
    if (longer.length > DESCRIPTION_LENGTH) continue;
    text = longer;
    for (const word of words) said.add(nounKey(word));
    if (text.split(/,? /).length + text.split(",").length > 12) break;
  }
  return text;
}

/** What a topic's paths reach below the topic itself. */
function partsOf({ words, members }: Topic): { words: string[]; weight: number }[] {
  const keys = new Set([...words.map(nounKey), topicKey(words)]);
  const below = members.map((member) => {
    const { trail } = member;
    const at = trail.findIndex((step) => keys.has(topicKey(step)) || keys.has(nounKey(step[0] ?? "")));
    return { ...member, trail: at < 0 ? trail.slice(-1) : trail.slice(at + 1) };
  });
  return [...partition(below, (member) => stepKey(member, 0)).values()]
    .filter((part) => part.length > 1 || (members.length < 10 && part[0]?.operation.method === "GET"))
    .map((part) => ({ words: stepName(part, 0), weight: worthOf(part) }))
    .filter((part) => part.words.join("").length > 2);
}
