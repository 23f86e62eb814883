import { wordSet } from "../../../templates/model/vocabulary.ts";
import { commonest, countOf, partition } from "../../base/tally.ts";
import { isPlural, isVersion, nameWords, nounKey } from "../naming/nouns.ts";
import { type Member, stepKey, stepName } from "./trails.ts";

/** Operations that belong together by their tag or their path. */
export interface Topic {
  words: string[];
  members: Member[];
}

const NOISE = wordSet("api apis controller endpoint endpoints operations resource service methods the");
const SAYS_NOTHING = /^(?:default|deprecated|beta|preview|public|)$/;

const MODEST = 64;

export const topicKey = (words: string[]): string => words.map(nounKey).join("");

/** Sorts operations into topics of a size that suits `tools` tools. There may be many more topics than that. */
export function findTopics(members: Member[], tools: number): Topic[] {
  const share = members.length / tools;
  const giant = Math.max(Math.min(share * 3, members.length * 0.6), 15);
  const tags = tagTopics(members);
  const untagged = tags.filter(({ words }) => words.length === 0).flatMap((topic) => topic.members);
  const tagged = tags.filter(({ words }) => words.length > 0);
  const topics = (tagged.length > tools ? underRoots(tagged, members, Math.min(giant, MODEST)) : tagged).concat(
    [...partition(untagged, (member) => stepKey(member, 0)).values()].map((part) => ({
      words: stepName(part, 0),
      members: part,
    })),
  );
  const least = Math.max(3, Math.min(share / 4, 12));
  return unite(unite(topics).flatMap((topic) => split(topic, 0, giant, least)));
}

function tagTopics(members: Member[]): Topic[] {
  const tags = [...new Set(members.flatMap(({ operation }) => operation.tags))];
  const words = new Map(tags.map((tag) => [tag, tagWords(tag)]));
  // A word that opens every tag is the product's name.
  for (const all = [...words.values()]; all.length > 2; ) {
    if (!all.every((one) => one.length > 1 && one[0] === all[0]?.[0])) break;
    for (const one of all) one.shift();
  }
  const isUseful = (tag: string): boolean => /[^ -~]/.test(tag) || !SAYS_NOTHING.test(words.get(tag)?.join("") ?? "");
  const parts = partition(members, ({ operation }) => operation.tags.find(isUseful) ?? "");
  return [...parts].map(([tag, part]) => {
    const own = words.get(tag) ?? [];
    // A tag that every operation has is worth keeping only if the paths call something by it.
    const isBlanket = parts.size === 1 && !part.some((member) => rootKey(member) === topicKey(own));
    if (tag === "" || isBlanket) return { words: [], members: part };
    // A tag in another script still groups; its paths supply the name.
    return { words: own.length > 0 ? own : stepName(mainRoot(part), 0), members: part };
  });
}

function tagWords(tag: string): string[] {
  // In `users.calendar` and `Users > Calendar`, the first part is the family.
  const family = /^[\w ]{2,}?(?=\.[a-zA-Z]| > )/.exec(tag.slice(0, 100))?.[0] ?? tag;
  const words = nameWords(family).filter((word) => !isVersion(word) && !/\d{4}/.test(word));
  while (NOISE.has(words.at(-1) ?? "")) words.pop();
  return words;
}

export const rootKey = ({ trail }: Member): string => topicKey(trail[0] ?? []);

/** The members under the most frequent first step. */
export function mainRoot(members: Member[]): Member[] {
  const [root] = commonest(members.map(rootKey));
  return members.filter((member) => rootKey(member) === root);
}

/** Where tags are too fine, those that lie under one modest path root become one topic. */
function underRoots(topics: Topic[], all: Member[], modest: number): Topic[] {
  const sizes = countOf(all.map(rootKey));
  const families = partition(topics.entries(), ([at, { members }]) => {
    const main = mainRoot(members);
    const root = rootKey(main[0] as Member);
    return root && main.length >= members.length * 0.75 && (sizes.get(root) ?? 0) <= modest ? root : `#${at}`;
  });
  return [...families].map(([root, entries]) => {
    const family = entries.map(([, topic]) => topic);
    const members = family.flatMap((topic) => topic.members);
    const only = family.length === 1 ? family[0] : undefined;
    const fits =
      only &&
      (root.startsWith("#") || (members.length > 2 && (topicKey(only.words) !== root || only.words.some(isPlural))));
    return fits ? only : { words: stepName(mainRoot(members), 0), members };
  });
}

/** Takes the large branches out of a giant topic. The rest keeps its name. */
function split(topic: Topic, depth: number, giant: number, least: number): Topic[] {
  if (topic.members.length <= giant || topic.members.every(({ trail }) => trail.length <= depth)) return [topic];
  const rest: Member[][] = [];
  const branches: Topic[] = [];
  for (const [key, members] of partition(topic.members, (member) => stepKey(member, depth))) {
    const isTrunk = members.length > topic.members.length * 0.7 || key === topicKey(topic.words);
    if (key === "" || members.length < least) rest.push(members);
    else branches.push({ words: isTrunk ? topic.words : stepName(members, depth), members });
  }
  const parts = branches.flatMap((branch) => split(branch, depth + 1, giant, least));
  return rest.length > 0 ? [{ words: topic.words, members: rest.flat() }, ...parts] : parts;
}

/** Topics of the same name are one. */
function unite(topics: Topic[]): Topic[] {
  return [...partition(topics, ({ words }) => topicKey(words)).values()].map((same) => ({
    words: same.reduce((a, b) => (b.members.length > a.members.length ? b : a)).words,
    members: same.flatMap(({ members }) => members),
  }));
}
