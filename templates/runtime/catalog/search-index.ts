import { toText } from "../../model/json.ts";
import { memoised } from "../../model/memo.ts";
import { singular } from "../../model/nouns.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { objectsOf, resolve, type Schema, type SchemaLookup } from "../../model/plan/schema.ts";
import { usualVerb } from "../../model/verbs.ts";
import { STOP_WORDS } from "../../model/vocabulary.ts";
import { byText, wordsOf } from "../../model/words.ts";
import { termOf, type Usage } from "./query.ts";

export interface SearchEntry {
  domain: string;
  name: string;
  action: Action;
}

export interface SearchIndex {
  /** How sure it is that each action is about a term, from 0 to 1, by the action's place in the list. */
  evidenceFor(term: string): Map<number, number>;
  /** The terms of the names, paths and summaries. */
  terms: string[];
}

/** What a word counts for, by where it stands. Places add up. */
const EVIDENCE = {
  summary: 0.6,
  name: 0.5,
  subject: 0.5,
  choices: 0.5,
  path: 0.35,
  domain: 0.35,
  inputs: 0.2,
  changes: 0.2,
  details: 0.15,
  result: 0.1,
};
type Place = keyof typeof EVIDENCE;
/** Splitting these into terms would take most of the first search, so they are scanned for each term instead. */
const LONG: Place[] = ["inputs", "changes", "details", "result"];
const SHORT = (Object.keys(EVIDENCE) as Place[]).filter((place) => !LONG.includes(place));
const MOST_FIELDS = 80;
const MOST_VALUES = 40;
const LEAST_USES = 8;

/** Actions share most of their texts, so each is read once. */
export const termsOf = memoised((text) => [
  ...new Set(wordsOf(text).flatMap((word) => (STOP_WORDS.has(word) ? [] : termOf(usualVerb(word))))),
]);

/** The fixed parts of an action's path that name something. */
export function resourcesOf(action: Action): string[] {
  const path = lastStep(action).operation.path.replace(/\{[^{}]*\}|[./]json$/g, "");
  return path.split("/").filter((segment) => /\p{L}{2}/u.test(segment));
}

export function indexActions(entries: SearchEntry[], lookup: SchemaLookup): SearchIndex {
  const fieldsOf = fieldReader(lookup);
  const texts = entries.map((entry) => textsOf(entry, fieldsOf));
  const index = new Map<string, Map<number, number>>();
  const add = (evidence: Map<number, number>, id: number, place: Place): Map<number, number> =>
    evidence.set(id, Math.min(1, (evidence.get(id) ?? 0) + EVIDENCE[place]));
  for (const [id, own] of texts.entries())
    for (const place of SHORT)
      for (const term of termsOf(own[place])) index.set(term, add(index.get(term) ?? new Map(), id, place));

  const evidenceFor = memoised((term) => {
    const evidence = new Map(index.get(term));
    // A term is only letters and digits, and all but its last letter begin each of its forms.
    const stem = term.length > 3 ? term.slice(0, -1) : term;
    const start = new RegExp(
      `(?:(?<![a-zA-Z])${stem}|${stem.charAt(0).toUpperCase()}${stem.slice(1)}|${stem.toUpperCase()})[a-zA-Z]*`,
      "g",
    );
    const holds = (text: string): boolean => text.match(start)?.some((word) => termsOf(word)[0] === term) ?? false;
    for (const [id, own] of texts.entries()) for (const place of LONG) if (holds(own[place])) add(evidence, id, place);
    return evidence;
  });
  return { evidenceFor, terms: [...index.keys()] };
}

