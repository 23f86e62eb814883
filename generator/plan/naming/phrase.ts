import { ASKING } from "../../../templates/model/effects.ts";
import { isPlural, nounKey, singular } from "../../../templates/model/nouns.ts";
import { deedOf, isPlainVerb, isVerb, verbOf } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nameWords } from "./nouns.ts";
import { idWords, METHODS } from "./operation-id.ts";
import { isDotted, mentions, routeOf, type Segment } from "./route.ts";

/** What an operation does, in its author's words. */
export interface Phrase {
  /** Absent when only the method tells. */
  verb?: string;
  /** What stood before the verb: `issues` in `issues/list-comments`. */
  scope: string[];
  object: string[];
}

const NOUN_ENDING = /(?:ion|ment|[ae]nce|ity|ship|ing|us|data|ress)$/;

const phrases = new WeakMap<ApiOperation, Phrase>();

export function phraseOf(operation: ApiOperation): Phrase {
  const phrase = phrases.get(operation) ?? fromProcedure(operation) ?? fromId(operation) ?? fromPath(operation);
  phrases.set(operation, phrase);
  return phrase;
}

/** The verb that opens the summary. */
export const summaryVerb = ({ summary = "" }: ApiOperation): string | undefined =>
  verbOf(/^\W*([a-z]+)/.exec(summary.slice(0, 40).toLowerCase())?.[1] ?? "");

function fromProcedure(operation: ApiOperation): Phrase | undefined {
  const route = routeOf(operation);
  const last = route.at(-1);
  const word = last?.words.length === 1 && isDotted(operation) ? last.words.join() : "";
  if (word && !isPlural(word) && (operation.method !== "GET" || isVerb(word)))
    return { verb: word, scope: route.slice(0, -1).flatMap(({ words }) => words), object: [] };
  if (!last?.isProcedure) return undefined;
  const at = Math.max(0, /^(?:batch|bulk|admin)$/.test(last.words[0] ?? "") ? last.words.findIndex(isVerb) : 0);
  return { verb: last.words[at], scope: last.words.slice(0, at), object: last.words.slice(at + 1) };
}

function fromId(operation: ApiOperation): Phrase | undefined {
  const words = idWords(operation);
  if (words.length === 0) return undefined;
  const at = verbIn(words, operation);
  if (at < 0) return { scope: [], object: words };
  const scope = words.slice(0, at).filter((word) => !METHODS.has(word) || mentions(operation, word));
  return { verb: words[at], scope, object: words.slice(at + 1) };
}

/** Where the verb stands among the words of an operationId, or -1. */
function verbIn(words: string[], operation: ApiOperation): number {
  // In `sendAs.get` and `orders/list-notes`, the verb opens the last part.
  const [afterMark = ""] = nameWords(/[./]([\w-]+)$/.exec(operation.id?.slice(0, 300) ?? "")?.[1] ?? "");
  if (isPlainVerb(afterMark) && words.includes(afterMark)) return words.lastIndexOf(afterMark);

  const isGet = operation.method === "GET";
  if (isGet && ASKING.has(words[0] ?? "")) return 0;
  // The words of a collection's name are nouns. But /clearCaches clears, unless the id or the summary says that it gets.
  const collections = routeOf(operation).filter(({ words, picked }) => picked || words.some(isPlural));
  const gets = words.includes("get") || ASKING.has(summaryVerb(operation) ?? "");
  const opensWithVerb = (segment: Segment): boolean =>
    isPlainVerb(segment.words[0] ?? "") && (isGet ? !gets : !segment.picked);
  const nouns = new Set(collections.flatMap((one) => one.words.slice(opensWithVerb(one) ? 1 : 0).map(nounKey)));
  const end = words.findIndex((word, at) => at > 0 && PREPOSITIONS.has(word));
  const verbs = words.slice(0, end < 0 ? undefined : end).filter(isVerb);
  const first = words[0] as string;
  const deeds = verbs.filter((word) => !nouns.has(word));
  // `run` is the verb of `runJob`, but not of `runCancel` on /runs; `post` is not that of `postLogout`.
  const isClosing = (word: string): boolean => word === words.at(-1) || operation.method === "DELETE";
  const opens = deeds[0] === first && !/^(?:post|put|patch)$/.test(first);
  const known = opens
    ? first
    : (deeds.find(isPlainVerb) ?? deeds[0] ?? verbs.find((word) => !isGet && (word === first || !isClosing(word))));
  if (known) return words.indexOf(known);

  // A verb that we do not know closes the path, as in /messages/{id}/crosspost, or opens the id.
  const command = commandOf(operation);
  if (command && words.includes(command)) return words.lastIndexOf(command);
  return isGet || isPlural(first) || PREPOSITIONS.has(first) || mentions(operation, first) ? -1 : 0;
}

/** The word that closes the path, if it is something to do to an item and not a thing. */
function commandOf(operation: ApiOperation): string | undefined {
  const route = routeOf(operation);
  const last = route.at(-1);
  if (!last || last.picked || operation.method === "GET" || last.words.some(isPlural)) return undefined;
  const [word = ""] = last.words;
  if (
    nameWords(operation.summary ?? "")[0] === word ||
    (nameWords(operation.id ?? "")[0] === word && route.length + last.words.length > 2)
  )
    return word;
  const makes = operation.reply.status === 201 || /^(?:create|add|upload|set)$/.test(summaryVerb(operation) ?? "");
  const isOnItem = operation.method === "POST" && last.words.length === 1 && route.some(({ picked }) => picked);
  return isOnItem && !makes && !NOUN_ENDING.test(word) ? word : undefined;
}

function fromPath(operation: ApiOperation): Phrase {
  const route = routeOf(operation);
  const [parent, last] = [route.at(-2)?.words.map(singular) ?? [], route.at(-1)];
  if (!last) return { scope: [], object: [] };
  const { method } = operation;
  const isMany = last.words.some(isPlural);
  // In /saved_search_results, a search is a thing.
  const at = last.words.findIndex((word, at) =>
    isMany ? isPlainVerb(word) && (at !== last.words.length - 2 || !ASKING.has(word) || at === 0) : isVerb(word),
  );
  const verb = last.words[at] ?? "";
  const fits =
    method === "GET"
      ? isPlainVerb(verb) || deedOf(verb) === "get"
      : method === "POST" || (method !== "DELETE" && at === 0);
  // A GET of /archive or /review fetches a thing of that name.
  const isThing = method === "GET" && ["get", "list"].includes(summaryVerb(operation) ?? "") && verb !== "search";
  if (at >= 0 && fits && (!isThing || verb === "get" || verb === "list") && (!last.picked || verb !== last.key))
    return { verb, scope: at > 0 ? last.words.slice(0, at) : parent, object: last.words.slice(at + 1) };
  if (commandOf(operation)) return { verb: last.words[0], scope: parent, object: last.words.slice(1) };
  const isNamed = last.picked || isMany;
  const scope = isNamed && !route.at(-2)?.picked ? [] : parent;
  return { scope, object: last.words };
}
