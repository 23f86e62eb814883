import { ASKING } from "../../../templates/model/effects.ts";
import { isPlural, nounKey, singular } from "../../../templates/model/nouns.ts";
import { deedOf, isPlainVerb, isVerb, usualVerb, verbOf } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS, STOP_WORDS } from "../../../templates/model/vocabulary.ts";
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

const UNDOING = /^un(?!read|i|der|.*ed$).{3}/;
const NOUN_ENDING = /(?:ion|ment|[ae]nce|ity|ship|ing|us|data|ress)$/;

/** What frameworks put at the end of every id of a method. */
const ENDINGS: Record<string, string> = {
  GET: "get",
  POST: "create",
  PUT: "update",
  PATCH: "update",
  DELETE: "delete",
};

const phrases = new WeakMap<ApiOperation, Phrase>();

export function phraseOf(operation: ApiOperation): Phrase {
  const phrase = phrases.get(operation) ?? fromProcedure(operation) ?? fromId(operation) ?? fromPath(operation);
  phrases.set(operation, phrase);
  return phrase;
}

const openingOf = ({ summary = "" }: ApiOperation): string[] => nameWords(summary.slice(0, 40));

/** The verb that opens the summary. An article after it shows a verb that no list has: "Pledge an amount". */
export function summaryVerb(operation: ApiOperation): string | undefined {
  const [first = "", next = ""] = openingOf(operation);
  const isOrder = /^(?:an?|the)$/.test(next) && !/(?:s|ing|^return)$/.test(first) && !STOP_WORDS.has(first);
  // Whatever such a verb is, it adds one to a collection.
  const last = routeOf(operation).at(-1);
  return verbOf(first) ?? (isOrder && (last?.picked || !last?.words.some(isPlural)) ? first : undefined);
}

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
  // In `orders_cancel_create`, the path has the verb and `create` is only the method.
  const ending = words.at(-1) as string;
  if (
    usualVerb(ending) === ENDINGS[operation.method] &&
    !mentions(operation, ending) &&
    !operation.id?.endsWith(`.${ending}`)
  ) {
    const isFromPath = words.length > 1 && words.slice(0, -1).every((word) => mentions(operation, word));
    const { verb } = fromPath(operation);
    if (isFromPath && verb && (operation.method !== "GET" || ASKING.has(verb))) return undefined;
    // In `order_change_request_read`, a change is a thing.
    if (
      /^(?:GET|DELETE)$/.test(operation.method) &&
      !isPlainVerb(words[0] as string) &&
      !METHODS.has(words[0] as string)
    )
      return { verb: ending, scope: words.slice(0, -1), object: [] };
  }
  const at = verbIn(words, operation);
  if (at < 0) return { scope: [], object: words };
  const scope = words.slice(0, at).filter((word) => !METHODS.has(word) || mentions(operation, word));
  return { verb: words[at], scope, object: words.slice(at + 1) };
}

/** Where the verb stands among the words of an operationId, or -1. */
function verbIn(words: string[], operation: ApiOperation): number {
  // In `sendAs.get` and `orders/list-notes`, the verb opens the last part.
  const [afterMark = ""] = nameWords(/[./]([\w-]+)$/.exec(operation.id?.slice(0, 300) ?? "")?.[1] ?? "");
  const isGet = operation.method === "GET";
  const isCommand =
    !isGet && afterMark === words.at(-1) && (isVerb(afterMark) || afterMark === commandOf(operation, true));
  if ((isPlainVerb(afterMark) || isCommand) && words.includes(afterMark)) return words.lastIndexOf(afterMark);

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
  // A verb that we do not know closes the path, as in /messages/{id}/crosspost, opens the summary, or undoes another.
  const command = commandOf(operation);
  const isSaid = (word: string): boolean =>
    !isGet &&
    !nouns.has(nounKey(word)) &&
    !METHODS.has(word) &&
    (word === openingOf(operation)[0] || UNDOING.test(word));
  const known = opens
    ? first
    : (deeds.find(isPlainVerb) ??
      (command === first ? first : deeds[0]) ??
      verbs.find((word) => !isGet && (word === first || !isClosing(word))) ??
      words.find((word) => word === command) ??
      words.find((word) => isSaid(word) && !isPlural(word) && !NOUN_ENDING.test(word)));
  if (known) return words.indexOf(known);
  return isGet || isPlural(first) || PREPOSITIONS.has(first) || mentions(operation, first) ? -1 : 0;
}

/** The word that closes the path, if it is something to do to an item and not a thing. */
function commandOf(operation: ApiOperation, closesId = false): string | undefined {
  const route = routeOf(operation);
  const last = route.at(-1);
  if (!last || last.picked || operation.method === "GET" || last.words.some(isPlural)) return undefined;
  const [word = ""] = last.words;
  const [opening = ""] = nameWords((operation.summary ?? operation.description ?? "").slice(0, 40));
  if (
    UNDOING.test(word) ||
    opening === word ||
    (nameWords(operation.id ?? "")[0] === word && route.length + last.words.length > 2)
  )
    return word;
  const makes =
    operation.reply.status === 201 ||
    /^(?:create|add|upload|set)$/.test(summaryVerb(operation) ?? "") ||
    verbOf(opening) === "create";
  const isOnItem =
    operation.method === "POST" && last.words.length === 1 && (closesId || route.some(({ picked }) => picked));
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
  // A path's first step, or an owner's, is mostly the domain. A later one tells: /server/blocklist/hosts.
  const isInner = route.length > 2 && !route.at(-3)?.picked && parent.join() !== "me";
  const scope = isNamed && !route.at(-2)?.picked && !isInner ? [] : parent;
  return { scope, object: last.words };
}
