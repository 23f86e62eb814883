import { ASKING } from "../../../templates/model/effects.ts";
import { verbOf } from "../../../templates/model/verbs.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nameWords } from "../naming/nouns.ts";
import { phraseOf, summaryVerb } from "../naming/phrase.ts";
import { routeOf } from "../naming/route.ts";

/** What an operation's name, path and prose say that it does. */
export interface Wording {
  /** The verb of its name. */
  verb?: string;
  /** The words of its name before and after the verb. */
  scope: string[];
  object: string[];
  /** The words of the path's last fixed part; none if a parameter follows it. */
  ending: string[];
  /** Every fixed word of the path. */
  path: string[];
  /** Second verbs of the name and the path, as in `search_and_delete`. */
  further: string[];
  /** Every verb of the name and the summary. */
  verbs: string[];
  /** The first telling word of the summary and of the description. It may be a verb that we do not know. */
  summaryOpening: string;
  descriptionOpening: string;
  /** The summary and the beginning of the description, in lower case. */
  prose: string;
}

const PROSE_LENGTH = 600;
/** What may stand before the verb of a sentence: "Use this endpoint to permanently delete". */
const PREAMBLE =
  /^(?:\W+|(?:this|the|an?|use|call|api|endpoint|method|operation|action|will|can|be|is|used|to|allows?|lets|you|bulk|batch|mass|force|hard|soft|admin|beta|deprecated|\w{3,}(?<!app|rep|supp)ly)\b)*/;

export function wordingOf(operation: ApiOperation): Wording {
  const { verb, scope, object } = phraseOf(operation);
  const route = routeOf(operation);
  const last = route.at(-1);
  const ending = last && !last.picked ? last.words : [];
  const further = [...joinedVerbs(object), ...joinedVerbs(ending)];
  const [summary, description] = [plainText(operation.summary), plainText(operation.description)];
  const inSummary = joinedVerbs(summary.split(/\W+/, 3));
  return {
    verb,
    scope,
    object,
    ending,
    path: route.flatMap(({ words }) => words),
    further,
    verbs: [verb, summaryVerb(operation), ...further, ...inSummary].filter((word) => word !== undefined),
    summaryOpening: openingOf(nameWords(operation.summary ?? "").join(" ")),
    descriptionOpening: openingOf(description),
    prose: `${summary}. ${description}`,
  };
}

/** Whether a word, in any of its forms, is one of these verbs. */
export const isOneOf = (verbs: Set<string>, word: string): boolean =>
  verbs.has(word) || verbs.has(word.replace(/s$/, "")) || verbs.has(word.replace(/es$/, ""));

export const isAsking = (word: string): boolean =>
  ASKING.has(verbOf(word) ?? "") || /^(?:info|(?:check|return|show|view)s?)$/.test(word);

/** Whether the summary or the description opens by saying that the operation answers. */
export const saysItAnswers = ({ summaryOpening, descriptionOpening }: Wording): boolean =>
  isAsking(summaryOpening) || isAsking(descriptionOpening);

const plainText = (text = ""): string =>
  text
    .slice(0, PROSE_LENGTH)
    .replace(/<[^<>]*>/g, " ")
    .toLowerCase();

function openingOf(text: string): string {
  const start = text.slice(0, 80).normalize("NFD").replace(/\p{M}/gu, "");
  return /^[a-z]+/.exec(start.replace(PREAMBLE, ""))?.[0] ?? "";
}

function joinedVerbs(words: string[]): string[] {
  return words.flatMap((word, at) => {
    if (!/^(?:and|or|then)$/.test(words[at - 1] ?? "")) return [];
    // Straight after the first verb, even a word that we do not know is a second one.
    return at === 1 ? [verbOf(word) ?? word] : verbOf(word) === word ? [word] : [];
  });
}
