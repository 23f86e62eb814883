import type { Risk } from "../../../templates/model/plan/action.ts";
import { wordSet } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isPlural, nameWords } from "../naming/nouns.ts";
import { phraseOf, summaryVerb } from "../naming/phrase.ts";
import { isDotted, routeOf } from "../naming/route.ts";
import { ASKING, CHANGING, DESTROYING, PREPOSITIONS, verbOf } from "../naming/verbs.ts";

const SAFE_METHODS = wordSet("GET HEAD OPTIONS TRACE");
/** At the end of a path, these cannot be the name of a thing to fetch. */
const PLAIN_DEEDS = wordSet("delete destroy remove purge revoke cancel logout logoff signout unsubscribe");
/** A POST that "gets" one of these makes it, or runs whatever it is given. */
const NOT_MERELY_READ = /^(?:token|session|credential|password|otp|lock|lease|sale|sql|graphql|statement|next|new)s?$/;

/** Judges by method and name. When in doubt, an operation is not a read. */
export function riskOf(operation: ApiOperation): Risk {
  if (operation.method === "DELETE") return "destructive";
  const { verb, scope, object } = phraseOf(operation);
  const last = routeOf(operation).at(-1);
  const ending = last && !last.picked ? last.words : [];
  const summary = nameWords(operation.summary ?? "");
  const further = [...joinedVerbs(object), ...joinedVerbs(ending)];

  if (SAFE_METHODS.has(operation.method)) {
    const plain = [ending.join(""), object.join("")].filter((word) => PLAIN_DEEDS.has(word));
    const said = isPlural(summary[0] ?? "") && summary.length < 3 ? undefined : summaryVerb(operation);
    const deeds = [verb ?? said ?? "", ...further, ...plain];
    if (said && PLAIN_DEEDS.has(said)) deeds.push(said);
    if (deeds.some((word) => DESTROYING.has(word))) return "destructive";
    // Where every procedure can be called with GET, the method says nothing.
    const changes = last?.isProcedure ? !ASKING.has(verb ?? "") : isDotted(operation) && !tells(operation, ending);
    return changes || deeds.some((word) => CHANGING.has(word)) ? "write" : "read";
  }

  const deeds = [verb, summaryVerb(operation), ...further, ...joinedVerbs(summary.slice(0, 3))].filter(
    (word) => word !== undefined,
  );
  const isQuestion = operation.method === "POST" && deeds.length > 0 && deeds.every((word) => ASKING.has(word));
  if ([...deeds, ...ending].some((word) => DESTROYING.has(word))) return "destructive";
  const words = [...scope, ...object, ...ending];
  return isQuestion && onlyAsks(operation, deeds[0] as string, words) ? "read" : "write";
}

/** Whether a procedure's name or prose says that it only answers. */
function tells({ summary, description }: ApiOperation, name: string[]): boolean {
  const opening = nameWords(summary ?? description ?? "")[0] ?? "";
  const isAsking = (word: string): boolean =>
    ASKING.has(verbOf(word) ?? "") || /^(?:info|checks?|returns?)$/.test(word);
  return [...name, opening].some(isAsking);
}

/** The second deed in `search_and_delete` or `get_or_create`. */
function joinedVerbs(words: string[]): string[] {
  return words.flatMap((word, at) => {
    if (!/^(?:and|or|then)$/.test(words[at - 1] ?? "")) return [];
    // Straight after the first verb, even a word that we do not know is a second one.
    return at === 1 ? [verbOf(word) ?? word] : verbOf(word) === word ? [word] : [];
  });
}

function onlyAsks(operation: ApiOperation, verb: string, words: string[]): boolean {
  const { status, schema } = operation.reply;
  if (status > 200 && status < 300) return false;
  const isDoubtful = (word: string): boolean => CHANGING.has(word) || NOT_MERELY_READ.test(word);
  if (words.some((word) => isDoubtful(word) && !(isPlural(word) && /^(?:list|search|count)$/.test(verb)))) return false;
  const { scope, object } = phraseOf(operation);
  const ending = routeOf(operation)
    .at(-1)
    ?.words.filter((word) => !/^(?:bulk|batch)$/.test(word));
  const isSaid = ASKING.has(summaryVerb(operation) ?? "");
  // After other words it may be a noun, as in `shuffleList` or /saved-search.
  const leads = scope.length === 0 || ending?.[0] === verb || new RegExp(`[./]${verb}`, "i").test(operation.id ?? "");
  if (!leads && !isSaid) return false;
  const end = object.findIndex((word) => PREPOSITIONS.has(word));
  const things = end < 0 ? object : object.slice(0, end);
  // To list one item is to offer it, to read a message may be to mark it, and a bare query may be any statement.
  if (verb === "list")
    return things.some(isPlural) || schema?.type === "array" || (things.length === 0 && (isSaid || scope.length > 0));
  if (verb === "read") return schema !== undefined && words.at(-1) !== "read";
  return verb !== "query" || words.some((word) => word !== "query");
}
