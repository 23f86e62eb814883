import type { ApiOperation } from "../../openapi/api.ts";
import { isPlural, nounKey, singular } from "./nouns.ts";
import { phraseOf, summaryVerb } from "./phrase.ts";
import { routeOf } from "./route.ts";
import { ASKING, isVerb, PREPOSITIONS } from "./verbs.ts";

/** An operation as a verb and the words after it, with the same verb for the same deed in every API. */
export interface Wording {
  verb: string;
  words: string[];
}

const USUAL = new Map(
  Object.entries({
    fetch: "get",
    retrieve: "get",
    read: "get",
    show: "get",
    view: "get",
    insert: "create",
    edit: "update",
    modify: "update",
    destroy: "delete",
    del: "delete",
  }),
);

const wordings = new WeakMap<ApiOperation, Wording>();

export function wordingOf(operation: ApiOperation): Wording {
  const wording = wordings.get(operation) ?? word(operation);
  wordings.set(operation, wording);
  return wording;
}

function word(operation: ApiOperation): Wording {
  const phrase = phraseOf(operation);
  const said = new Set(phrase.object.map(nounKey));
  const scope = phrase.scope.filter((noun) => !said.has(nounKey(noun)));
  const isObject = phrase.object.length === 0 || PREPOSITIONS.has(phrase.object[0] as string);
  // In `addOrUpdateLabel`, the second verb belongs with the first.
  const joined = /^(?:and|or)$/.test(phrase.object[0] ?? "") ? 2 : 0;
  const words = [
    ...phrase.object.slice(0, joined),
    ...(isObject ? scope : scope.map(singular)),
    ...phrase.object.slice(joined),
  ];
  const end = words.findIndex((noun, at) => at > 0 && PREPOSITIONS.has(noun));
  const head = (end < 0 ? words.length : end) - 1;
  const verb = chooseVerb(operation, phrase.verb, words[head] ?? "");
  const last = routeOf(operation).at(-1);
  const inPath = last?.words.at(-1) ?? "";
  if (verb === "list" && isPlural(inPath) && singular(inPath) === words[head]) words[head] = inPath;
  const isOne = last?.picked || (verb === "create" && (isObject || !phrase.verb));
  if (verb !== "list" && isOne && (isObject || !phrase.verb) && words[head]) words[head] = singular(words[head]);
  const filler = verb === "list" ? /^(?:all|list|of)$/ : /^(?:one|single|new|specific)$/;
  while (filler.test(words[0] ?? "") && !operation.path.includes(`/${words[0]}`)) words.shift();
  return { verb, words };
}

function chooseVerb(operation: ApiOperation, given: string | undefined, head: string): string {
  const { method } = operation;
  const isMethod = given === undefined || (given === method.toLowerCase() && given !== "get");
  const isPlainFind = given === "find" && /^(?:all|one)$/.test(phraseOf(operation).object[0] ?? "");
  const verb = isMethod || isPlainFind ? methodVerb(operation) : (USUAL.get(given) ?? given);
  if (verb !== "get") return verb;
  if (method !== "GET" && given === "read" && operation.path.endsWith("read")) return given;
  const last = routeOf(operation).at(-1);
  const isArray = operation.reply.schema?.type === "array";
  const isCollection = isPlural(head) && !last?.picked && !/^(?:settings|details|stats|preferences)$/.test(head);
  return isCollection || (isArray && (isPlural(head) || !last?.picked)) ? "list" : "get";
}

function methodVerb(operation: ApiOperation): string {
  const { method } = operation;
  if (method === "GET") return "get";
  if (method === "HEAD") return "check";
  if (method === "DELETE" || method === "OPTIONS" || method === "TRACE") return method.toLowerCase();
  const said = summaryVerb(operation);
  if (said && !/^(?:post|put|patch)$/.test(said) && (method === "POST" || !ASKING.has(said)))
    return USUAL.get(said) ?? said;
  const last = routeOf(operation).at(-1);
  return method === "POST" && (!last?.picked || isVerb(last.key)) ? "create" : "update";
}
