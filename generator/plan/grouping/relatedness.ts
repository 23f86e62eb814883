import { nounOfId } from "../../../templates/model/fields.ts";
import { memoised } from "../../../templates/model/memo.ts";
import { nounKey } from "../../../templates/model/nouns.ts";
import { propertiesOf, resolve, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { countOf } from "../../base/tally.ts";
import { nameWords } from "../naming/nouns.ts";
import { keyAt, keyOf, type Member, type Thing } from "./members.ts";
import type { Topic } from "./topics.ts";

/** Labels, each with a strength from 0 to 1. A label is the key of a noun, or a root, tag or word that topics share. */
export type Labels = Map<string, number>;

/** How strongly each kind of evidence says that one topic belongs with another. */
const STRENGTH = { path: 1, name: 0.9, tag: 0.8, root: 0.7, required: 0.6, word: 0.5, input: 0.4, prose: 0.55 };
/** Below this, nobody who looks for the one would think of the other. */
export const RELATED = 0.45;
/** From here on, the paths, tags or names themselves put two topics together. */
export const CLOSE = 0.65;
const MOST_HOLDERS = 4;

/** How strongly a topic points to what another is known by. */
export function relatedness(pointers: Labels, knownBy: Labels): number {
  let best = 0;
  for (const [label, strength] of knownBy) best = Math.max(best, strength * (pointers.get(label) ?? 0));
  return best;
}

/** What a topic is known by: its name, and what most of its operations have in common. */
export function labelsOf({ words, members }: Topic): Labels {
  const labels = shares(members, (member) => [
    `root ${keyAt(member, 0)}`,
    ...member.tags.map(({ key }) => `tag ${key}`),
  ]);
  // A topic that a tag names "Orders and carts", or "Order basics", is known by the root of its paths too.
  for (const [root, share] of shares(members, (member) => [keyAt(member, 0)]))
    if (words.some((word) => nounKey(word) === root)) labels.set(root, share * 0.8);
  for (const word of [words[0], words.at(-1)]) labels.set(`word ${nounKey(word ?? "")}`, 1);
  labels.set(keyOf(words), 1);
  for (const blank of ["", "root ", "word "]) labels.delete(blank);
  return labels;
}

/** What each topic points to. An input or a word that many topics have, such as `region`, ties none of them. */
export function pointersOf(topics: Topic[], lookup: SchemaLookup): Labels[] {
  const hints = topics.map((topic) => hintsOf(topic, lookup));
  const holders = countOf(hints.flatMap((labels) => [...labels.keys()]));
  return topics.map(({ words, members }, at) => {
    const pointers = new Map([...(hints[at] ?? [])].filter(([label]) => (holders.get(label) ?? 0) <= MOST_HOLDERS));
    // The longest part of a name is the nearest: "order line notes" go with "order lines" before "orders".
    for (const run of runsOf(words)) raise(pointers, keyOf(run), STRENGTH.name + run.length / 10);
    // Names may be run together, as in `orderlines`.
    for (let end = 4; end < keyOf(words).length - 3; end++) raise(pointers, keyOf(words).slice(0, end), STRENGTH.root);
    for (const word of [words[0], words.at(-1)]) raise(pointers, `word ${nounKey(word ?? "")}`, STRENGTH.word);
    const evidence: [number, (member: Member) => string[]][] = [
      [STRENGTH.path, (member) => [keyAt(member, 0)]],
      [STRENGTH.name, ({ things }) => things.slice(0, -1).flatMap(keysIn)],
      [STRENGTH.required, ({ things }) => things.slice(-1).flatMap(keysIn)],
      [STRENGTH.path, ({ tags }) => tags.map(({ key }) => key)],
      [STRENGTH.tag, ({ tags }) => tags.map(({ key }) => `tag ${key}`)],
      [STRENGTH.root, (member) => [`root ${keyAt(member, 0)}`]],
    ];
    for (const [strength, labelsIn] of evidence)
      for (const [label, share] of shares(members, labelsIn)) raise(pointers, label, strength * Math.sqrt(share));
    return pointers;
  });
}

/** The nouns that a topic's inputs and summaries name. */
function hintsOf({ members }: Topic, lookup: SchemaLookup): Labels {
  const hints: Labels = new Map();
  for (const [noun, share] of shares(members, ({ operation }) => nameWords(operation.summary ?? "").map(nounKey)))
    raise(hints, noun, STRENGTH.prose * share);
  for (const { operation } of members) {
    const body = operation.body?.schema ?? {};
    const { required = [] } = resolve(body, lookup);
    const fields = [...propertiesOf(body, lookup).keys()].map((name) => ({ name, required: required.includes(name) }));
    for (const input of [...operation.parameters, ...fields])
      raise(hints, nounIn(input.name), input.required ? STRENGTH.required : STRENGTH.input);
  }
  return hints;
}

const nounIn = memoised((input) => keyOf(nameWords(nounOfId(input) ?? input)));

export function raise(labels: Labels, label: string, strength: number): void {
  labels.set(label, Math.max(labels.get(label) ?? 0, strength));
}

/** For each label, the share of the members that have it. */
function shares(members: Member[], labelsIn: (member: Member) => string[]): Labels {
  const labels: Labels = new Map();
  for (const member of members)
    for (const label of new Set(labelsIn(member))) labels.set(label, (labels.get(label) ?? 0) + 1 / members.length);
  return labels;
}

const keysOfRuns = memoised((text) => runsOf(text.split(" ")).map(keyOf));
const keysIn = ({ words }: Thing): string[] => keysOfRuns(words.join(" "));

/** Every run of up to three neighbouring words. */
const runsOf = (words: string[]): string[][] =>
  words.flatMap((_, from) => [1, 2, 3].map((length) => words.slice(from, from + length)));
