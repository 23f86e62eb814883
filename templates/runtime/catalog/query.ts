import { stemmer } from "stemmer";
import { memoised } from "../../model/memo.ts";
import { isPlural, nounKey } from "../../model/nouns.ts";
import { type Deed, deedOf, isPlainVerb, isVerb, usualVerb } from "../../model/verbs.ts";
import { HINTS, PREPOSITIONS, STOP_WORDS, SYNONYMS, wordSet } from "../../model/vocabulary.ts";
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
  /** The verb that opens the request, in its usual form. */
  verb?: string;
  /** `change` is any deed but `get`. */
  deed?: Deed | "change";
  /** The thing that the verb acts on: "comments" in "list issue comments by date". */
  object?: Concept;
  /** Whether a list would answer it sooner than one record; undefined if the request does not tell. */
  wantsMany?: boolean;
  /** The object as it was written, if that is a plural. */
  plural?: string;
}

/** How an API uses its words. */
export interface Usage {
  /** Whether some path ends in a thing of this name. */
  has(term: string): boolean;
  /** Whether it has things of the second kind inside those of the first. */
  owns(owner: string, term: string): boolean;
  /** Whether two words make one of its nouns. */
  isCompound(first: string, second: string): boolean;
  /** The compound noun that has these initials. */
  spellOut(initials: string): string[] | undefined;
}

const MOST_WORDS = 24;
const WEIGHT = { synonym: 0.7, rival: 0.5, faint: 0.4, plain: 0.3 };
const PLAIN_WAYS: Record<Deed, string[]> = {
  get: ["list", "search"],
  create: ["create", "add"],
  update: ["update", "set"],
  delete: ["delete", "remove"],
};
/** These tell the deed or set the scene, and say little about which action is meant. */
const FAINT = wordSet(`
  add all change check create delete details find get give i info let list look make new open put remove see set take update who`);
const ASKS = wordSet("all are did does has how is was what when where which who");
/** Before one of these, the first word is a verb even if we do not know it: "land the branch". */
const AFTER_VERB = wordSet(
  "a all an another every it me my off on our several some someone that the this to two up with",
);

