import type { Schema } from "../../../templates/model/plan/schema.ts";
import { countOf } from "../../base/tally.ts";
import { nameWords, nounKey } from "../naming/nouns.ts";
import { type Topic, topicKey } from "./topics.ts";
import { type Member, weightOf } from "./trails.ts";

/** What a set of operations is about: a weight for each path prefix, noun and schema. */
export interface Profile {
  weights: Map<string, number>;
  /** The sum of the squared weights. */
  square: number;
}

/** The profile of each topic. A trait counts for less the more topics have it. */
export function profilesOf(topics: Topic[]): Profile[] {
  const names = new Set(topics.map(({ words }) => topicKey(words)));
  const counts = topics.map(({ words, members }) => {
    // A topic is about what its most wanted operations are about, and not the upkeep that it shares with strangers.
    const mean = weightOf(members) / members.length;
    const traits = new Map<string, number>();
    for (const member of members)
      for (const trait of traitsOf(member)) traits.set(trait, (traits.get(trait) ?? 0) + member.weight / mean);
    // The paths of a tiny topic say too little, but its prose names the topic that it serves.
    for (const { operation } of members.length < 4 ? members : [])
      for (const key of nameWords(`${operation.summary ?? ""} ${operation.description ?? ""}`).map(nounKey))
        if (names.has(key)) traits.set(key, (traits.get(key) ?? 0) + 1);
    for (const word of words) traits.set(nounKey(word), (traits.get(nounKey(word)) ?? 0) + members.length * 2 + 1);
    return traits;
  });
  const spread = countOf(counts.flatMap((traits) => [...traits.keys()]));
  return counts.map((traits) => {
    const profile: Profile = { weights: new Map(), square: 1 };
    for (const [trait, count] of traits) {
      const holders = spread.get(trait) as number;
      const weight = Math.sqrt(count) * Math.log((topics.length + 1) / holders);
      if (holders > 1) profile.weights.set(trait, weight);
      // Every topic has traits of its own, so those count for little against a relationship.
      profile.square += weight ** 2 * (holders > 1 ? 1 : 0.1);
    }
    return profile;
  });
}

function traitsOf({ operation, trail }: Member): Set<string> {
  const traits = new Set<string>();
  let prefix = "";
  for (const words of trail) {
    prefix += `/${words.map(nounKey).join("_")}`;
    traits.add(prefix);
    for (const word of words) traits.add(nounKey(word));
  }
  for (const tag of operation.tags) traits.add(`tag ${tag}`);
  for (const word of nameWords(operation.tags.slice(1).join(" "))) traits.add(nounKey(word));
  for (const schema of [operation.reply.schema, operation.body?.schema])
    for (const name of namesIn(schema, 2)) traits.add(`schema ${name}`);
  return traits;
}

function namesIn(schema: Schema | undefined, depth: number): string[] {
  if (!schema || depth < 0) return [];
  if (schema.ref) return [schema.ref];
  return [schema.items, ...Object.values(schema.properties ?? {})].flatMap((child) => namesIn(child, depth - 1));
}

export function absorb(into: Profile, other: Profile): void {
  for (const [trait, weight] of other.weights)
    into.weights.set(trait, Math.hypot(into.weights.get(trait) ?? 0, weight));
  into.square += other.square;
}

/** From 0 (nothing in common) to 1. It takes time in proportion to the first profile. */
export function kinship(small: Profile, large: Profile): number {
  let shared = 0;
  for (const [trait, weight] of small.weights) shared += weight * (large.weights.get(trait) ?? 0);
  return shared / Math.sqrt(small.square * large.square);
}
