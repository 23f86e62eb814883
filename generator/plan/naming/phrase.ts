import { wordSet } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isPlural, isVersion, nameWords, nounKey, singular } from "./nouns.ts";
import { isDotted, mentions, pathWords, routeOf } from "./route.ts";
import { isPlainVerb, isVerb, PREPOSITIONS, verbOf } from "./verbs.ts";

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
  if (last && isDotted(operation) && last.words.length === 1 && !isPlural(last.words.join()) && last.key !== "info")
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
  const route = routeOf(operation);
  const collections = route.flatMap(({ words, picked }) => words.filter((word) => picked || isPlural(word)));
  const nouns = new Set(collections.map(nounKey));
  const end = words.findIndex((word) => PREPOSITIONS.has(word));
  const verbs = words.slice(0, end < 1 ? undefined : end).filter(isVerb);
  const first = words[0] as string;
  const deeds = verbs.filter((word) => !nouns.has(word));
  // `run` is the verb of `runJob`, but not of `runCancel` on /runs; `post` is not that of `postLogout`.
  const isClosing = (word: string): boolean => word === words.at(-1) || operation.method === "DELETE";
  const opens = deeds[0] === first && !/^(?:post|put|patch)$/.test(first);
  const verb = opens
    ? first
    : (deeds.find(isPlainVerb) ?? deeds[0] ?? verbs.find((word) => word === first || !isClosing(word)));
  const isNoun = nouns.has(nounKey(first)) || isPlural(first);
  const isSaid = nameWords(operation.summary ?? "")[0] === first && route.at(-1)?.words[0] === first;
  const leads = operation.method !== "GET" && !isNoun && (isSaid || !route.some(({ key }) => key.startsWith(first)));
  const at = verb ? words.indexOf(verb) : leads ? 0 : -1;
  if (at >= 0) return { verb: words[at], scope: words.slice(0, at), object: words.slice(at + 1) };
  const last = route.at(-1);
  // A verb that we do not know, as in `messages.crosspost` on /messages/{id}/crosspost.
  const isSetApart = operation.method === "POST" && /[._/][a-z]+$/i.test(operation.id ?? "");
  if (last?.words.join() === words.at(-1) && (isCommand(operation) || (isSetApart && !isPlural(words.at(-1) ?? ""))))
    return { verb: words.at(-1), scope: words.slice(0, -1), object: [] };
  return { scope: [], object: words };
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
    .filter((word) => !isVersion(word) && (!NOISE.has(word) || mentions(operation, word)))
    .map((word) => (inPath.has(word) ? word : word.replace(/(?<=[a-z]{4})\d+$/, "")));
}

/** Whether the path ends in something to do to an item, and not in a thing. */
function isCommand(operation: ApiOperation): boolean {
  const last = routeOf(operation).at(-1);
  if (!last || last.picked || operation.method === "GET") return false;
  return (
    last.words.length === 1 && nameWords(operation.summary ?? "")[0] === last.words[0] && !last.words.some(isPlural)
  );
}

function fromPath(operation: ApiOperation): Phrase {
  const route = routeOf(operation);
  const [parent, last] = [route.at(-2)?.words.map(singular) ?? [], route.at(-1)];
  if (!last) return { scope: [], object: [] };
  const { method } = operation;
  const at = last.words.findIndex(last.words.some(isPlural) ? isPlainVerb : isVerb);
  const verb = last.words[at] ?? "";
  const fits = method === "POST" || method === "GET" || (method !== "DELETE" && at === 0);
  // A GET of /archive or /review fetches a thing of that name.
  const isThing = method === "GET" && ["get", "list"].includes(summaryVerb(operation) ?? "") && verb !== "search";
  if (at >= 0 && fits && (!isThing || verb === "get" || verb === "list") && (!last.picked || verb !== last.key))
    return { verb, scope: at > 0 ? last.words.slice(0, at) : parent, object: last.words.slice(at + 1) };
  if (isCommand(operation)) return { verb: last.words[0], scope: parent, object: [] };
  const isNamed = last.picked || last.words.some(isPlural);
  const scope = isNamed && !route.at(-2)?.picked ? [] : parent;
  return { scope, object: last.words };
}
