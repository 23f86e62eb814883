import type { ApiOperation } from "../../openapi/api.ts";
import { abbreviate, isVersion, nameWords, nounKey, singular } from "./nouns.ts";
import { mentions, pathWords, routeOf } from "./route.ts";
import { PREPOSITIONS } from "./verbs.ts";
import { headOf, wordingOf } from "./wording.ts";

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
  const isMine = verb === "list" && /.\/me(?:\/\w+)?$/.test(operation.path) && !/users?\/me/.test(operation.path);
  const text = ` ${words.map((word) => (isMine && word === "user" ? "current user" : word)).join(" ")} `;
  const others = text.replace(/ (?:(?:for|of|by) )?(?:(?:authenticated|current|logged in) user|user current) /, " ");
  // "By username" goes without saying at /users/{username}, until a twin needs telling apart.
  const said = others.replace(/ by (\w+) $/, (by, key) =>
    operation.path.endsWith(`/{${key}}`) && !mentions(operation, key) ? " " : by,
  );
  const kept = withoutImplied(said.split(" ").filter(Boolean), implied);
  const all = others === text ? kept : ["my", ...kept];
  if (all.join() !== "my") return [verb, ...all];
  return verb === "list" ? [verb, "mine"] : /^(?:get|update|delete)$/.test(verb) ? [verb, "me"] : [verb, "for", "me"];
}

function withoutImplied(words: string[], { name, common }: Implied): string[] {
  const keys = words.map(nounKey);
  const dropped = keys.map((key) => common.has(key) && !name.includes(key));
  for (let from = 0; from < keys.length; from++) {
    const to = [name.length, name.length + 1, 1].find((length) => isName(keys.slice(from, from + length), name));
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

/** The name may be written in more or fewer words (`readlists`, `ReadList`), or have lost a middle one to fit. */
const isName = (keys: string[], name: string[]): boolean =>
  keys.join("") === name.join("") || (keys.length === 3 && `${keys[0]} ${keys[2]}` === name.join(" "));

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
  const head = headOf(words, operation);
  const [verb = "", ...things] = words.slice(0, head + 1);
  const [preposition = "", ...owner] = words.slice(head + 1);
  const isOwner = things.length > 0 && /^(?:for|of|in|on)$/.test(preposition);
  // "list runners for org" becomes "list org runners".
  const turned = isOwner && owner.length < 3 ? [verb, ...owner, ...things] : words;
  const isEssential = (word: string): boolean =>
    [verb, things.at(-1), "my", "all", "not"].includes(word) || mentions(operation, word);
  const forms = [turned];
  if (isOwner || (things.length > 0 && preposition === "from")) forms.push([verb, ...things]);
  const essential = turned.filter(
    (word, at) => isEssential(word) || (!isOwner && at > head && /^(?:as|to|by)$/.test(preposition)),
  );
  if (essential.length > 2) forms.push(essential);
  const names = forms.map(spell).filter((name) => name.length < spell(words).length);
  const fitting = names.filter((name) => name.length <= AIM);
  return [...new Set([...fitting, ...names.toSorted((a, b) => a.length - b.length)])];
}

/** Names that say what sets an operation apart from `rival`, which has the plain name, best first. */
export function* longerNames(words: string[], operation: ApiOperation, rival?: ApiOperation): Generator<string> {
  const [verb = "", ...rest] = words;
  const said = new Set(words.map(nounKey));
  const theirs = new Set(rival ? pathWords(rival.path).map(nounKey) : []);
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
  for (const name of parameters.toReversed()) {
    const by = nameWords(name).filter((word) => !said.has(nounKey(word)) && word !== "or");
    if (by.length > 0) yield spell([...placed, "by", ...by.slice(-2)]);
  }
  const marks = pathWords(operation.path).filter((word) => isNew(word) && !/^\d+$/.test(word));
  for (const mark of [...marks.filter(isVersion), ...marks]) yield spell([...placed, mark]);
  const full = wordingOf(operation).words;
  yield spell([verb, ...full]);
  for (const text of [operation.id, operation.summary]) {
    const own = nameWords(text ?? "").filter((word) => !/\d|^(?:an?|the)$/.test(word));
    if (own.length > 1 && own.length < 7) yield spell(own);
  }
  yield spell([verb, ...route.flatMap((segment) => segment.words)]);
  // A path too deep to spell out keeps a word for each step, and then gives up its inner steps.
  const things = route.map((segment) =>
    segment.words.filter((word) => word !== verb && !operation.path.includes(`${word}.`)),
  );
  const [last = [], ...parents] = things.filter((thing) => thing.length > 0).reverse();
  const steps = parents
    .reverse()
    .slice(1)
    .map((thing) => singular(thing.at(-1) as string));
  const thing = last.toSpliced(1, last.length - 2);
  for (let gap = 0; gap < steps.length; gap++)
    for (let at = 0; at + gap <= steps.length; at++)
      yield spell([verb, ...new Set([...steps.toSpliced(at, gap), ...thing])]);
  yield spell([...placed, ...via(operation)]);
}

const via = ({ method }: ApiOperation): string[] => ["via", method.toLowerCase()];
