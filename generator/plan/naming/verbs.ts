import { ASKING, CHANGING, DESTROYING } from "../../../templates/model/effects.ts";
import { wordSet } from "../../../templates/model/vocabulary.ts";

const OTHERS = wordSet(`
  adopt analyze archive authenticate authorize block build calculate check clone compare complete convert copy deploy dispatch
  download evaluate export extend generate head import inspect install is load lock login merge migrate patch pin ping poll post preview pull push put
  redeliver refresh render request resolve review run show star sync test transfer translate trigger upload validate
  verify view watch`);

/** Unlike `review` or `request`, a plain verb is seldom a noun. */
export const isPlainVerb = (word: string): boolean => ASKING.has(word) || CHANGING.has(word) || DESTROYING.has(word);

export const isVerb = (word: string): boolean => isPlainVerb(word) || OTHERS.has(word);

export const PREPOSITIONS = wordSet("about as at by for from in into of on to using via with within");

/** The verb that an inflected word stands for: `Creates` and `Modifies` open many a summary. */
export const verbOf = (word: string): string | undefined =>
  [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")].find(isVerb);
