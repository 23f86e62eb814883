import MiniSearch from "minisearch";
import { toText } from "../../model/json.ts";
import { memoised } from "../../model/memo.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { openSlots } from "../../model/plan/inputs.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { type Intent, STOP_WORDS } from "../../model/vocabulary.ts";
import { byText, wordsOf } from "../../model/words.ts";
import { type Concept, intentOf, parseQuery, type Query, termOf } from "./query.ts";

export interface SearchEntry {
  domain: string;
  name: string;
  action: Action;
}

export interface Found<Entry> {
  /** The best first. A score is a share of the best one's, so the first is 1. */
  matches: { entry: Entry; score: number }[];
  /** Set when the best match leaves much of the request unexplained, or there is none. */
  isWeak: boolean;
  /** After a weak match: what the API calls its things, for the next request. */
  nouns: string[];
}

export type Search<Entry> = (query: string, limit: number) => Found<Entry>;

/** How sure it is that an action is about a word, by where the word stands. Places add up, to at most 1. */
const EVIDENCE = { description: 0.75, name: 0.5, subject: 0.5, path: 0.35, domain: 0.25, details: 0.25 };
const DAMPING = 0.7;
type Field = keyof typeof EVIDENCE;

/** How much more the most popular action scores than the least. */
const POPULARITY = 0.8;
/** What each word costs that an action's subject has and the request has not. */
const UNASKED = 0.18;
/** What is left of a score for each better match that does the same in another scope. */
const TWIN = 0.85;
const FIT = { verb: 1.2, subject: 1.15, number: 0.9, unsure: 0.9, near: 0.8, unlikely: 0.75, wrong: 0.55 };

const indexed = memoised(termOf);
// Actions share most lines of their inputs, so each is read once.
const termsOfLine = memoised((line) => wordsOf(line).flatMap((word) => (STOP_WORDS.has(word) ? [] : indexed(word))));

function termsOf(text: string): string[] {
  const terms = new Set<string>();
  for (const line of text.split("\n")) for (const term of termsOfLine(line)) terms.add(term);
  return [...terms];
}

/** Ranks actions for a request in plain words. */
export function createSearch<Entry extends SearchEntry>(entries: Entry[], lookup: SchemaLookup): Search<Entry> {
  const index = new MiniSearch({ fields: Object.keys(EVIDENCE), tokenize: termsOf, processTerm: (term) => term });
  index.addAll(entries.map((entry, id) => ({ id, ...fieldsOf(entry, lookup) })));

  /** Each action's score for the best of a concept's terms. */
  function match(concept: Concept): Map<number, number> {
    const scores = new Map<number, number>();
    for (const [term, weight] of concept.terms) {
      const options = { tokenize: () => [term] };
      const exact = index.search(term, options);
      const isSlip = exact.length === 0 && term === concept.term && term.length > 4 && concept.terms.size <= 3;
      for (const { id, match } of isSlip ? index.search(term, { ...options, prefix: true, fuzzy: 1 }) : exact) {
        const evidence = (Object.values(match)[0] as Field[]).reduce((sum, field) => sum + EVIDENCE[field], 0);
        scores.set(id, Math.max(scores.get(id) ?? 0, weight * Math.min(1, evidence) ** DAMPING));
      }
    }
    // Rarity is that of the whole concept, or an unusual synonym would outweigh the word that was asked for.
    const rarity = Math.log(1 + entries.length / [...scores.values()].reduce((sum, score) => sum + score ** 2, 0.5));
    return new Map([...scores].map(([id, score]) => [id, score * Math.sqrt(rarity) * concept.weight]));
  }

  return (text, limit) => {
    const query = parseQuery(text);
    const totals = new Map<number, number>();
    for (const concept of query.concepts)
      for (const [id, score] of match(concept)) totals.set(id, (totals.get(id) ?? 0) + score);
    const ranked = [...totals].map(([id, total]) => {
      const entry = entries[id] as Entry;
      const key = `${entry.domain}.${entry.name}`;
      const fit =
        fitOfWords(entry, query) * fitOfIntent(entry, query.intent) * (1 + entry.action.popularity * POPULARITY);
      return { entry, key, score: [entry.name, key].includes(text.trim()) ? 1000 : total * fit };
    });
    const sorted = (): typeof ranked => ranked.sort((a, b) => b.score - a.score || byText(a.key, b.key));
    const twins = new Map<string, number>();
    for (const found of sorted()) {
      const { method, path } = lastStep(found.entry.action).operation;
      const job = [method, resourcesOf(found.entry.action).at(-1), /\}[^/]*$/.test(path)].join();
      found.score *= twins.get(job) ?? 1;
      twins.set(job, (twins.get(job) ?? 1) * TWIN);
    }
    const best = sorted().slice(0, limit);
    const matches = best.map(({ entry, score }) => ({ entry, score: score / (best[0]?.score ?? 1) }));
    const isWeak = matches.length === 0;
    return { matches, isWeak, nouns: isWeak ? [...new Set(entries.map(({ domain }) => domain))] : [] };
  };
}

