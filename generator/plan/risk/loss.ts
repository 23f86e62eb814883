import { DESTROYING, DESTROYING_ABROAD, OVERWRITING } from "../../../templates/model/effects.ts";
import { isPlural } from "../../../templates/model/nouns.ts";
import { isPlainVerb } from "../../../templates/model/verbs.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { routeOf } from "../naming/route.ts";
import { isOneOf, type Wording } from "./wording.ts";

/** The longer verbs can be told inside a word such as `deleteall` or `bulkremove`, but `deleted` is no verb. */
const LONG_VERBS = [...DESTROYING].filter((verb) => verb.length > 4 && !/^(?:clear|empty)$/.test(verb)).join("|");
const RUN_TOGETHER = new RegExp(
  `^(?:bulk|batch|mass|force|hard|do)(?:${LONG_VERBS})|^(?:${LONG_VERBS})(?!l?(?:e?[drs]s?|ing|ations?|ions?|able|ments?)$)[a-z]{3}`,
);
const ACT_OF_DESTROYING =
  /(?:^| )(?:cancell?ation|deactivation|deletion|destruction|erasure|eviction|removal|revocation|termination)s?(?: (?:request|job|task)s?)?$/;
/** In scripts that give no name words: Russian, Chinese, Japanese and Korean. */
const DESTROYING_IN_OTHER_SCRIPTS = /удал(?:ить|ение|яет)|删除|刪除|削除|삭제/;
const FOR_GOOD =
  /\birreversibl|\b(?:cannot|can't|can not) be (?:undone|reversed|recovered)|\b(?:permanently|irrevocably) (?:delet|remov|eras|destroy|lost)|\b(?:data|contents?|changes) (?:\w+ ){0,4}(?:will be|is|are) (?:lost|erased|destroyed|overwritten)/;
const REPLACES_ALL =
  /(?<!\bto )\b(?:replac|overwrit)(?:es?|ing) (?:all|every|the (?:entire|whole|full|complete) (?:list|set|collection))\b/;
const DROPS_THE_REST =
  /\b(?:not (?:\w+ )?in|omitted from|missing from) (?:the|this) (?:\w+ ){1,3}(?:will be|are|is) (?:deleted|removed)|\boverwrit(?:es|ing) (?:all |any |the )?existing data/;
const EVERYDAY_WRITE = /^(?:create|add|update|edit|set|modify|upload)s?$/;
const SECRET = /\b(?:key|secret|token|credential|password|code)s?\b/;

/** Whether a word is a verb that destroys, in any language or spelling. */
export const destroys = (word: string): boolean =>
  DESTROYING.has(word) || DESTROYING_ABROAD.has(word) || RUN_TOGETHER.test(word);

/** Whether a request that changes something loses data or access for good. */
export function losesData(operation: ApiOperation, wording: Wording): boolean {
  const { verb = "", verbs, scope, object, ending, path, summaryOpening, descriptionOpening, prose } = wording;
  const nameOpening = scope[0] ?? (verb || object[0] || "");
  if ([...verbs, ...ending].some(destroys) || destroysEarlierInPath(operation)) return true;
  if (DESTROYING_ABROAD.has(nameOpening) || DESTROYING_IN_OTHER_SCRIPTS.test(prose.slice(0, 40))) return true;
  if (operation.method === "POST" && [ending, object].some((words) => ACT_OF_DESTROYING.test(words.join(" "))))
    return true;
  if (operation.method !== "PATCH" && (REPLACES_ALL.test(prose) || DROPS_THE_REST.test(prose))) return true;
  const deeds = [verb, ending[0] ?? "", summaryOpening, descriptionOpening];
  const does = (pattern: RegExp): boolean => deeds.some((word) => pattern.test(word));
  const isCollection = isPlural(ending.at(-1) ?? "") && operation.body?.schema.type === "array";
  if (operation.method === "PUT" && isCollection && does(/^replaces?$/)) return true;

  // The description of a plain create or edit often warns of other operations, or of one option.
  if (EVERYDAY_WRITE.test(summaryOpening || descriptionOpening || verb)) return false;
  if (FOR_GOOD.test(prose)) return true;
  // To untag or untrash is described as removing, and can be taken back.
  if ([verb, ...ending].some((word) => word.startsWith("un") && (word === verb || DESTROYING.has(word.slice(2)))))
    return false;
  const isDestroying = (word: string): boolean => isOneOf(DESTROYING, word) || DESTROYING_ABROAD.has(word);
  if ([summaryOpening, descriptionOpening].some(isDestroying)) return true;
  if (deeds.some((word) => isOneOf(OVERWRITING, word))) return true;
  const subject = `${[...path, ...object].join(" ")} ${prose.slice(0, 120)}`;
  if (does(/^(?:regenerate|rotate|roll)s?$/)) return SECRET.test(subject);
  if (does(/^(?:restore|revert)s?$/)) return /\b(?:backup|snapshot)s?\b/.test(subject);
  if (does(/^formats?$/)) return /\b(?:disk|drive|partition|volume)s?\b/.test(subject);
  if (does(/^closes?$/)) return /\baccounts? close|\bcloses? (?:\w+ )?account\b/.test(subject);
  return does(/^merges?$/) && /\b(?:delet|remov)(?:ed|es|ing)\b/.test(prose);
}

/** As in /items/delete/{id}. In /trash/{id}/restore a later verb says what is done. */
function destroysEarlierInPath(operation: ApiOperation): boolean {
  const route = routeOf(operation);
  const deed = route.findLast(({ words }) => words.some((word) => isPlainVerb(word) || destroys(word)));
  if (!deed) return false;
  return deed.words.some(destroys) && (deed === route.at(-1) || deed.words.length === 1);
}
