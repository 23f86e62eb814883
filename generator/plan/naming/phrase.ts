import { wordSet } from "../../../templates/runtime/catalog/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isPlural, isVersion, nameWords, nounKey, singular } from "./nouns.ts";
import { routeOf } from "./route.ts";
import { isVerb, PREPOSITIONS, verbOf } from "./verbs.ts";

/** What an operation does, in its author's words. */
export interface Phrase {
  /** Absent when only the method tells. */
  verb?: string;
  /** What stood before the verb: `issues` in `issues/list-comments`. */
  scope: string[];
  object: string[];
}

const NOISE = wordSet("a an the api controller endpoint handler async its");
const METHODS = wordSet("get post put patch delete head options");

const phrases = new WeakMap<ApiOperation, Phrase>();

export function phraseOf(operation: ApiOperation): Phrase {
  const phrase = phrases.get(operation) ?? fromId(operation) ?? fromPath(operation);
  phrases.set(operation, phrase);
  return phrase;
}

/** The verb that opens the summary. */
export const summaryVerb = ({ summary = "" }: ApiOperation): string | undefined =>
  verbOf(/^\W*([a-z]+)/.exec(summary.slice(0, 40).toLowerCase())?.[1] ?? "");

function fromId(operation: ApiOperation): Phrase | undefined {
  const words = idWords(operation);
  if (words.length === 0) return undefined;
  const route = routeOf(operation);
  const collections = route.flatMap(({ words, picked }) => words.filter((word) => picked || isPlural(word)));
  const nouns = new Set(collections.map(nounKey));
  const end = words.findIndex((word) => PREPOSITIONS.has(word));
  const verbs = words.slice(0, end < 1 ? undefined : end).filter(isVerb);
  // `run` is the verb of `runJob`, but not of `runCancel` on /runs.
  const verb = verbs.find((word) => !nouns.has(word)) ?? verbs.find((word) => word === words[0]);
  const first = words[0] as string;
  const leads = operation.method !== "GET" && !nouns.has(nounKey(first)) && !isPlural(first);
  const at = verb ? words.indexOf(verb) : leads && !route.some(({ key }) => key.startsWith(first)) ? 0 : -1;
  if (at >= 0) return { verb: words[at], scope: words.slice(0, at), object: words.slice(at + 1) };
  const last = route.at(-1);
  // A verb that we do not know, as in `messages.crosspost` on /messages/{id}/crosspost.
  if (last?.key === words.at(-1) && isCommand(operation))
    return { verb: words.at(-1), scope: words.slice(0, -1), object: [] };
  return { scope: [], object: words };
}

/** The operationId without what frameworks add to it; nothing if it was made from the path or is a hash. */
function idWords({ id = "", method, path }: ApiOperation): string[] {
  if (/(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8}/i.test(id.slice(0, 300)) || /[{}]/.test(id)) return [];
  const echo = `${path.replace(/\W/g, "_")}_${method.toLowerCase()}`;
  const bare = (id.endsWith(echo) ? id.slice(0, -echo.length) : id)
    .slice(0, 300)
    .replace(/Using(?:GET|POST|PUT|PATCH|DELETE)(?:_\d+)?$/, "");
  // Of a dotted name, such as `drive.files.comments.list`, the last two parts say enough.
  const words = nameWords(bare.split(".").slice(-2).join(" "));
  const inPath = new Set(nameWords(path));
  const rest = words.filter((word) => !METHODS.has(word) && word !== "by");
  const hasMethod = [words[0], words.at(-1)].includes(method.toLowerCase());
  const whole = rest.length > 1 && rest.length >= inPath.size && rest.every((word) => inPath.has(word));
  if (hasMethod && (whole || rest.length === 0)) return [];
  const kept = words.filter((word, at) => !isVersion(word) && (!NOISE.has(word) || isNoun(word, at, words, inPath)));
  return kept.map((word) => (inPath.has(word) ? word : word.replace(/(?<=[a-z]{4})\d+$/, "")));
}

/** `api` is noise in `UsersApi_list`, but not in `createApiKey`. */
const isNoun = (word: string, at: number, words: string[], inPath: Set<string>): boolean =>
  word.length > 2 && words.slice(0, at).some(isVerb) && (inPath.has(word) || inPath.has(`${word}s`) || word === "api");

/** Whether the path ends in something to do to an item, and not in a thing. */
function isCommand(operation: ApiOperation): boolean {
  const last = routeOf(operation).at(-1);
  if (!last || last.picked || operation.method === "GET") return false;
  return last.words.length === 1 && nameWords(operation.summary ?? "")[0] === last.words[0] && !isPlural(last.key);
}

function fromPath(operation: ApiOperation): Phrase {
  const route = routeOf(operation);
  const [parent, last] = [route.at(-2)?.words.map(singular) ?? [], route.at(-1)];
  if (!last) return { scope: [], object: [] };
  const { method } = operation;
  const at = last.words.findIndex(isVerb);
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
