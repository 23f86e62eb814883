// Which words are verbs, and which of them mean the same. Those that bear on risk stand in effects.ts.
import { ASKING, CHANGING, DESTROYING } from "./effects.ts";
import { wordSet } from "./vocabulary.ts";

/** What can be done to any record. */
export type Deed = "get" | "create" | "update" | "delete";

/** For each deed, the verbs that say no more than it does, and those that say a special way to do it. */
const DEEDS: Record<Deed, [same: Set<string>, special: Set<string>]> = {
  get: [
    wordSet("get fetch retrieve read show view"),
    wordSet("analyze browse calculate check compare display download export inspect is look ping poll preview see"),
  ],
  create: [
    wordSet("create insert"),
    wordSet(`
      add attach build clone copy deploy dispatch generate give grant import install invite make open post publish push put register
      request run save schedule send start submit take trigger upload write`),
  ],
  update: [
    wordSet("update edit modify"),
    wordSet("adjust change close complete configure extend mark move patch rename reopen replace resolve set"),
  ],
  delete: [wordSet("delete del destroy"), wordSet("detach disable dismiss stop unassign")],
};

const OTHERS = wordSet(`
  adopt archive authenticate authorize block convert evaluate head load lock login merge migrate pin pull redeliver refresh
  render review star sync test transfer translate validate verify watch`);

const deeds = (which: 0 | 1): [string, Deed][] =>
  Object.entries(DEEDS).flatMap(([deed, verbs]) =>
    [...verbs[which]].map((verb): [string, Deed] => [verb, deed as Deed]),
  );
const [SAME, SPECIAL] = [new Map(deeds(0)), new Map(deeds(1))];

/** The deed that a verb is another word for, or else the verb. */
export const usualVerb = (verb: string): string => SAME.get(verb) ?? verb;

/** The deed that a verb does, in a plain or a special way. */
export const deedOf = (verb: string): Deed | undefined =>
  SAME.get(verb) ?? SPECIAL.get(verb) ?? (ASKING.has(verb) ? "get" : DESTROYING.has(verb) ? "delete" : undefined);

/** Unlike `review` or `request`, a plain verb is seldom a noun. */
export const isPlainVerb = (word: string): boolean => ASKING.has(word) || CHANGING.has(word) || DESTROYING.has(word);

export const isVerb = (word: string): boolean => isPlainVerb(word) || deedOf(word) !== undefined || OTHERS.has(word);

/** The verb that an inflected word stands for: `Creates` and `Modifies` open many a summary. */
export const verbOf = (word: string): string | undefined =>
  [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")].find(isVerb);
