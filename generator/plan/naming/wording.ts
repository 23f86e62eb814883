import { ASKING, DESTROYING } from "../../../templates/model/effects.ts";
import { isPlural, nounKey, singular } from "../../../templates/model/nouns.ts";
import { isPlainVerb, isVerb, usualVerb } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nameWords, withoutRepeats } from "./nouns.ts";
import { METHODS } from "./operation-id.ts";
import { type Phrase, phraseOf, summaryVerb } from "./phrase.ts";
import { holds, mentions, pathWords, routeOf } from "./route.ts";

/** An operation as a verb and the words after it, with the same verb for the same deed in every API. */
export interface Wording {
  verb: string;
  words: string[];
}

const MANNERS = /^(?:bulk|batch|force)$/;

const PLAIN_WRITES = /^(?:create|add|update)$/;

const wordings = new WeakMap<ApiOperation, Wording>();

export function wordingOf(operation: ApiOperation): Wording {
  const wording = wordings.get(operation) ?? readWording(operation);
  wordings.set(operation, wording);
  return wording;
}

function readWording(operation: ApiOperation): Wording {
  const given = withClosingVerb(phraseOf(operation), operation);
  // `Orders.findAll` and `Orders.findOne` are a plain list and a plain get.
  const isBare = given.scope.length > 0 && /^(?:find|get),(?:all|one)$/.test([given.verb, ...given.object].join());
  const phrase = isBare ? { ...given, verb: undefined, object: [] } : given;
  const said = new Set(phrase.object.map(nounKey));
  const manner = phrase.scope.filter((word) => MANNERS.test(word) && word === phrase.scope.at(-1) && phrase.verb);
  const isObject = phrase.object.length === 0 || PREPOSITIONS.has(phrase.object[0] as string);
  // In `storeListOrders`, `store` may only repeat the tag.
  const tag = isObject ? [] : nameWords(operation.tags[0] ?? "").map(nounKey);
  const isTag = (noun: string): boolean => tag.includes(nounKey(noun)) && !mentions(operation, noun);
  const scope = phrase.scope.filter((noun) => !said.has(nounKey(noun)) && !manner.includes(noun) && !isTag(noun));
  const isItem = (noun: string): boolean => routeOf(operation).some((step) => step.picked && holds(step, noun));
  // In `addOrUpdateLabel`, the second verb belongs with the first.
  const joined = /^(?:and|or)$/.test(phrase.object[0] ?? "") ? 2 : 0;
  let words = [
    ...phrase.object.slice(0, joined),
    ...scope.map((noun, at) => (isObject && (at === scope.length - 1 || !isItem(noun)) ? noun : singular(noun))),
    ...phrase.object.slice(joined),
  ];
  // In `getOrdersOrderId`, the last words only repeat the path's parameter.
  if (
    words.at(-1) === "id" &&
    !words.some((noun) => PREPOSITIONS.has(noun)) &&
    /id\}$/i.test(operation.path) &&
    !mentions(operation, "id")
  ) {
    words.pop();
    if (words.slice(0, -1).some((noun) => nounKey(noun) === nounKey(words.at(-1) ?? ""))) words.pop();
  }
  const head = headOf(words, operation);
  const verb = chooseVerb(operation, phrase.verb, words[head] ?? "");
  const last = routeOf(operation).at(-1);
  if (verb === "list" && words[head] && !isPlural(words[head])) words[head] = pluralIn(operation, words[head]);
  const isOne = last?.picked || (verb === "create" && (isObject || !phrase.verb));
  // These repeat the path's plural, also where they mean one item.
  const isPathsNoun = isObject || !phrase.verb || operation.id?.endsWith("_");
  if (verb !== "list" && isOne && isPathsNoun && words[head]) words[head] = singular(words[head]);
  const filler = verb === "list" ? /^(?:list|of)$/ : /^(?:one|single|new|specific)$/;
  if (verb === "list" && !mentions(operation, "all"))
    words = words.filter((noun, at) => noun !== "all" || PREPOSITIONS.has(words[at - 1] ?? ""));
  while (filler.test(words[0] ?? "") && !operation.path.includes(`/${words[0]}`)) words.shift();
  // `list_variables_list` stutters; `list_mailing_lists` does not.
  const isEcho = (noun: string, at: number): boolean =>
    (singular(noun) === verb || (at === words.length - 1 && verb.length > 7 && noun.startsWith(verb.slice(0, -2)))) &&
    !(verb === "list" && mentions(operation, noun)) &&
    !PREPOSITIONS.has(words[at - 1] ?? "");
  return { verb: [...manner, verb].join("_"), words: withoutRepeats(words.filter((noun, at) => !isEcho(noun, at))) };
}

