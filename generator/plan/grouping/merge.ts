import type { SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { byText } from "../../../templates/model/words.ts";
import { sum } from "../../base/numbers.ts";
import { partition } from "../../base/tally.ts";
import { keyOf } from "./members.ts";
import { CLOSE, type Labels, labelsOf, pointersOf, RELATED, raise, relatedness } from "./relatedness.ts";
import { importanceOf, type Topic } from "./topics.ts";

/** The topics that will share a domain. */
export interface Group {
  /** Related topics, with the one that names them first. */
  topics: Topic[];
  /** Topics that are related to each other but not to the rest, so that the domain's name must tell both. */
  partner?: Topic[];
  /** Set for the group of small topics that have no relative. */
  isMisc?: boolean;
  /** The name of a given domain, which never merges into another. */
  given?: string;
}

export interface Limits {
  /** Related topics are merged until there are so many groups. */
  aim: number;
  /** Unrelated ones stay apart until there are more than this. */
  most: number;
  /** Whether unrelated topics may share a domain whose name says so: `misc`, or `cats_and_ships`. */
  mayMix: boolean;
}

interface Growing extends Group {
  size: number;
  importance: number;
  labels: Labels;
  pointers: Labels;
}

const SMALLEST = 3;
/** The share of all operations that `misc` takes before unrelated topics are paired. */
const MISC_SHARE = 0.05;
// Only so many of the leading groups can take others in, which keeps the time linear.
const HOSTS = 80;
/** What a group has taken in counts for less than what it is named for. */
const SECOND_HAND = 0.7;

/** Merges the least important topics into others until the limits hold. */
export function mergeTopics(given: Map<string, Topic>, free: Topic[], limits: Limits, lookup: SchemaLookup): Group[] {
  const topics = [...given.values(), ...free];
  const names = [...given.keys()];
  const groups = pointersOf(topics, lookup).map((pointers, at): Growing => {
    const topic = topics[at] as Topic;
    const [size, importance] = [topic.members.length, importanceOf(topic)];
    return { topics: [topic], given: names[at], size, importance, labels: labelsOf(topic), pointers };
  });

  /** Merges the groups that have a relative of at least this `strength`, until `count` are left or only the `spared` leading ones. */
  function mergeRelated(strength: number, count: number, spared: number): void {
    for (const [rank, group] of [...groups.sort(byImportance).entries()].reverse()) {
      const isDue = group.size < SMALLEST || (groups.length > count && rank >= spared);
      const [host, found] = isDue && group.given === undefined ? nearest(group, groups) : [undefined, 0];
      if (!host || found < strength) continue;
      host.topics = group.size > 2 * host.size ? [...group.topics, ...host.topics] : [...host.topics, ...group.topics];
      absorb(host, group, groups);
    }
    groups.sort(byImportance);
  }
  const { aim, most, mayMix } = limits;
  const total = groups.reduce((sum, { size }) => sum + size, 0);
  mergeRelated(CLOSE, aim, aim);
  mergeRelated(CLOSE, mayMix ? aim : most, aim * 0.6);
  // A loose relative can be found only through a description, which only a tool has.
  mergeRelated(RELATED, mayMix ? aim : most, aim * 0.6);
  if (mayMix) mixUnrelated(groups, limits, MISC_SHARE * total);
  else joinScraps(groups, MISC_SHARE * total);
  const misc = groups.find(({ isMisc }) => isMisc);
  // One operation among many is not worth a tool.
  const isSlight = ({ size }: Growing): boolean => mayMix && size === 1 && size <= MISC_SHARE * total;
  for (
    let last = groups.at(-1);
    last && last.given === undefined && (groups.length > most || isSlight(last));
    last = groups.at(-1)
  ) {
    const host = misc && misc !== last ? misc : (nearest(last, groups)[0] as Growing);
    host.topics.push(...last.topics, ...(last.partner ?? []));
    absorb(host, last, groups);
  }
  return groups;
}

const isFixed = ({ given, isMisc }: Growing): number => (given !== undefined ? 2 : isMisc ? 1 : 0);
const nameOf = ({ topics }: Growing): string => keyOf(topics[0]?.words ?? []);
const byImportance = (a: Growing, b: Growing): number =>
  isFixed(b) - isFixed(a) || b.importance - a.importance || byText(nameOf(a), nameOf(b));

/** The most related of the `others`; of equals, the first. */
function nearest(group: Growing, others: Growing[]): [host: Growing | undefined, strength: number] {
  let best: [Growing | undefined, number] = [undefined, -1];
  for (const host of others.slice(0, HOSTS)) {
    // A topic does not belong under one of its own parts.
    const isPart = group.size >= SMALLEST && (host.pointers.get(nameOf(group)) ?? 0) > CLOSE;
    const strength = host === group ? -1 : isPart ? 0 : relatedness(group.pointers, host.labels);
    if (strength > best[1]) best = [host, strength];
  }
  return best;
}

/** Removes a group whose topics the `host` has taken. */
function absorb(host: Growing, group: Growing, groups: Growing[]): void {
  groups.splice(groups.lastIndexOf(group), 1);
  host.size += group.size;
  // Half, so that a heap of scraps does not outlast a real topic.
  host.importance += group.importance / 2;
  raise(host.labels, nameOf(group), SECOND_HAND);
}

/** Tiny topics that the document itself files under one tag are its `misc`, and are not worth a word each. */
function joinScraps(groups: Growing[], room: number): void {
  const tagOf = ({ topics }: Growing): string => topics[0]?.members[0]?.operation.tags[0] ?? "";
  const tiny = groups.filter((group) => !isFixed(group) && group.size <= SMALLEST + 1 && tagOf(group) !== "");
  const [scraps = []] = [...partition(tiny, tagOf).values()].sort((a, b) => b.length - a.length);
  const [misc, ...others] = scraps;
  if (!misc || scraps.length < SMALLEST || sum(scraps.map(({ size }) => size)) > room) return;
  if (groups.some(({ given }) => given === "misc")) return;
  misc.isMisc = true;
  for (const group of others) {
    misc.topics.push(...group.topics);
    absorb(misc, group, groups);
  }
}

/** Puts the smallest unrelated topics in `misc` while it has `room`, and pairs others under both their names. */
function mixUnrelated(groups: Growing[], { aim, most }: Limits, room: number): void {
  const singles = (): Growing[] => groups.filter((group) => !isFixed(group) && !group.partner).sort(byImportance);
  let misc = groups.find(({ given }) => given === "misc");
  const toMisc = (group: Growing): void => {
    misc ??= Object.assign(group, { isMisc: true });
    if (misc === group) return;
    misc.topics.push(...group.topics);
    absorb(misc, group, groups);
  };
  // Beyond twice the limit, not even pairs could name them all.
  const unnamed = singles().slice(Math.max(0, 2 * (most - 1 - groups.length + singles().length)));
  if (groups.length > most && unnamed.length > 2) unnamed.forEach(toMisc);
  const small = singles()
    .reverse()
    .sort((a, b) => a.size - b.size);
  // One topic alone is better called by its own name.
  if (misc || (small[0]?.size ?? room) + (small[1]?.size ?? room) <= room)
    for (const group of small)
      if ((groups.length > aim || group.size < SMALLEST) && (misc?.size ?? 0) + group.size <= room) toMisc(group);
  while (groups.length > most && singles().length > 1) {
    const rest = singles();
    const last = rest.pop() as Growing;
    // Its partner is the most related of those that would have to be paired anyway.
    const host = nearest(last, rest.slice(-(2 * (groups.length - most) - 1)).reverse())[0] as Growing;
    host.partner = last.topics;
    absorb(host, last, groups);
  }
  groups.sort(byImportance);
}