/** Ways to open a request whose first word does not tell the deed. */
const IDIOMS: [RegExp, string][] = [
  [
    /^(?:please |(?:how )?(?:do|can|could|would) (?:i|we|you) |how to |(?:i|we)(?:'d| would)? (?:want|need|like) to )+/i,
    "",
  ],
  [/^(?:set|spin|fire) up\b/i, "create"],
  [/^(?:(?:pull|bring|call) up|(?:give|tell) (?:me|us)|(?:find|figure|work) out|go through)\b/i, "see"],
  [/^(?:get rid of|(?:take|throw) (?:away|back|down|off|out))\b/i, "remove"],
  [/^take (.*) (?:out of|off)\b/i, "remove $1 from"],
];

/** The form in which a word is indexed. */
export const termOf = memoised((word) => stemmer(nounKey(word)));

const related = new Map<string, string[]>();
function relate(phrase: string, others: string[]): void {
  const key = wordsOf(phrase).map(termOf).join(" ");
  related.set(key, [...(related.get(key) ?? []), ...others.filter((other) => !other.includes(" ")).map(termOf)]);
}
for (const group of SYNONYMS) for (const phrase of group) relate(phrase, group);
for (const [phrase = "", ...others] of HINTS) relate(phrase, others);

export function parseQuery(query: string, usage: Usage): Query {
  const words = wordsOf(IDIOMS.reduce((text, [idiom, plain]) => text.replace(idiom, plain), query.slice(0, 500).trim()))
    .slice(0, MOST_WORDS)
    .flatMap((word) => (STOP_WORDS.has(word) || FAINT.has(word) ? word : (usage.spellOut(word) ?? word)));
  const said = openingVerb(words, usage);
  const rest = said === undefined ? words : words.slice(1);
  const object = objectIn(rest, said === undefined || deedOf(said) === "get");
  const asksMany = /^(?:list|search|who|which)$/.test(words[0] ?? "") || words.includes("all");
  const isOne = said === "get" || (said === undefined && words.some(isNumber));
  // "Get settings" may well mean one record.
  const wantsMany = asksMany || (isPlural(object ?? "") ? words[0] !== "get" || undefined : isOne ? false : undefined);
  const deed = deedIn(words, said, wantsMany);
  const verb = said === "get" && wantsMany ? "list" : said;

  const concepts = conceptsOf(
    verb === undefined ? rest : [verb, ...rest],
    (term) => term !== termOf(verb ?? "") && usage.has(term),
  );
  // To "stop following" is to unfollow.
  if (deed === "delete") for (const { term, terms } of concepts) terms.set(`un${term}`, 1);
  const [first] = concepts;
  // Documents may say a special verb in the plain way: "delete" for "revoke".
  if (verb && first && deed && deed !== "change" && wantsMany !== false)
    for (const term of PLAIN_WAYS[deed].map(termOf))
      if (!first.terms.has(term)) first.terms.set(term, first.weight < 1 ? WEIGHT.synonym : WEIGHT.plain);
  return {
    concepts,
    verb,
    deed,
    wantsMany,
    plural: isPlural(object ?? "") ? object : undefined,
    object: concepts.find(({ term }) => term === termOf(object ?? verb ?? "")),
  };
}

const isNumber = (word: string): boolean => /^\d+$/.test(word);

/** The last word of the first noun phrase. In "comment on an issue" there is none, but in "look for an issue" there is. */
function objectIn(words: string[], mayFollowPreposition: boolean): string | undefined {
  let object: string | undefined;
  for (const word of words) {
    if (PREPOSITIONS.has(word) && (object || !mayFollowPreposition)) break;
    if (object && STOP_WORDS.has(word) && word !== "s") break;
    if (!STOP_WORDS.has(word) && !FAINT.has(word) && !isNumber(word)) object = word;
  }
  return object;
}

function conceptsOf(words: string[], isThing: (term: string) => boolean): Concept[] {
  const concepts = new Map<string, Concept>();
  for (const [at, word] of words.entries()) {
    const [term, next] = [termOf(word), words[at + 1] ?? ""];
    const ofPair = related.get(`${term} ${termOf(next)}`);
    if ((STOP_WORDS.has(word) && !ofPair) || isNumber(word)) continue;
    // "Unpin" may be the removal of a pin, and a "subtask" a task.
    const root = termOf(word.replace(/^(?:un|re|de|sub)(?=.{3})/, ""));
    // Where an API has both labels and tags, they are not the same.
    const sureness = isThing(term) ? WEIGHT.rival : WEIGHT.synonym;
    const terms = new Map([...(ofPair ?? related.get(term) ?? []), root].map((other) => [other, sureness]));
    // People part words that an API joins: "web hook", "log in".
    terms.set(termOf(word + next), 1).set(term, 1);
    concepts.set(term, { term, terms, weight: FAINT.has(word) && words.length > 1 ? WEIGHT.faint : 1 });
  }
  return [...concepts.values()];
}

/** A noun of the API may be a verb too: it is one in "tag a task" and "tag task", but not in "tag names". */
function openingVerb([first = "", ...rest]: string[], usage: Usage): string | undefined {
  if (ASKS.has(first) || STOP_WORDS.has(first) || isPlural(first) || rest[0] === "of") return undefined;
  if (rest[1] === "of" && !isPlainVerb(first)) return undefined;
  if (usage.isCompound(first, rest[0] ?? "") && !isPlainVerb(first)) return undefined;
  if (isPlainVerb(first) || FAINT.has(first) || usualVerb(first) !== first || AFTER_VERB.has(rest[0] ?? ""))
    return usualVerb(first);
  const [term, others] = [termOf(first), rest.map(termOf)];
  if (others.some((other) => usage.owns(term, other))) return undefined;
  const isDoneToOwner =
    !rest.some(isPlural) && !rest.includes("for") && others.some((other) => usage.owns(other, term));
  return isDoneToOwner || isVerb(first) || /^un(?!read|i|der|.*ed$)/.test(first) ? first : undefined;
}

function deedIn(words: string[], verb: string | undefined, wantsMany?: boolean): Query["deed"] {
  if (verb === undefined) return wantsMany || ASKS.has(words[0] ?? "") || words.includes("of") ? "get" : undefined;
  if (words.slice(0, 3).includes("new") && deedOf(verb) !== "get") return "create";
  if (words.includes("off") && deedOf(verb) !== "get") return "delete";
  return deedOf(verb) ?? (verb.startsWith("un") ? "delete" : "change");
}
