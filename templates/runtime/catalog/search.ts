import { lastStep } from "../../model/plan/action.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import { nearest } from "../../model/suggest.ts";
import { type Deed, deedOf, isVerb } from "../../model/verbs.ts";
import { byText } from "../../model/words.ts";
import { type Concept, parseQuery, type Query, termOf } from "./query.ts";
import { indexActions, resourcesOf, type SearchEntry, type SearchIndex, termsOf, usageOf } from "./search-index.ts";

export interface Found<Entry> {
  /** The best first. A score is a share of the best one's, so the first is 1. */
  matches: { entry: Entry; score: number }[];
  /** Set when the best match leaves much of the request unexplained, or there is none. */
  isWeak: boolean;
  /** After a weak match: what the API calls its things, for the next request. */
  nouns: string[];
}

export type Search<Entry> = (query: string, limit: number) => Found<Entry>;

/** What an action does, and to what. */
interface Outline {
  verb: string;
  deed?: Deed;
  isList: boolean;
  /** The terms of the thing that it acts on. */
  subject: string[];
  /** The terms of its name and of its path's last thing. */
  nouns: string[];
  /** The terms of its domain and of the things that its own lies in. */
  owners: string[];
  /** The same for actions that do one job in different scopes. */
  job: string;
}

/** Below 1, a word that stands in one place counts for more than its share of all places. */
const DAMPING = 0.65;
/** How much more the most popular action scores than the least. */
const POPULARITY = 0.8;
/** What each word costs that an action's name or path has and the request has not. */
const UNASKED = { noun: 0.12, owner: 0.1 };
/** What is left of a score for each better match that does the same job in another scope. */
const TWIN = 0.9;
const FIT = { named: 10, object: 1.25, verb: 1.2, subject: 1.1, unsure: 0.9, near: 0.8, unlikely: 0.75, wrong: 0.5 };
/** A match that explains less of the request than this is weak. */
const WEAK = 0.5;
const MOST_NOUNS = 40;

/** Ranks actions for a request in plain words. */
export function createSearch<Entry extends SearchEntry>(entries: Entry[], lookup: SchemaLookup): Search<Entry> {
  const index = indexActions(entries, lookup);
  const outlines = entries.map(outlineOf);
  const usage = usageOf(entries);
  const uses = new Map<string, number>();
  for (const { nouns, owners } of outlines)
    for (const term of new Set([...nouns, ...owners])) uses.set(term, (uses.get(term) ?? 0) + 1);
  // A noun that much of the API has, such as the account that all things lie in, goes without saying.
  const tellingOf = (term: string): number => (1 - (uses.get(term) ?? 0) / entries.length) ** 3;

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
          sum: sum + sureness * concept.weight * Math.sqrt(rarity),
          covered: covered + sureness * concept.weight,
        });
      }
    }
    const ranked = [...totals].map(([id, { sum, covered }]) => {
      const [entry, outline] = [entries[id] as Entry, outlines[id] as Outline];
      const key = `${entry.domain}.${entry.name}`;
      const fit =
        fitOfWords(outline, query, tellingOf) * fitOfDeed(outline, query) * (1 + entry.action.popularity * POPULARITY);
      const coverage = covered / whole;
      return {
        entry,
        key,
        job: outline.job,
        coverage,
        score: sum * Math.sqrt(coverage) * fit * ([entry.name, key].includes(text.trim()) ? FIT.named : 1),
      };
    });
    const sorted = (): typeof ranked => ranked.sort((a, b) => b.score - a.score || byText(a.key, b.key));
    const twins = new Map<string, number>();
    for (const found of sorted()) {
      found.score *= twins.get(found.job) ?? 1;
      twins.set(found.job, (twins.get(found.job) ?? 1) * TWIN);
    }
    const [best] = sorted();
    const matches = ranked.slice(0, limit).map(({ entry, score }) => ({ entry, score: score / (best?.score ?? 1) }));
    const isWeak = (best?.coverage ?? 0) < WEAK;
    return { matches, isWeak, nouns: isWeak ? mainNouns(entries) : [] };
  };
}

