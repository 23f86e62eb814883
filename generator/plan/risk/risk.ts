import { ASKING, CHANGING, DESTROYING, DESTROYING_ABROAD, PAYING } from "../../../templates/model/effects.ts";
import { isPlural } from "../../../templates/model/nouns.ts";
import type { Risk } from "../../../templates/model/plan/action.ts";
import { lookupIn, type Schema, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { verbOf } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS, wordSet } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nameWords } from "../naming/nouns.ts";
import { summaryVerb } from "../naming/phrase.ts";
import { isDotted, routeOf } from "../naming/route.ts";
import { amountIn, deedsIn, runsFreeText } from "./inputs.ts";
import { destroys, losesData } from "./loss.ts";
import { movesMoney } from "./money.ts";
import { isAsking, saysItAnswers, type Wording, wordingOf } from "./wording.ts";

const SAFE_METHODS = wordSet("GET HEAD OPTIONS TRACE");
/** HTTP's registry has these as safe too, and their body is the question, however freely it is written. */
const ASKING_METHODS = wordSet("QUERY SEARCH REPORT PROPFIND");
/** At the end of a path, these cannot be the name of a thing to fetch. */
const PLAIN_DEEDS = wordSet("delete destroy remove purge revoke cancel logout logoff signout unsubscribe");
/** A POST that "gets" one of these makes it, or runs whatever it is given. */
const NOT_MERELY_READ = /^(?:token|session|credential|password|otp|lock|lease|sale|sql|graphql|statement|next|new)s?$/;

/** What lasts only a while is made for the caller, and not looked up. */
const ISSUES_ACCESS =
  /\b(?:temporary|one-time|short-lived|single-use)\b[^.]{0,30}\b(?:key|credential|token|password|code|url|link)s?\b/;

/** Judges by the method, name, path, prose, inputs and scopes. When in doubt, an operation is not a read. */
export function riskOf(operation: ApiOperation, schemas: Record<string, Schema> = {}): Risk {
  if (destroys(operation.method.toLowerCase())) return "destructive";
  const [wording, lookup] = [wordingOf(operation), lookupIn(schemas)];
  if (ASKING_METHODS.has(operation.method)) return riskOfGet(operation, wording, lookup);
  if (runsFreeText(operation, wording, lookup)) return "destructive";
  if (needsScope(operation, (word) => DESTROYING.has(word)) && !isAsking(wording.verb ?? "") && !saysItAnswers(wording))
    return "destructive";
  if (offersWorse(operation, wording, lookup)) return "destructive";
  if (SAFE_METHODS.has(operation.method)) return riskOfGet(operation, wording, lookup);
  const { verbs, ending } = wording;
  const isQuestion = operation.method === "POST" && verbs.length > 0 && verbs.every((word) => ASKING.has(word));
  if (isQuestion && !ending.some(destroys) && onlyAsks(operation, wording)) return "read";
  return losesData(operation, wording) || movesMoney(operation, wording, lookup) ? "destructive" : "write";
}

/** Whether an input lets the caller choose to delete or to trade. A search may only filter by such a word, and a rule store it. */
function offersWorse(operation: ApiOperation, wording: Wording, lookup: SchemaLookup): boolean {
  const { verb = "", ending } = wording;
  if (isAsking(verb) || saysItAnswers(wording) || !/^(?:GET|POST)$/.test(operation.method)) return false;
  const deeds = deedsIn(operation, lookup);
  if (operation.method === "POST" && deeds.includes("buy") && deeds.includes("sell")) return true;
  const isOfThings = ending.some((word) => isPlural(word) && !/^(?:action|operation|command)s$/.test(word));
  return !isOfThings && deeds.some((word) => /^(?:delete|destroy|purge|erase|wipe|terminate)s?$/.test(word));
}

/** Whether every set of scopes that allows the operation has one whose name ends or begins with such a word. */
function needsScope({ scopes = {} }: ApiOperation, isWanted: (word: string) => boolean): boolean {
  const sets = Object.values(scopes).flat();
  const names = (scope: string): boolean => {
    const words = nameWords(scope);
    return !words.includes("read") && [words[0], words.at(-1)].some((word) => isWanted(word ?? ""));
  };
  return sets.length > 0 && sets.every((set) => set.some(names));
}