function textsOf({ domain, name, action }: SearchEntry, fieldsOf: FieldReader): Record<Place, string> {
  const { risk, operation } = lastStep(action);
  const resources = resourcesOf(action);
  const given = action.arguments ?? operation.parameters.filter((parameter) => parameter.in === "query");
  const properties = Object.fromEntries(given.map((input) => [input.name, input.schema]));
  const body = action.arguments ? [] : fieldsOf(operation.body?.schema).filter(({ schema }) => !schema.readOnly);
  // Only its inputs tell all that a plain update can do, or what a list can be asked for.
  const inputs = [...fieldsOf({ properties }), ...body];
  const inner = body.flatMap(({ schema }) => fieldsOf(schema));
  return {
    name,
    // The name of a mixed domain may be that of the other topic.
    domain: domain.includes("_and_") ? "" : domain,
    summary: action.description ?? "",
    subject: resources.at(-1) ?? "",
    path: resources.join(" "),
    // A required enum chooses what the operation does, as in `{"type": "reboot"}`.
    choices: body.map(({ required, values }) => (required ? values : "")).join(" "),
    inputs: [
      ...inputs.map(({ name, prose }) => `${name} ${prose}`),
      ...[...inputs, ...inner].map(({ values }) => values),
    ].join(" "),
    // To "make a list private" is to update its field `private`.
    changes:
      /^(?:PUT|PATCH)$/.test(operation.method) || name.startsWith("update")
        ? inputs.map(({ name }) => name).join(" ")
        : "",
    details: action.details ?? "",
    result:
      risk === "read"
        ? fieldsOf(operation.reply.schema)
            .map(({ name }) => name)
            .join(" ")
        : "",
  };
}

interface Field {
  name: string;
  schema: Schema;
  required: boolean;
  prose: string;
  /** Those of its enum. */
  values: string;
}

type FieldReader = (schema: Schema | undefined) => Field[];

/** Reads the fields of all alternatives of a schema, and those of a shared one only once. */
function fieldReader(lookup: SchemaLookup): FieldReader {
  function read(schema: Schema): Field[] {
    const fields: Field[] = [];
    for (const { properties = {}, required = [] } of objectsOf(schema, lookup))
      for (const [name, property] of Object.entries(properties).slice(0, MOST_FIELDS)) {
        const { description = "", items, enum: own } = resolve(property, lookup);
        const values =
          (own ?? (items && resolve(items, lookup).enum))?.slice(0, MOST_VALUES).map(toText).join(" ") ?? "";
        fields.push({
          name,
          schema: property,
          required: required.includes(name),
          prose: description.slice(0, 100),
          values,
        });
      }
    return fields;
  }
  const shared = memoised((ref) => read({ ref }));
  return (schema = {}) => {
    const ref = schema.ref ?? schema.items?.ref;
    return ref !== undefined ? shared(ref) : schema.properties || schema.items || schema.variants ? read(schema) : [];
  };
}

/** Reads from paths what lies in what, and from summaries which pairs of words are nouns. */
export function usageOf(entries: SearchEntry[]): Usage {
  const things = new Set<string | undefined>();
  const owned = new Set<string>();
  const pairs = new Map<string, number>();
  for (const { action } of entries) {
    const [thing = "", ...owners] = resourcesOf(action).reverse();
    things.add(termsOf(thing).at(-1));
    for (const owner of owners) owned.add(`${termsOf(owner).at(-1)} ${termsOf(thing).at(-1)}`);
    // A summary opens with its verb.
    const words = wordsOf(action.description ?? "")
      .slice(1)
      .map(singular);
    for (const [at, word] of words.entries()) {
      const pair = `${words[at - 1]} ${word}`;
      if (at > 0 && !STOP_WORDS.has(word) && !STOP_WORDS.has(words[at - 1] ?? ""))
        pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    }
  }
  const compounds = [...pairs]
    .filter(([, count]) => count >= LEAST_USES)
    .sort((a, b) => b[1] - a[1] || byText(a[0], b[0]))
    .map(([pair]) => pair.split(" "));
  return {
    has: (term) => things.has(term),
    owns: (owner, term) => owned.has(`${owner} ${term}`),
    isCompound: (first, second) => (pairs.get(`${first} ${singular(second)}`) ?? 0) >= LEAST_USES,
    spellOut(word) {
      const [, initials, plural] = /^(\w\w)(s?)$/.exec(word) ?? [];
      const [first, second] = compounds.find(([a = "", b = ""]) => a.charAt(0) + b.charAt(0) === initials) ?? [];
      const isOwnWord = entries.some(({ action }) => resourcesOf(action).includes(word));
      return first && !isOwnWord ? [first, `${second}${plural}`] : undefined;
    },
  };
}