function resourcesOf(action: Action): string[] {
  const path = lastStep(action).operation.path.replace(/\{[^{}]*\}|\.json$/g, "");
  return path.split("/").filter((segment) => /\p{L}{2}/u.test(segment));
}

function fieldsOf({ domain, name, action }: SearchEntry, lookup: SchemaLookup): Record<Field, string> {
  // Only its inputs tell all that a plain update can do, or what a list can be asked for.
  const inputs = (action.arguments ?? openSlots(action, lookup)).slice(0, 60).map(({ name, schema }) => {
    const { description = "", enum: values = [] } = resolve(schema, lookup);
    const isInPath = lastStep(action).operation.path.includes(`{${name}}`);
    return isInPath ? name : [name, description.slice(0, 100), ...values.slice(0, 12).map(toText)].join(" ");
  });
  return {
    name,
    domain,
    description: action.description ?? "",
    details: [action.details?.slice(0, 300), ...inputs].join("\n"),
    subject: resourcesOf(action).at(-1) ?? "",
    path: resourcesOf(action).join(" "),
  };
}

/** How well an action's verb and subject suit the request's words. */
function fitOfWords({ name, action }: SearchEntry, { concepts, wantsMany }: Query): number {
  const isAsked = (term: string): boolean => concepts.some((concept) => concept.terms.has(term));
  const [verb = "", ...nouns] = name.split("_");
  const resources = resourcesOf(action);
  // An action about things that the request never mentions is a more special one than was asked for.
  const unasked = termsOf([...nouns, ...resources.slice(-2)].join(" ")).filter((term) => !isAsked(term));
  const byVerb = concepts[0]?.weight === 1 && concepts[0].terms.has(indexed(verb)) ? FIT.verb : 1;
  const bySubject = termsOf(resources.at(-1) ?? "").some(isAsked) ? FIT.subject : 1;
  const byNumber = (wantsMany ? ["get"] : ["list", "search"]).includes(verb) ? FIT.number : 1;
  return (byVerb * bySubject * byNumber) / (1 + unasked.length * UNASKED);
}

/** How well what an action does suits what the request wants done. */
function fitOfIntent({ name, action }: SearchEntry, wanted: Intent | undefined): number {
  const { risk, operation } = lastStep(action);
  // A request without a verb, such as "open tickets by owner", mostly asks to see something.
  if (wanted === undefined) return risk === "read" ? 1 : operation.method === "DELETE" ? FIT.unlikely : FIT.unsure;
  if (wanted === "read" || risk === "read") return wanted === risk ? 1 : FIT.wrong;
  if (wanted === "change") return operation.method === "DELETE" ? FIT.unsure : 1;
  const byName = intentOf(name.split("_")[0] as string);
  if (wanted === "delete") return operation.method === "DELETE" || byName === wanted ? 1 : FIT.near;
  if (operation.method === "DELETE") return FIT.wrong;
  return byName === wanted || byName === undefined || operation.method === "PUT" ? 1 : FIT.near;
}
