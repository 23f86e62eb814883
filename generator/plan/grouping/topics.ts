import { commonest, countOf, partition } from "../../base/tally.ts";
import { keyAt, keyOf, type Member, wordsAt, worthOf } from "./members.ts";

/** Operations that belong together by their tag or their path. */
export interface Topic {
  words: string[];
  members: Member[];
}

/** The fewest operations that are worth taking out of their topic. */
const LEAST_PART = 4;

/** A name of several words is that of a more special thing. */
export const importanceOf = ({ words, members }: Topic): number => worthOf(members) / Math.max(1, words.length) ** 0.5;

/** Sorts operations into topics of a size that suits so many `domains`. There may be many more topics than that. */
export function findTopics(members: Member[], domains: number): Topic[] {
  const giant = Math.max(15, Math.min((members.length * 3) / Math.min(domains, 18), members.length * 0.6));
  const uses = countOf(members.flatMap(({ things }) => [...new Set(things.map(({ key }) => key))]));
  let topics = unite(tagTopics(members));
  // A part of a part may be worth a domain too.
  for (let round = 0; round < 2; round++) {
    const large = topics.length < domains ? Math.max(15, Math.min(giant, members.length / domains)) : giant;
    // A part that holds few of the operations on its thing would lead people away from the others.
    const parts = unite(
      topics.flatMap((topic) => (topic.members.length > large ? separable(topic, giant) : [])),
    ).filter((part) => part.members.length * 2 >= (uses.get(keyOf(part.words)) ?? 0));
    const values = [...topics, ...parts].map(importanceOf).sort((a, b) => b - a);
    const least = values[Math.round(domains * 1.2) - 1] ?? 0;
    const taken = parts.filter((part) => importanceOf(part) >= least);
    const moved = new Set(taken.flatMap((part) => part.members));
    const rest = topics.map(({ words, members }) => ({ words, members: members.filter((one) => !moved.has(one)) }));
    topics = unite([...rest.filter((topic) => topic.members.length > 0), ...taken]);
  }
  return topics;
}

/** A topic for each tag, and for each path root of the operations that have no telling tag. */
function tagTopics(members: Member[]): Topic[] {
  const tagged = partition(members, ({ tags }) => tags[0]?.key ?? "");
  return [...tagged].flatMap(([key, part]) => {
    if (key === "") return [...partition(part, (member) => keyAt(member, 0)).values()].map(rootTopic);
    const words = part[0]?.tags[0]?.words ?? [];
    // A tag in another script still groups; its paths supply the name.
    return words.length > 0 ? { words, members: part } : rootTopic(part);
  });
}

const rootTopic = (members: Member[]): Topic => ({ words: wordsAt(members, 0), members });

/** The things that a topic's paths reach next: after the topic's own, or else after what most of them share. */
export function partsOf({ words, members }: Topic): Topic[] {
  const own = keyOf(words);
  const [root, count] = commonest(members.map((member) => keyAt(member, 0)));
  const below = members.map((member) => {
    const at = member.things.findIndex(({ key }) => key === own);
    const isUnderRoot = count > members.length * 0.7 && keyAt(member, 0) === root && member.things.length > 1;
    return { member, thing: member.things[at >= 0 ? at + 1 : Number(isUnderRoot)] };
  });
  return [...partition(below, ({ thing }) => thing?.key ?? "")]
    .filter(([key]) => key !== "")
    .map(([, part]) => ({
      words: commonest(part.map(({ thing }) => thing?.words.join(" ") ?? ""))[0].split(" "),
      members: part.map(({ member }) => member),
    }));
}

/** The parts that could stand alone. What belongs to one item, as an order's notes do, leaves only a giant topic. */
function separable(topic: Topic, giant: number): Topic[] {
  const own = keyOf(topic.words);
  const hasItems = topic.members.some(({ things }) => things.some(({ key, picked }) => picked && key === own));
  const isOwned = ({ things }: Member): boolean => hasItems && things.some(({ key }) => key === own);
  return partsOf(topic).filter(
    ({ members }) =>
      members.length >= LEAST_PART &&
      (topic.members.length > giant ||
        (members.filter(isOwned).length * 2 < members.length && members.length < topic.members.length * 0.7)),
  );
}

/** Topics of the same name are one. */
function unite(topics: Topic[]): Topic[] {
  return [...partition(topics, ({ words }) => keyOf(words)).values()].map((same) => ({
    words: same.reduce((a, b) => (b.members.length > a.members.length ? b : a)).words,
    members: same.flatMap(({ members }) => members),
  }));
}