/** How sure it is that each action is about the best of a concept's terms. */
function match({ term, terms }: Concept, index: SearchIndex): Map<number, number> {
  const isSlip = term.length > 4 && ![...terms.keys()].some((one) => index.evidenceFor(one).size > 0);
  const alike = isSlip ? index.terms.filter((one) => one.slice(0, 2) === term.slice(0, 2)) : [];
  const meant = nearest(term, alike);
  if (meant) terms.set(meant, 0.7);
  const evidence = new Map<number, number>();
  for (const [one, weight] of terms)
    for (const [id, sureness] of index.evidenceFor(one))
      evidence.set(id, Math.max(evidence.get(id) ?? 0, weight * sureness ** DAMPING));
  return evidence;
}

function outlineOf({ domain, name, action }: SearchEntry): Outline {
  const { risk, operation } = lastStep(action);
  const [verb = "", ...words] = name.split("_");
  const resources = resourcesOf(action).filter((resource) => !isVerb(resource));
  const said = words.join(" ").replace(/(?:^| )(?:for|by|in|of|to|from|me|mine)\b.*/, "");
  const byMethod = operation.method === "DELETE" ? "delete" : operation.method === "PATCH" ? "update" : undefined;
  return {
    verb,
    deed: risk === "read" ? "get" : (byMethod ?? (deedOf(verb) === "get" ? undefined : deedOf(verb))),
    isList: verb === "list" || verb === "search",
    subject: [...termsOf(said || domain).slice(-1), ...termsOf(resources.at(-1) ?? "").slice(-1)],
    nouns: termsOf([...words, said ? "" : domain, resources.at(-1)].join(" ")),
    owners: termsOf([...resources.slice(-3, -1), domain.includes("_and_") ? "" : domain].join(" ")),
    job: [operation.method, resourcesOf(action).at(-1), /\}[^/]*$/.test(operation.path)].join(),
  };
}

/** How well an action's verb and subject suit the request's words. */
function fitOfWords(
  { verb, subject, nouns, owners, isList, deed }: Outline,
  query: Query,
  tellingOf: (term: string) => number,
): number {
  const isAsked = (term: string): boolean => query.concepts.some((concept) => concept.terms.has(term));
  // An action about things that the request never mentions is a more special one than was asked for.
  const unaskedIn = (terms: string[]): number =>
    terms.reduce((sum, term) => sum + (isAsked(term) ? 0 : tellingOf(term)), 0);
  const unasked =
    unaskedIn(nouns) * UNASKED.noun + unaskedIn(owners.filter((term) => !nouns.includes(term))) * UNASKED.owner;
  const isPlain = verb === deed || verb === "list";
  const byVerb =
    query.verb !== undefined && (query.concepts[0]?.terms.get(termOf(verb)) ?? 0) > 0.5
      ? FIT.verb
      : isPlain || isAsked(termOf(verb))
        ? 1
        : FIT.unsure;
  const bySubject = subject.some((term) => query.object?.terms.has(term))
    ? FIT.object
    : subject.some(isAsked)
      ? FIT.subject
      : 1;
  const byNumber = deed === "get" && query.wantsMany === !isList ? (isList ? FIT.unsure : FIT.near) : 1;
  // To "scale a service" is to change one that exists.
  const isNew =
    query.deed === "change" && verb === "create" && query.object !== query.concepts[0] && bySubject === FIT.object;
  return (byVerb * bySubject * byNumber * (isNew ? FIT.near : 1)) / (1 + unasked);
}

/** How well what an action does suits what the request wants done. */
function fitOfDeed({ deed }: Outline, { deed: wanted }: Query): number {
  if (deed === wanted && deed) return 1;
  // A request without a verb, such as "open tickets by owner", mostly asks to see something.
  if (wanted === undefined) return deed === "get" ? 1 : deed === "delete" ? FIT.unlikely : FIT.unsure;
  if (wanted === "get" || deed === "get") return FIT.wrong;
  if (wanted === "change") return deed === "delete" ? FIT.unlikely : 1;
  return deed === "delete" ? FIT.wrong : deed === undefined ? FIT.unsure : FIT.near;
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
