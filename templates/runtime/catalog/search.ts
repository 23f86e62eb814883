import { lastStep } from "../../model/plan/action.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import { nearest } from "../../model/suggest.ts";
import { isVerb } from "../../model/verbs.ts";
import { byText } from "../../model/words.ts";
import { type Concept, parseQuery } from "./query.ts";
import { createFit } from "./search-fit.ts";
import { indexActions, resourcesOf, type SearchEntry, type SearchIndex, termsOf, usageOf } from "./search-index.ts";

export interface Found<Entry> {
  /** The best first. A score is a share of the best one's, so the first is 1. */
  matches: { entry: Entry; score: number }[];
  /** Set when the best match leaves much of the request unexplained, or the API has another word for its object. */
  isWeak: boolean;
  /** After a weak match: what the API calls its things, for the next request. */
  nouns: string[];
}

export type Search<Entry> = (query: string, limit: number) => Found<Entry>;

/** Below 1, a word that stands in one place counts for more than its share of all places. */
const DAMPING = 0.65;
/** The powers by which a word's rarity, and the share of the request that is explained, enter a score. */
const [RARITY, COVERAGE] = [0.75, 0.4];
/** How much more the most popular action scores than the least. */
const POPULARITY = 0.8;
/** What is left of a score for each better match that does the same job in another scope. */
const TWIN = 0.9;
/** What a request gains that is an action's very name. */
const NAMED = 10;
/** A match that explains less of the request than this is weak. */
const WEAK = 0.5;
const MOST_NOUNS = 40;

/** Ranks actions for a request in plain words. */
export function createSearch<Entry extends SearchEntry>(entries: Entry[], lookup: SchemaLookup): Search<Entry> {
  const index = indexActions(entries, lookup);
  const fitOf = createFit(entries);
  const usage = usageOf(entries);

  return (text, limit) => {
    const query = parseQuery(text, usage);
    const totals = new Map<number, { sum: number; covered: number }>();
    let whole = 0;
    for (const concept of query.concepts) {
      const evidence = match(concept, index);
      // Rarity is that of the whole concept, or an unusual synonym would outweigh the word that was asked for.
      const rarity = Math.log(1 + entries.length / [...evidence.values()].reduce((sum, one) => sum + one ** 2, 0.5));
      whole += concept.weight;
      for (const [id, sureness] of evidence) {
        const { sum = 0, covered = 0 } = totals.get(id) ?? {};
        totals.set(id, {
          sum: sum + sureness * concept.weight * rarity ** RARITY,
          covered: covered + sureness * concept.weight,
        });
      }
    }
    const ranked = [...totals].map(([id, { sum, covered }]) => {
      const entry = entries[id] as Entry;
      const key = `${entry.domain}.${entry.name}`;
      const coverage = covered / whole;
      const fit = fitOf(id, query) * ([entry.name, key].includes(text.trim()) ? NAMED : 1);
      return {
        entry,
        key,
        coverage,
        score: sum * coverage ** COVERAGE * fit * (1 + entry.action.popularity * POPULARITY),
      };
    });
    const sorted = (): typeof ranked => ranked.sort((a, b) => b.score - a.score || byText(a.key, b.key));
    const twins = new Map<string, number>();
    for (const found of sorted()) {
      const { method, path } = lastStep(found.entry.action).operation;
      const job = [method, resourcesOf(found.entry.action).at(-1), /\}[^/]*$/.test(path)].join();
      found.score *= twins.get(job) ?? 1;
      twins.set(job, (twins.get(job) ?? 1) * TWIN);
    }
    const [best] = sorted();
    const matches = ranked.slice(0, limit).map(({ entry, score }) => ({ entry, score: score / (best?.score ?? 1) }));
    const isForeign = query.object && ![...index.evidenceFor(query.object.term).values()].some((one) => one >= WEAK);
    const isWeak = isForeign || (best?.coverage ?? 0) < WEAK;
    return { matches, isWeak, nouns: isWeak ? mainNouns(entries) : [] };
  };
}

/** How sure it is that each action is about the best of a concept's terms. */
function match({ term, terms, weight }: Concept, index: SearchIndex): Map<number, number> {
  const isSlip = term.length > 4 && ![...terms.keys()].some((one) => index.evidenceFor(one).size > 0);
  const alike = isSlip ? index.terms.filter((one) => one.slice(0, 2) === term.slice(0, 2)) : [];
  const meant = nearest(term, alike);
  if (meant) terms.set(meant, 0.7);
  const evidence = new Map<number, number>();
  // A faint word such as "list" is fully there if it stands in one place.
  const boost = weight < 1 ? 2 : 1;
  for (const [one, likeness] of terms)
    for (const [id, sureness] of index.evidenceFor(one))
      evidence.set(id, Math.max(evidence.get(id) ?? 0, likeness * Math.min(1, sureness * boost) ** DAMPING));
  return evidence;
}

/** The things that the API's paths end in, those with the most wanted actions first. */
function mainNouns(entries: SearchEntry[]): string[] {
  const nouns = new Map<string, { noun: string; worth: number }>();
  for (const { domain, action } of entries) {
    const last = resourcesOf(action).findLast((resource) => /^[\w-]+$/.test(resource) && !isVerb(resource));
    for (const noun of [last ?? [], domain.split("_and_")].flat()) {
      const key = termsOf(noun).join("");
      const known = nouns.get(key) ?? { noun, worth: 0 };
      nouns.set(key, { noun: known.noun, worth: known.worth + action.popularity ** 2 });
    }
  }
  const sorted = [...nouns.values()].sort((a, b) => b.worth - a.worth || byText(a.noun, b.noun));
  return sorted
    .map(({ noun }) => noun)
    .filter((noun) => noun !== "misc")
    .slice(0, MOST_NOUNS);
}
