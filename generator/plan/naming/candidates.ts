import type { ApiOperation } from "../../openapi/api.ts";
import { abbreviate, isVersion, nameWords, nounKey, singular } from "./nouns.ts";
import { routeOf } from "./route.ts";
import { PREPOSITIONS } from "./verbs.ts";
import { wordingOf } from "./wording.ts";

const AIM = 24;
export const LONGEST = 48;

/** The nouns that go without saying in a domain. */
export interface Implied {
  /** The keys of the domain's own name, in order. */
  name: string[];
  /** The keys of words that nearly all of its operations carry. */
  common: Set<string>;
}

/** The words of an action's name, verb first, without what its domain implies. */
export function plainWords(operation: ApiOperation, implied: Implied): string[] {
  const { verb, words } = wordingOf(operation);
  const text = ` ${words.join(" ")} `;
  const others = text.replace(/ (?:(?:for|of|by) )?(?:(?:authenticated|current|logged in) user|user current) /, " ");
  const kept = withoutImplied(others.split(" ").filter(Boolean), implied);
  if (others === text) return [verb, ...kept];
  return kept.length === 0 ? [verb, verb === "list" ? "mine" : "me"] : [verb, "my", ...kept];
}

function withoutImplied(words: string[], { name, common }: Implied): string[] {
  const keys = words.map(nounKey);
  const dropped = keys.map((key) => common.has(key) && !name.includes(key));
  for (let from = 0; from < keys.length; from++) {
    // The name may be written as one word or as several: `readlists`, `ReadList`.
    const to = [name.length, name.length + 1, 1].find((n) => keys.slice(from, from + n).join("") === name.join(""));
    if (to === undefined) continue;
    dropped.fill(true, from, from + to);
    break;
  }
  const kept = words.filter((word, at) => !dropped[at] && !(PREPOSITIONS.has(word) && endsAfter(at)));
  const plain = kept.join(" ").replace(/(?:^| )(?:by|with) (?:\w+ )?ids?$/, "");
  return plain.split(" ").filter(Boolean);

  /** Whether nothing is left of what the preposition at `at` introduces. */
  function endsAfter(at: number): boolean {
    const next = words.findIndex((_, index) => index > at && !dropped[index]);
    return dropped[at + 1] === true && (next < 0 || PREPOSITIONS.has(words[next] as string));
  }
}

export function spell(words: string[]): string {
  const all = words.join("_").length > AIM ? words.map(abbreviate) : [...words];
  // The verb and the last words tell the most.
  while (all.length > 2 && all.join("_").length > LONGEST) all.splice(1, 1);
  const name = all.join("_").replace(/^(?![a-z])/, "call_");
  return name.slice(0, LONGEST).replace(/_$/, "");
}

/** Names that say less than a long `words` does, from the fullest to the barest. */
export function shorterNames(words: string[], operation: ApiOperation): string[] {
  if (spell(words).length <= AIM) return [];
  const inPath = new Set(routeOf(operation).flatMap((segment) => segment.words.map(nounKey)));
  const end = words.findIndex((word, at) => at > 1 && PREPOSITIONS.has(word));
  const head = (end < 0 ? words.length : end) - 1;
  const essential = words.filter((word, at) => at === 0 || at === head || word === "my" || inPath.has(nounKey(word)));
  const forms = [words.filter((word) => !/^(?:for|of|in|on)$/.test(word)), words.slice(0, head + 1)];
  if (essential.length > 2) forms.push(essential);
  const names = forms.map(spell).filter((name) => name.length < spell(words).length);
  const fitting = names.filter((name) => name.length <= AIM);
  return [...new Set([...fitting, ...names.toSorted((a, b) => a.length - b.length)])];
}

/** Names that say what sets an operation apart from `rival`, which has the plain name, best first. */
export function* longerNames(words: string[], operation: ApiOperation, rival?: ApiOperation): Generator<string> {
  const [verb = "", ...rest] = words;
  const said = new Set(words.map(nounKey));
  const theirs = new Set(rival ? nameWords(rival.path).map(nounKey) : []);
  const isNew = (word: string): boolean => !said.has(nounKey(word)) && !theirs.has(nounKey(word));
  if (rival && operation.method !== rival.method && operation.path === rival.path)
    yield spell(operation.method === "PUT" && verb === "update" ? ["replace", ...rest] : [...words, ...via(operation)]);
  if (operation.deprecated && !rival?.deprecated) yield spell([...words, "legacy"]);

  const route = routeOf(operation);
  const [before, after]: [string[], string[]] = [[], []];
  for (const segment of route.toReversed()) {
    const fresh = segment.words.filter(isNew);
    if (fresh.length === 0) continue;
    for (const word of fresh) said.add(nounKey(word));
    if (segment === route.at(-1)) after.push(...fresh);
    else before.unshift(...fresh.map(singular));
    yield spell([verb, ...before, ...rest, ...after]);
  }
  const placed = [verb, ...before, ...rest, ...after];
  const parameters = (operation.path.match(/\{[^{}]*\}/g) ?? []).filter((name) => !rival?.path.includes(name));
  for (const name of parameters.toReversed()) yield spell([...placed, "by", ...nameWords(name).slice(-2)]);
  const marks = nameWords(operation.path).filter((word) => isNew(word) && !/^\d+$/.test(word));
  for (const mark of [...marks.filter(isVersion), ...marks]) yield spell([...placed, mark]);
  const full = wordingOf(operation).words;
  yield spell([verb, ...full]);
  for (const text of [operation.id, operation.summary]) {
    const own = nameWords(text ?? "").filter((word) => !/\d|^(?:an?|the)$/.test(word));
    if (own.length > 1 && own.length < 7) yield spell(own);
  }
  yield spell([verb, ...route.flatMap((segment) => segment.words)]);
  yield spell([...placed, ...via(operation)]);
}

const via = ({ method }: ApiOperation): string[] => ["via", method.toLowerCase()];
