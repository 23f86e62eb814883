import { nounKey } from "../naming/nouns.ts";
import { kinship, type Profile } from "./kinship.ts";
import type { Topic } from "./topics.ts";

/** A topic on its way to a group. */
export interface Part {
  topic: Topic;
  profile: Profile;
  /** How many of its operations lie under each path root. */
  roots: Map<string, number>;
  value: number;
}

/** A group that could take a topic in. */
export interface Host {
  key: string;
  /** The nouns of its name. */
  nouns: string[];
  profile: Profile;
  roots: Set<string>;
  /** The path root that most of its founder lies under. */
  root?: string;
  size: number;
  isMisc?: boolean;
}

const RELATED = 0.22;
/** The least kinship that a small topic has with the group that is named for the root of its paths. */
const PARENT = 0.3;
const SMALL = 15;
/** The least kinship of two whose names of several words share one: "block types" and "block schemas". */
const NAMESAKE = 0.35;
/** How far out of place a topic is without a relative: among other strays, in a heap of them, or among strangers. */
export const STRAIN = { stray: 1.1, heaped: 1.4, forced: 6 };

/**
 * Where a topic would best go, and how much it would be out of place there. No host means that it should found the
 * group for topics without a relative. `share` is the size of an average group.
 */
export function findHome<Group extends Host>(
  part: Part,
  hosts: Group[],
  share: number,
  mayOpenMisc: boolean,
): { host?: Group; strain: number } {
  const { length } = part.topic.members;
  const misc = hosts.find(({ isMisc }) => isMisc);
  const real = hosts.filter(({ isMisc }) => !isMisc);
  const roots = [...part.roots.keys()];
  // A larger topic goes to its parent only for want of another relative.
  const asChild = length < SMALL ? PARENT : RELATED;
  const nouns = part.topic.words.length > 1 ? part.topic.words.map(nounKey) : [];
  const keys = new Set(["", ...real.map(({ key }) => key)]);
  const scored = real.map((host) => {
    // Under different roots, a shared word is often chance.
    const trust = roots.some((root) => host.roots.has(root)) ? 1 : 0.7;
    const crowding = Math.max(1, (host.size + length) / share / 2);
    const parenthood = (part.roots.get(host.key) ?? 0) * 3 > length ? asChild : 0;
    // Where no group is named for a root, those under it stay together.
    const isSibling = (part.roots.get(host.root ?? "") ?? 0) * 2 > length && !keys.has(host.root ?? "");
    const isNamesake = host.nouns.length > 1 && nouns.some((noun) => host.nouns.includes(noun));
    const likeness = Math.max(kinship(part.profile, host.profile), isNamesake ? NAMESAKE : 0);
    return { host, score: Math.max((likeness * trust) / crowding, parenthood, isSibling ? RELATED : 0) };
  });
  const best = scored.sort((a, b) => b.score - a.score || a.host.size - b.host.size)[0];
  if (best && best.score >= RELATED) return { host: best.host, strain: 1 - Math.min(best.score, 0.5) };
  const heap = (misc?.size ?? 0) + length;
  const fits = (misc || mayOpenMisc) && heap <= Math.min(share * 2.5, Math.max(...real.map(({ size }) => size)));
  const isMild = !mayOpenMisc || (fits && heap <= share);
  return {
    host: fits ? misc : (best?.host ?? misc),
    strain: isMild ? STRAIN.stray : fits ? STRAIN.heaped : STRAIN.forced,
  };
}