/** A GET reads, unless its words say that it acts. */
function riskOfGet(operation: ApiOperation, wording: Wording, lookup: SchemaLookup): Risk {
  const { verb, object, ending, further } = wording;
  const last = routeOf(operation).at(-1);
  const summary = nameWords(operation.summary ?? "");
  const said = isPlural(summary[0] ?? "") && summary.length < 3 ? undefined : summaryVerb(operation);
  // A verb and a bare preposition name a thing: `sendAs`, `followUp.list`.
  const isThing = /^(?:as|up|on)$/.test(object[0] ?? "") && object.slice(1).every(isAsking);
  const plain = [ending.join(""), object.join(""), said ?? ""].filter((word) => PLAIN_DEEDS.has(word));
  const deeds = [isThing ? "" : (verb ?? said ?? ""), ...further, ...plain];
  // With no id before it, the trash is a place to look in.
  const isPlace = ending.join() === "trash" && object.length === 0 && !/\}\/trash\/?$/.test(operation.path);
  if (!isPlace && deeds.some((word) => DESTROYING.has(word))) return "destructive";
  const opening = wording.summaryOpening || wording.descriptionOpening;
  if (!isAsking(verb ?? "") && /^(?:deletes|destroys|erases|purges|removes|wipes)$/.test(opening)) return "destructive";

  const answers = isAsking(verb ?? "") || saysItAnswers(wording);
  const command = last?.words.length === 1 ? last.words.join() : "";
  if (!answers && (DESTROYING_ABROAD.has(command) || (destroys(command) && !DESTROYING.has(command))))
    return "destructive";
  if (!answers && last?.picked && PLAIN_DEEDS.has(command)) return DESTROYING.has(command) ? "destructive" : "write";
  if (/^(?:transfer|send)$/.test(ending.join("")) || PAYING.has(ending.join(""))) {
    const isPaying =
      amountIn(operation, lookup) !== "none"
        ? !saysItAnswers(wording)
        : !answers && movesMoney(operation, wording, lookup);
    if (isPaying) return "destructive";
    if (!answers) return "write";
  }
  // Where every procedure can be called with GET, the method says nothing.
  const isDottedDeed = isDotted(operation) && !ending.some(isAsking) && !saysItAnswers(wording);
  const changes = last?.isProcedure ? !ASKING.has(verb ?? "") : isDottedDeed;
  if (changes && (losesData(operation, wording) || movesMoney(operation, wording, lookup))) return "destructive";
  const starts = /^(?:run|trigger)$/.test(ending.join()) && !answers && !/report|quer|search/.test(wording.path.join());
  return changes || starts || deeds.some((word) => CHANGING.has(word)) ? "write" : "read";
}

/** Whether a POST whose verbs all ask can be trusted to change nothing. */
function onlyAsks(operation: ApiOperation, wording: Wording): boolean {
  const { verbs, scope, object, ending, summaryOpening, descriptionOpening } = wording;
  const [verb = ""] = verbs;
  const { status, schema } = operation.reply;
  if (status > 200 && status < 300) return false;
  if (ISSUES_ACCESS.test(wording.prose)) return false;
  if (needsScope(operation, (word) => word === "write") && !saysItAnswers(wording)) return false;
  const words = [...scope, ...object, ...ending];
  const isDoubtful = (word: string): boolean => CHANGING.has(word) || NOT_MERELY_READ.test(word);
  if (words.some((word) => isDoubtful(word) && !(isPlural(word) && /^(?:list|search|count)$/.test(verb)))) return false;
  const acts = (word: string): boolean => CHANGING.has(verbOf(word) ?? "") || destroys(verbOf(word) ?? word);
  if (acts(summaryOpening) || (acts(descriptionOpening) && !/^(?:execute|submit|send)/.test(descriptionOpening)))
    return false;
  const lastWords =
    routeOf(operation)
      .at(-1)
      ?.words.filter((word) => !/^(?:bulk|batch)$/.test(word)) ?? [];
  // In /search/rebuild the search is what is acted on. Only the prose or a plural can show that it is not.
  const isBeyondVerb = wording.path.includes(verb) && ending.length > 0 && !ending.includes(verb);
  const namesResults = ending.some(isPlural) || saysItAnswers(wording) || schema?.type === "array";
  if (isBeyondVerb && !namesResults) return false;

  const isSaid = ASKING.has(summaryVerb(operation) ?? "");
  // After other words it may be a noun, as in `shuffleList` or /saved-search.
  const leads = scope.length === 0 || lastWords[0] === verb || new RegExp(`[./]${verb}`, "i").test(operation.id ?? "");
  if (!leads && !isSaid) return false;
  const end = object.findIndex((word) => PREPOSITIONS.has(word));
  const things = end < 0 ? object : object.slice(0, end);
  // To list one item is to offer it, to read a message may be to mark it, and a bare query may be any statement.
  if (verb === "list")
    return things.some(isPlural) || schema?.type === "array" || (things.length === 0 && (isSaid || scope.length > 0));
  if (verb === "read") return schema !== undefined && words.at(-1) !== "read";
  if (verb === "query" && !operation.body && wording.path.some((word) => /^(?:db|database)s?$/.test(word)))
    return false;
  return verb !== "query" || words.some((word) => word !== "query");
}
