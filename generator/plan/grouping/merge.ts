import { byText } from "../../../templates/runtime/words.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { absorb, kinship, type Profile, profilesOf } from "./kinship.ts";
import { type Topic, topicKey } from "./topics.ts";

/** The topics that will share a tool. */
export interface Group {
  /** The first one is the founder. */
  topics: Topic[];
  /** The name of a given domain, which never merges into another. */
  given?: string;
  /** Set for the group of topics that have no relative. */
  isMisc?: boolean;
}

interface Growing extends Group {
  key: string;
  profile: Profile;
  size: number;
  /** The least valuable group is the next to be merged. */
  value: number;
}

const MISC = /^(?:misc|miscellaneous|other|general)?$/;
const RELATED = 0.12;
const SMALLEST = 3;
// Only so many of the leading groups can take others in, which keeps the time linear.
const HOSTS = 64;

/** Merges the least of the topics into their nearest relatives until at most `tools` groups are left. */
export function mergeTopics(
  given: Map<string, Topic>,
  free: Topic[],
  tools: number,
  popularity: (operation: ApiOperation) => number,
): Group[] {
  const topics = [...given.values(), ...free];
  const names = [...given.keys()];
  const profiles = profilesOf(topics);
  const groups: Growing[] = topics.map((topic, at) => ({
    topics: [topic],
    given: names[at],
    isMisc: MISC.test(topicKey(topic.words)),
    key: topicKey(topic.words),
    profile: profiles[at] as Profile,
    size: topic.members.length,
    value: topic.members.reduce((sum, { operation }) => sum + Math.round(popularity(operation) * 10) + 1, 0),
  }));
  const share = groups.reduce((sum, { size }) => sum + size, 0) / tools;
  const hosts = Math.max(HOSTS, tools + 1);
  const rank = (group: Growing): number => (group.given !== undefined ? 2 : group.isMisc ? 1 : 0);
  const order = (a: Growing, b: Growing): number => rank(b) - rank(a) || b.value - a.value || byText(a.key, b.key);

  for (groups.sort(order); groups.length > 1; groups.length <= hosts && groups.sort(order)) {
    const least = groups.at(-1) as Growing;
    const isSurplus = groups.length > tools;
    if (least.given !== undefined || (!isSurplus && least.size >= SMALLEST)) break;
    groups.pop();
    const host = hostFor(least, groups.slice(0, hosts), share, tools > given.size + 2);
    if (host) {
      host.topics.push(...least.topics);
      host.size += least.size;
      // What a group took in counts for less than its own, so that a heap of scraps does not outlast a real topic.
      host.value += least.value / 2;
      absorb(host.profile, least.profile);
    } else groups.unshift({ ...least, isMisc: true });
  }
  return groups;
}

/** Undefined when the group should become the one for topics without a relative. */
function hostFor(group: Growing, hosts: Growing[], share: number, mayOpenMisc: boolean): Growing | undefined {
  const misc = hosts.find(({ isMisc }) => isMisc);
  const real = hosts.filter(({ isMisc }) => !isMisc);
  const scored = real.map((host) => {
    const crowding = Math.max(1, (host.size + group.size) / share / 2);
    return { host, score: kinship(group.profile, host.profile) / crowding };
  });
  const best = scored.sort((a, b) => b.score - a.score || a.host.size - b.host.size)[0];
  if (best && best.score >= RELATED) return best.host;
  const room = Math.min(share * 1.5, Math.max(...real.map(({ size }) => size)));
  if ((misc?.size ?? 0) + group.size <= room && (misc || mayOpenMisc)) return misc;
  return best?.host ?? misc;
}