/** A noun in the plural, if the path or the prose has it so: not every noun has one. */
function pluralIn(operation: ApiOperation, noun: string): string {
  const last = routeOf(operation).at(-1)?.words.at(-1) ?? "";
  if (isPlural(last) && singular(last).endsWith(noun)) return last.slice(singular(last).length - noun.length);
  const prose = nameWords(`${operation.summary ?? ""} ${operation.description ?? ""}`);
  return prose.find((word) => word !== noun && singular(word) === noun) ?? noun;
}

/** In `postOrdersDelete` on /orders/delete, `post` is only the method. */
function withClosingVerb(phrase: Phrase, operation: ApiOperation): Phrase {
  const last = routeOf(operation).at(-1);
  const closing = last?.words.join() ?? "";
  const isMethod = operation.method === "POST" && [undefined, "post", "create"].includes(phrase.verb);
  if (!isMethod || last?.picked || !isPlainVerb(closing) || phrase.object.at(-1) !== closing) return phrase;
  return { verb: closing, scope: [...phrase.scope, ...phrase.object.slice(0, -1)], object: [] };
}

/** Whether an operationId's verb, which authors often copy from a neighbour, goes against the method. */
function contradicts(verb: string, operation: ApiOperation): boolean {
  const { method } = operation;
  const said = summaryVerb(operation);
  if (said === verb || pathWords(operation.path).includes(verb)) return false;
  if (method === "GET")
    return isPlainVerb(verb) && !ASKING.has(verb) && (ASKING.has(said ?? "") || (PLAIN_WRITES.test(verb) && !said));
  // Frameworks end the id of any POST so.
  if (method === "POST" && operation.id?.endsWith("_create") && ASKING.has(said ?? "")) return true;
  if (method === "DELETE") return ASKING.has(verb) || /^(?:create|add|update|edit|set)$/.test(verb);
  return (
    (/^(?:get|list)$/.test(verb) || verb === "delete") &&
    (method !== "POST" || PLAIN_WRITES.test(said ?? "")) &&
    !DESTROYING.has(said ?? "") &&
    !ASKING.has(said ?? "")
  );
}

/** Where the main noun stands: before the first preposition that is not part of a name in the path. */
export function headOf(words: string[], operation: ApiOperation): number {
  const end = words.findIndex((word, at) => at > 0 && PREPOSITIONS.has(word) && !mentions(operation, word));
  return (end < 0 ? words.length : end) - 1;
}

function chooseVerb(operation: ApiOperation, given: string | undefined, head: string): string {
  const { method } = operation;
  const isInPath = (verb: string): boolean => routeOf(operation).at(-1)?.words[0] === verb;
  const isMethod =
    given === undefined ||
    contradicts(given, operation) ||
    (METHODS.has(given) && given !== "get" && given !== "delete" && !isInPath(given));
  const isPlainFind = given === "find" && /^(?:all|one)$/.test(phraseOf(operation).object[0] ?? "");
  const verb = isMethod || isPlainFind ? methodVerb(operation) : usualVerb(given);
  if (verb !== "get") return verb;
  const isMarking = method === "PUT" || method === "PATCH" || (method === "POST" && operation.path.endsWith("read"));
  if (given === "read" && isMarking) return "mark_read";
  const last = routeOf(operation).at(-1);
  const { schema } = operation.reply;
  if (schema?.type === "array") return isPlural(head) || !last?.picked ? "list" : "get";
  const saysList = /^(?:lists?|\w+ (?:all|(?:a |the )?(?:\w+ )?list of))\b/i.test(
    operation.summary ?? operation.description ?? "",
  );
  const isCollection =
    isPlural(head) &&
    (!last?.picked || (saysList && given === "get")) &&
    !/^(?:settings|details|stats|preferences)$/.test(head);
  // The author's own `get` stands unless the reply looks like a list in an envelope.
  const isEnvelope =
    /list|page[a-z]|pagina|collection/i.test(schema?.ref ?? "") ||
    Object.values(schema?.properties ?? {}).some(({ type }) => type === "array") ||
    operation.parameters.some(({ name }) => /^(?:page|offset|cursor|limit)$/.test(name));
  return isCollection && (given !== "get" || !schema || isEnvelope || saysList) ? "list" : "get";
}

function methodVerb(operation: ApiOperation): string {
  const { method } = operation;
  if (method === "GET") return "get";
  if (method === "HEAD") return "check";
  if (method === "QUERY") return "search";
  if (method !== "POST" && method !== "PUT" && method !== "PATCH") return nameWords(method).join("_");
  const said = summaryVerb(operation);
  if (said && !/^(?:post|put|patch)$/.test(said) && (method === "POST" || !ASKING.has(said))) return usualVerb(said);
  const last = routeOf(operation).at(-1);
  return method === "POST" && (!last?.picked || isVerb(last.words.join())) ? "create" : "update";
}
