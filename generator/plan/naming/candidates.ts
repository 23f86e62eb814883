import { abbreviate, isPlural, nounKey, singular } from "../../../templates/model/nouns.ts";
import { usualVerb } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isVersion, nameWords, withoutRepeats } from "./nouns.ts";
import { holds, mentions, pathWords, routeOf } from "./route.ts";
import { headOf, wordingOf } from "./wording.ts";

const AIM = 24;
export const LONGEST = 48;
/** Words that pick some of a kind and make no other kind of it. */
const QUALIFIER = /^(?:\w{3,}ed|all|my|current|latest|public|collection)$/;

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
  const others = text.replace(
    / (?:(?:for|of|by) )?(?:(?:authenticated|current|logged in) user|user current) |^ me (?=.)/,
    " ",
  );
  // "By username" goes without saying at /users/{username}, until a twin needs telling apart.
  const said = others.replace(/ by (\w+) $/, (by, key) =>
    operation.path.endsWith(`/{${key}}`) && !mentions(operation, key) ? " " : by,
  );
  const kept = withoutImplied(said.split(" ").filter(Boolean), implied, operation);
  const all = others === text ? kept : ["my", ...kept];
  if (all.join() !== "my") return [verb, ...all];
  if (verb === "list" || (verb === "get" && isPlural(words.at(-1) ?? ""))) return [verb, "mine"];
  return /^(?:get|update|delete)$/.test(verb) ? [verb, "me"] : [verb, "for", "me"];
}

function withoutImplied(words: string[], { name, common }: Implied, operation: ApiOperation): string[] {
  const thing = routeOf(operation).findLast(({ picked, words }) => picked || words.some(isPlural));
  const subject = [thing ?? [], routeOf(operation).slice(-1)].flat();
  // The `request` of "pull request" goes without saying, but not that of "review request".
  const isHead = (at: number): boolean =>
    at > 0 && at === words.length - 1 && !name.includes(nounKey(words[at - 1] ?? ""));
  const isCommon = (word: string, at: number): boolean =>
    common.has(nounKey(word)) &&
    !isHead(at) &&
    !name.includes(nounKey(word)) &&
    !subject.some((segment) => holds(segment, word));
  const isKindOfId = (word: string): boolean => subject.some((step) => holds(step, word) && holds(step, "id"));
  // Each phrase but the first opens with a preposition: "members", "of team".
  const phrases: string[][] = [[]];
  for (const word of words.filter((word, at) => !isCommon(word, at)))
    if (PREPOSITIONS.has(word) && !mentions(operation, word)) phrases.push([word]);
    else phrases.at(-1)?.push(word);
  const [things = [], ...others] = phrases;
  const kept = withoutName(things, name, operation);
  // The domain is implied once: `tasks.list_for_parent_task`.
  const isSaid = kept.length < things.length;
  const rest = others.flatMap(([preposition = "", ...nouns]) => {
    const left = isSaid || withoutName(nouns, name, operation).length > 0 ? nouns : [];
    return left.length > 0 || (nouns.length === 0 && preposition === words.at(-1)) ? [preposition, ...left] : [];
  });
  return (
    [...kept, ...rest]
      .join(" ")
      .replace(/(?:^| )(?:by|with) (\w+ )?ids?$/, (by, kind = "") => (isKindOfId(kind.trim()) ? by : ""))
      .match(/\S+/g) ?? []
  );
}

/**
 * A noun phrase without the domain's name. Within a longer name it stays, since a "bank account" is no account, and a
 * "line item type" no line type.
 */
function withoutName(words: string[], name: string[], operation: ApiOperation): string[] {
  const keys = words.map(nounKey);
  const owners = routeOf(operation).slice(0, -1);
  const isOwner = (word: string): boolean => owners.some((segment) => segment.picked && holds(segment, word));
  for (let from = 0; from < words.length; from++) {
    const before = words.slice(0, from);
    if (
      !before.every((word) => isOwner(word) || QUALIFIER.test(word)) &&
      !(from <= 2 && /^(?:and|or)$/.test(words[0] ?? ""))
    )
      break;
    const length = [4, 3, 2, 1].find(
      (length) => from + length <= keys.length && isName(keys.slice(from, from + length), name),
    );
    if (length === undefined) continue;
    const after = words.slice(from + length);
    // "Project labels" in the domain `labels` are labels for a project.
    return after.length === 0 && before.some(isOwner) && !before.some((word) => QUALIFIER.test(word))
      ? ["for", ...before.map(singular)]
      : [...before, ...after];
  }
  return words.length > 1 && keys[0] === name[0] && !name.includes("and") && !name.includes(keys[1] ?? "")
    ? words.slice(1)
    : words;
}

/** The name may be run together (`readlists`, `ReadList`), or be said by its last words alone. */
const isName = (keys: string[], name: string[]): boolean =>
  !name.includes("and") && name.some((_, from) => nounKey(keys.join("")) === name.slice(from).join(""));

export function spell([verb = "", ...nouns]: string[]): string {
  const words = [verb, ...withoutRepeats(nouns)];
  const all = words.join("_").length > AIM ? words.map(abbreviate) : words;
  // The verb and the last words tell the most.
  while (all.length > 2 && all.join("_").length > LONGEST) all.splice(1, 1);
  const name = all.join("_").replace(/^(?![a-z])/, "call_");
  return name.slice(0, LONGEST).replace(/_$/, "");
}

/** Names that say less than a long `words` does, from the fullest to the barest. */
export function shorterNames(words: string[], operation: ApiOperation): string[] {
  // An owner that the path names goes without saying, until a twin needs telling apart.
  const isOwned =
    words[1] === "for" &&
    /^(?:list|get|create|update|delete)$/.test(words[0] ?? "") &&
    words.slice(2).every((word) => mentions(operation, word));
  if (isOwned && routeOf(operation).some(({ picked }) => picked)) return [spell(words.slice(0, 1))];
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
  // A preposition stays while something follows it.
  const essential = turned
    .filter(
      (word, at) => isEssential(word) || PREPOSITIONS.has(word) || (at > head && /^(?:as|to|by)$/.test(preposition)),
    )
    .filter((word, at, kept) => !PREPOSITIONS.has(word) || !PREPOSITIONS.has(kept[at + 1] ?? "of"));
  if (essential.length > 2) forms.push(essential);
  // The last step of the path that a name says is what tells the operation from its parent.
  const last = routeOf(operation).findLast((step) => words.some((word) => holds(step, word)));
  const tells = (form: string[]): boolean => !last || form.some((word) => holds(last, word));
  const names = forms
    .filter(tells)
    .map(spell)
    .filter((name) => name.length < spell(words).length);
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

  const full = wordingOf(operation).words;
  const ours = full.filter((word) => said.has(nounKey(word)) || (rival && !wordingOf(rival).words.includes(word)));
  if (ours.length > rest.length && ours.some((word) => !said.has(nounKey(word)) && mentions(operation, word)))
    yield spell([verb, ...ours]);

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
  yield spell([verb, ...full]);
  for (const text of [operation.id, operation.summary]) {
    const own = nameWords(text ?? "").filter((word) => !/\d|^(?:an?|the)$/.test(word));
    if (own.length > 1 && own.length < 7 && usualVerb(own[0] ?? "") === verb) yield spell(own);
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
