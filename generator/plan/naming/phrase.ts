import { isPlural, nounKey, singular } from "../../../templates/model/nouns.ts";
import { deedOf, isPlainVerb, isVerb, verbOf } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS, wordSet } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isVersion, nameWords } from "./nouns.ts";
import { isDotted, mentions, pathWords, routeOf } from "./route.ts";

/** What an operation does, in its author's words. */
export interface Phrase {
  /** Absent when only the method tells. */
  verb?: string;
  /** What stood before the verb: `issues` in `issues/list-comments`. */
  scope: string[];
  object: string[];
}

const NOISE = wordSet("a an the api controller endpoint handler method async its");
const METHODS = wordSet("get post put patch delete head options");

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
  const last = routeOf(operation).at(-1);
  const word = last?.words.join("_") ?? "";
  if (
    last &&
    isDotted(operation) &&
    last.words.length === 1 &&
    !isPlural(word) &&
    (operation.method !== "GET" || isVerb(word))
  )
    return {
      verb: last.words[0],
      scope: routeOf(operation)
        .slice(0, -1)
        .flatMap(({ words }) => words),
      object: [],
    };
  if (!last?.isProcedure) return undefined;
  const at = Math.max(0, /^(?:batch|bulk|admin)$/.test(last.words[0] ?? "") ? last.words.findIndex(isVerb) : 0);
  return { verb: last.words[at], scope: last.words.slice(0, at), object: last.words.slice(at + 1) };
}

function fromId(operation: ApiOperation): Phrase | undefined {
  const words = idWords(operation);
  if (words.length === 0) return undefined;
  const at = verbIn(words, operation);
  if (at >= 0) return { verb: words[at], scope: words.slice(0, at), object: words.slice(at + 1) };
  // An id such as `sendamessage` is run together, and the path says more.
  const said = summaryVerb(operation);
  return said && words[0]?.startsWith(said) && !mentions(operation, words[0])
    ? undefined
    : { scope: [], object: words };
}

/** Where the verb stands among the words of an operationId, or -1. */
function verbIn(words: string[], operation: ApiOperation): number {
  // In `sendAs.get` and `orders/list-notes`, the verb opens the last part.
  const [afterMark = ""] = nameWords(/[./]([\w-]+)$/.exec(operation.id?.slice(0, 300) ?? "")?.[1] ?? "");
  if (isPlainVerb(afterMark) && words.includes(afterMark)) return words.lastIndexOf(afterMark);

  const route = routeOf(operation);
  const collections = route.flatMap(({ words, picked }) =>
    picked || words.some(isPlural) ? words.slice(isPlainVerb(words[0] ?? "") && words.length > 1 ? 1 : 0) : [],
  );
  const nouns = new Set(collections.map(nounKey));
  const end = words.findIndex((word, at) => at > 0 && PREPOSITIONS.has(word));
  const verbs = words.slice(0, end < 0 ? undefined : end).filter(isVerb);
  const first = words[0] as string;
  const deeds = verbs.filter((word) => !nouns.has(word));
  // `run` is the verb of `runJob`, but not of `runCancel` on /runs; `post` is not that of `postLogout`.
  const isClosing = (word: string): boolean => word === words.at(-1) || operation.method === "DELETE";
  const opens = deeds[0] === first && !/^(?:post|put|patch)$/.test(first);
  const known = opens
    ? first
    : (deeds.find(isPlainVerb) ?? deeds[0] ?? verbs.find((word) => word === first || !isClosing(word)));
  if (known) return words.indexOf(known);

  // A verb that we do not know closes the path, as in /messages/{id}/crosspost, or opens the id.
  const command = commandOf(operation);
  if (command && words.includes(command)) return words.lastIndexOf(command);
  const isNoun =
    isPlural(first) ||
    PREPOSITIONS.has(first) ||
    mentions(operation, first) ||
    first.startsWith(summaryVerb(operation) ?? " ");
  return operation.method === "GET" || isNoun ? -1 : 0;
}

/** The operationId without what frameworks add to it; nothing if it was made from the path or is a hash. */
function idWords(operation: ApiOperation): string[] {
  const { id = "", method, path } = operation;
  if (/(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8}|[{}]/i.test(id.slice(0, 300))) return [];
  const echo = `${path.replace(/\W/g, "_")}_${method.toLowerCase()}`;
  const bare = (id.endsWith(echo) ? id.slice(0, -echo.length) : id)
    .slice(0, 300)
    .replace(/Using(?:GET|POST|PUT|PATCH|DELETE)(?:_\d+)?$/, "")
    .replace(/-([\da-f]{4})$/, (suffix, hash) => (/\d/.test(hash) || !path.includes(hash) ? "" : suffix));
  // Of a dotted name, such as `drive.files.comments.list`, the last two parts say enough.
  const text = nameWords(bare.split(".").slice(-2).join(" ")).join(" ");
  const words = text.replace(/\b(re|un) /g, "$1").match(/\w+/g) ?? [];
  const inPath = new Set(pathWords(path));
  const rest = words.filter((word, at) => at > 0 && word !== "by" && !(METHODS.has(word) && at === words.length - 1));
  const said = new Set(words);
  const isGeneric = METHODS.has(words[0] ?? "") || /^(?:add|update)$/.test(words[0] ?? "");
  const isEcho =
    (isGeneric || words.at(-1) === method.toLowerCase()) &&
    rest.every((word) => inPath.has(word)) &&
    (rest.length === 0 ? isGeneric : [...inPath].every((word) => said.has(word) || word === "api" || isVersion(word)));
  const isRunTogether = words.some((word) => word.length > 16 && !inPath.has(word));
  if (isRunTogether || (isEcho && (rest.length > 1 || METHODS.has(words[0] ?? "")))) return [];
  return words
    .filter((word, at) => at < 3 || at < words.length - 1 || word !== "post" || method !== "POST" || inPath.has(word))
    .filter((word) => !isVersion(word) && (!NOISE.has(word) || mentions(operation, word)))
    .map((word) => (inPath.has(word) ? word : word.replace(/(?<=[a-z]{4})\d+$/, "")));
}

/** The word that closes the path, if it is something to do to an item and not a thing. */
function commandOf(operation: ApiOperation): string | undefined {
  const route = routeOf(operation);
  const last = route.at(-1);
  if (!last || last.picked || operation.method === "GET" || last.words.some(isPlural)) return undefined;
  const [word = ""] = last.words;
  if (nameWords(operation.summary ?? "")[0] === word || (nameWords(operation.id ?? "")[0] === word && route.length > 1))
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
  const at = last.words.findIndex((word, at) => (isMany ? at === 0 && isPlainVerb(word) : isVerb(word)));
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
