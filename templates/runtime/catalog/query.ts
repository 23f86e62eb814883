import { stemmer } from "stemmer";
import {
  ABBREVIATIONS,
  FAINT_WORDS,
  HINTS,
  INTENTS,
  type Intent,
  STOP_WORDS,
  SYNONYMS,
} from "../../model/vocabulary.ts";
import { wordsOf } from "../../model/words.ts";

/** One word of a request. */
export interface Concept {
  term: string;
  weight: number;
  /** The terms that may stand for it, each with how sure that is. */
  terms: Map<string, number>;
}

export interface Query {
  concepts: Concept[];
  intent?: Intent;
  /** A list would answer it sooner than one record. */
  wantsMany: boolean;
}

const MOST_WORDS = 24;
const SYNONYM = 0.75;
const FAINT = 0.5;

const short = new Map([...ABBREVIATIONS].map(([long, abbreviation]) => [long, stemmer(abbreviation)]));
// People write PR where documents write "pull request".
short.set("pr", "pull");

/** The form in which a word is indexed. */
export const termOf = (word: string): string => short.get(word.replace(/ies$/, "y").replace(/s$/, "")) ?? stemmer(word);

const related = new Map<string, string[]>();
function relate(phrase: string, others: string[]): void {
  const key = wordsOf(phrase).map(termOf).join(" ");
  related.set(key, [...(related.get(key) ?? []), ...others.filter((other) => !other.includes(" ")).map(termOf)]);
}
for (const group of SYNONYMS) for (const phrase of group) relate(phrase, group);
for (const [phrase = "", ...others] of HINTS) relate(phrase, others);

export function parseQuery(query: string): Query {
  const words = wordsOf(query.slice(0, 500)).slice(0, MOST_WORDS);
  const intent = intentOf(words.slice(0, 2).join(" ")) ?? intentOf(words[0] ?? "") ?? guessIntent(words);
  const concepts = new Map<string, Concept>();
  for (const [at, word] of words.entries()) {
    if (STOP_WORDS.has(word)) continue;
    const [term, next] = [termOf(word), words[at + 1] ?? ""];
    const isFaint = FAINT_WORDS.has(word) && words.length > 1;
    const weight = isFaint ? FAINT : 1;
    const others = related.get(`${term} ${termOf(next)}`) ?? related.get(term) ?? [];
    // "Unpin" may be the removal of a pin, and a "subtask" a task.
    const root = termOf(word.replace(/^(?:un|re|de|sub)(?=.{3})/, ""));
    const terms = new Map([...others, root].map((other) => [other, SYNONYM]));
    // People part words that an API joins: "web hook", "log in".
    concepts.set(term, { term, weight, terms: terms.set(termOf(word + next), 1).set(term, 1) });
  }
  const wantsMany = /^(?:list|who|which|all)$/.test(words[0] ?? "") || words.some(isPlural);
  return { concepts: [...concepts.values()], intent, wantsMany };
}

const isPlural = (word: string): boolean => /[^su]s$/.test(word) && !STOP_WORDS.has(word);

export const intentOf = (phrase: string): Intent | undefined =>
  (Object.keys(INTENTS) as (keyof typeof INTENTS)[]).find(
    (intent) => phrase !== "" && INTENTS[intent].includes(phrase),
  );

/** A request that opens with a word we do not know is an order if an object follows, as in "land the branch". */
function guessIntent([first = "", ...rest]: string[]): Intent | undefined {
  if (/^un(?!read|i|der|.*ed$)/.test(first) || (first === "take" && rest.includes("off"))) return "delete";
  // A plural, or a word before "of", is no verb.
  if (isPlural(first) || rest.slice(0, 2).includes("of")) return "read";
  return /^(?:an?|the|my|our|this|that|some(?:one|body)?|all|every|several|another|me|it|up|off|with)$/.test(
    rest[0] ?? "",
  )
    ? "change"
    : undefined;
}
