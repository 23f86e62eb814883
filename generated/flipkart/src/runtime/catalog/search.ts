import MiniSearch from "minisearch";
import { type Action, lastStep } from "../plan/action.ts";
import { byText, clip, wordsOf } from "../words.ts";
import { type Concept, intentOf, parseQuery, termOf } from "./query.ts";
import { type Intent, STOP_WORDS } from "./vocabulary.ts";

export interface SearchEntry {
  domain: string;
  name: string;
  action: Action;
}

const BOOST = { name: 1, description: 1.5, subject: 1, path: 0.7, domain: 0.5, details: 0.4, inputs: 0.4 };
type Field = keyof typeof BOOST;

/** How much more the most popular action scores than the least. */
const POPULARITY = 0.8;
/** What each word costs that an action's subject has and the request has not. */
const UNASKED = 0.18;
const FIT = { verb: 1.2, unsure: 0.9, near: 0.8, unlikely: 0.75, wrong: 0.55 };

/** Ranks actions for a request in plain words. */
export function createSearch<Entry extends SearchEntry>(entries: Entry[]): (query: string, limit: number) => Entry[] {
  const terms = new Map<string, string>();
  function termsOf(text: string): string[] {
    const words = wordsOf(text).filter((word) => !STOP_WORDS.has(word));
    for (const word of words) if (!terms.has(word)) terms.set(word, termOf(word));
    return [...new Set(words.map((word) => terms.get(word) as string))];
  }
  const index = new MiniSearch({ fields: Object.keys(BOOST), tokenize: termsOf, processTerm: (term) => term });
  index.addAll(entries.map((entry, id) => ({ id, ...fieldsOf(entry) })));

  /** Each action's score for the best of a concept's terms. */
  function match(concept: Concept): Map<number, number> {
    const scores = new Map<number, number>();
    for (const [term, weight] of concept.terms) {
      const options = { boost: BOOST, tokenize: () => [term] };
      const exact = index.search(term, options);
      const isSlip = exact.length === 0 && term === concept.term && term.length > 4 && concept.terms.size <= 2;
      const found = isSlip ? index.search(term, { ...options, prefix: true, fuzzy: 1 }) : exact;
      for (const { id, score } of found)
        scores.set(id, Math.max(scores.get(id) ?? 0, weight * Math.sqrt(score / (found[0]?.score ?? 1))));
    }
    // Rarity is that of the whole concept, or an unusual synonym would outweigh the word that was asked for.
    const rarity = Math.log(1 + entries.length / [...scores.values()].reduce((sum, score) => sum + score ** 2, 0.5));
    return new Map([...scores].map(([id, score]) => [id, score * Math.sqrt(rarity) * concept.weight]));
  }

  return (query, limit) => {
    const { concepts, intent } = parseQuery(query);
    const totals = new Map<number, number>();
    for (const concept of concepts)
      for (const [id, score] of match(concept)) totals.set(id, (totals.get(id) ?? 0) + score);
    const asked = new Set(concepts.flatMap((concept) => [...concept.terms.keys()]));
    const ranked = [...totals].map(([id, total]) => {
      const entry = entries[id] as Entry;
      const key = `${entry.domain}.${entry.name}`;
      const isNamed = [entry.name, key].includes(query.trim());
      // An action about things that the request never mentions is a more special one than was asked for.
      const subject = termsOf(`${entry.name.replace(/^[^_]*/, "")} ${resourcesOf(entry.action).slice(-2).join(" ")}`);
      const unasked = subject.filter((term) => !asked.has(term)).length;
      const isVerbAsked = concepts[0]?.weight === 1 && concepts[0].terms.has(termsOf(entry.name)[0] ?? "");
      const score =
        (total * (isVerbAsked ? FIT.verb : 1) * fit(entry, intent) * (1 + entry.action.popularity * POPULARITY)) /
        (1 + unasked * UNASKED);
      return { entry, key, score: isNamed ? Number.MAX_VALUE : score };
    });
    ranked.sort((a, b) => b.score - a.score || byText(a.key, b.key));
    return ranked.slice(0, limit).map(({ entry }) => entry);
  };
}

function resourcesOf(action: Action): string[] {
  const path = lastStep(action).operation.path.replace(/\{[^{}]*\}|\.json$/g, "");
  return path.split("/").filter((segment) => /\p{L}{2}/u.test(segment));
}

function fieldsOf({ domain, name, action }: SearchEntry): Record<Field, string> {
  const { parameters, body } = lastStep(action).operation;
  const inputs = action.arguments ?? parameters.filter((parameter) => parameter.in !== "header");
  const properties = action.arguments ? [] : Object.entries(body?.schema.properties ?? {});
  const named = [...inputs.map(({ name, schema }) => [name, schema] as const), ...properties];
  return {
    name,
    domain,
    description: action.description ?? "",
    details: clip(action.details ?? "", 300),
    subject: resourcesOf(action).at(-1) ?? "",
    path: resourcesOf(action).join(" "),
    inputs: named.flatMap(([name, schema]) => [name, ...(schema.enum ?? []).slice(0, 12)]).join(" "),
  };
}

/** How well what an action does suits what the request wants done. */
function fit({ name, action }: SearchEntry, wanted: Intent | undefined): number {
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
