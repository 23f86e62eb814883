import { byText } from "../../../templates/model/words.ts";
import { countOf } from "../../base/tally.ts";
import { nounKey } from "../naming/nouns.ts";
import { findHome, type Host, type Part, STRAIN } from "./home.ts";
import { absorb, profilesOf } from "./kinship.ts";
import { rootKey, type Topic, topicKey } from "./topics.ts";
import { worthOf } from "./trails.ts";

/** The topics that will share a tool. */
export interface Group {
  /** The first one is the founder. */
  topics: Topic[];
  /** The name of a given domain, which never merges into another. */
  given?: string;
  /** Set for the group of topics that have no relative. */
  isMisc?: boolean;
}

interface Growing extends Host, Omit<Group, "topics"> {
  parts: Part[];
  /** The least valuable group is the next to be dissolved. */
  value: number;
}

const MISC = /^(?:misc|miscellaneous|other|general)?$/;
const SMALLEST = 3;
// Only so many of the leading groups can take others in, which keeps the time linear.
const HOSTS = 64;
/** How many of the least groups are weighed against each other for the next merge. */
const SHORTLIST = 8;

/**
 * Moves the least of the topics to their nearest relatives until `tools` groups are left. Rather than join strangers,
 * it stops at up to `most`.
 */
export function mergeTopics(
  given: Map<string, Topic>,
  free: Topic[],
  { tools, most }: { tools: number; most: number },
): Group[] {
  const topics = [...given.values(), ...free];
  const names = [...given.keys()];
  const groups = profilesOf(topics).map((profile, at) => {
    const topic = topics[at] as Topic;
    const value = worthOf(topic.members);
    const part = { topic, profile, value, roots: countOf(topic.members.map(rootKey)) };
    return { ...found(part, MISC.test(topicKey(topic.words))), given: names[at] } as Growing;
  });
  const share = groups.reduce((sum, { size }) => sum + size, 0) / tools;
  // A group worth less than this is not worth a tool, even where there is room for one.
  const slight = groups.reduce((sum, { value }) => sum + value, 0) / tools / 4;
  const hosts = Math.max(HOSTS, most + 1);
  const rank = (group: Growing): number => (group.given !== undefined ? 2 : group.isMisc ? 1 : 0);
  const order = (a: Growing, b: Growing): number => rank(b) - rank(a) || b.value - a.value || byText(a.key, b.key);

  const homeOf = (part: Part, from: Growing) => {
    const others = groups.slice(0, hosts).filter((group) => group !== from);
    return findHome(part, others, share, tools > given.size + 2 && !from.isMisc);
  };

  groups.sort(order);
  while (groups.length > 1) {
    const shortlist = groups.slice(groups.length > hosts ? -1 : -SHORTLIST).filter((group) => rank(group) === 0);
    const choices = shortlist.toReversed().flatMap((group) => {
      const founder = group.parts[0] as Part;
      const { host, strain } = homeOf(founder, group);
      const isMinor = strain < STRAIN.heaped && (group.size <= share * 0.55 || given.size >= tools);
      const isDue =
        groups.length > (isMinor ? tools : most) || group.size < SMALLEST || (isMinor && group.value < slight);
      // A large topic that is no branch of a larger one goes last, however little its operations are wanted.
      const size = founder.topic.members.length;
      const isBranch = strain < STRAIN.heaped && 2 * size < (host?.size ?? 0);
      const bulk = isBranch ? 1 : Math.max(1, (2 * size) / share) ** 2;
      return isDue ? [{ group, cost: group.value * strain * bulk }] : [];
    });
    const last = groups.at(-1) as Growing;
    const isOver = groups.length > most && last.given === undefined;
    const least = choices.sort((a, b) => a.cost - b.cost)[0]?.group ?? (isOver ? last : groups.find(isLoneStray));
    if (!least) break;
    groups.splice(groups.lastIndexOf(least), 1);
    // Each topic finds a host of its own, so that none is dragged along by a chance acquaintance.
    for (const part of least.parts) {
      const { host } = homeOf(part, least);
      if (host) join(host, part);
      else groups.unshift(found(part, true));
    }
    if (groups.length <= hosts) groups.sort(order);
  }
  return groups.map(({ parts, given, isMisc }) => ({ topics: parts.map(({ topic }) => topic), given, isMisc }));
}

const isLoneStray = ({ isMisc, given, size }: Growing): boolean => isMisc === true && given === undefined && size < 2;

function found(part: Part, isMisc: boolean): Growing {
  const { topic, value } = part;
  const profile = { ...part.profile, weights: new Map(part.profile.weights) };
  const roots = new Set(part.roots.keys());
  return {
    parts: [part],
    isMisc,
    key: topicKey(topic.words),
    nouns: topic.words.map(nounKey),
    profile,
    roots,
    root: [...part.roots].find(([, count]) => count >= topic.members.length * 0.75)?.[0],
    size: topic.members.length,
    value,
  };
}

function join(host: Growing, part: Part): void {
  host.parts.push(part);
  host.size += part.topic.members.length;
  // What a group took in counts for less than its own, so that a heap of scraps does not outlast a real topic.
  host.value += part.value / 2;
  absorb(host.profile, part.profile);
}
