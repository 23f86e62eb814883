import { type Action, lastStep } from "../../../templates/model/plan/action.ts";
import { everyField, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { fieldMatcher, type SecretKind, secretKind } from "../../../templates/model/secret-names.ts";
import { didYouMean } from "../../../templates/model/suggest.ts";
import { wordsOf } from "../../../templates/model/words.ts";
import type { HidingAnnotation } from "../../annotations/auth.ts";
import type { ApiOperation } from "../../openapi/api.ts";

/** What an action may hand out, by the noun that it is about. A key or a token often comes with a secret half. */
const ISSUED: [noun: RegExp, kinds: SecretKind[]][] = [
  [/^pass(?:word|phrase)s?$/, ["password"]],
  [/^(?:api)?keys?$|^keypairs?$|^secrets?$/, ["key", "secret", "token"]],
  [/^(?:access)?tokens?$/, ["token", "secret"]],
  [/^credentials?$/, ["key", "password", "secret", "token"]],
  [/^(?:login|signin|authenticate)$/, ["token"]],
];
const ISSUING = /^(?:create|(?:re)?generate|issue|mint|new|refresh|renew|reset|reveal|roll|rotate)s?$/;
const PREPOSITION = /^(?:by|for|from|in|of|on|to|using|with)$/;

const kindsOf = (noun = ""): SecretKind[] => ISSUED.find(([pattern]) => pattern.test(noun))?.[1] ?? [];

/** The kinds of secret that it is the action's purpose to give, as its path or its summary says. */
function issuedBy(action: Action): SecretKind[] {
  const { operation, risk } = lastStep(action);
  const segments = operation.path.replace(/\.\w+$/, "").split(/[/:]/);
  const last = segments.at(-1) ?? "";
  // A read issues a secret only when it asks for that one secret by name, as `GET /runners/registration-token` does.
  if (risk === "read") return !/\{|s$/.test(last) && secretKind(last) ? [secretKind(last) as SecretKind] : [];
  if (operation.method === "DELETE") return [];
  const named = wordsOf(segments.filter((segment) => !segment.includes("{")).join(" "));
  const acts = !last.includes("{") && (operation.method === "POST" || wordsOf(last).some((word) => ISSUING.test(word)));
  const inPath = acts ? named.findLast((word) => !ISSUING.test(word)) : undefined;
  const [verb = "", ...rest] = wordsOf(action.description ?? "");
  const end = rest.findIndex((word) => PREPOSITION.test(word));
  const inSummary = ISSUING.test(verb) ? rest.at(end < 0 ? -1 : end - 1) : undefined;
  // Most actions about a password set one that the caller gives.
  const isSetting = /^pass/.test(inPath ?? "") && ![verb, ...named].some((word) => ISSUING.test(word));
  return [...new Set([...(isSetting ? [] : kindsOf(inPath)), ...kindsOf(inSummary)])].sort();
}

/**
 * Some APIs call a record's id its token. By the path of each such record and of its collection: the parameter that
 * takes it, as in `/cards/{token}`. A collection of secrets, such as `/tokens/{token}`, is not among them.
 */
function tokensAsIds(operations: ApiOperation[]): Map<string, string[]> {
  const ids = new Map<string, string[]>();
  for (const { path, method } of operations) {
    const [, collection = "", name = ""] = /^(.*)\/\{([^{}]+)\}$/.exec(path) ?? [];
    if (method !== "GET" || secretKind(name) !== "token" || kindsOf(wordsOf(collection).at(-1)).length > 0) continue;
    for (const each of [collection, path]) ids.set(each, [name]);
  }
  return ids;
}

/** The names under which a list gives and takes its cursor, where they would pass for a secret's. */
function cursorsOf(action: Action): string[] {
  const { next, position } = lastStep(action).paging ?? {};
  return [next?.slice(1).join(".") ?? "", position?.at(-1) ?? ""].filter(
    (name) => name !== "token" && secretKind(name),
  );
}

/** Gives what an action hides and shows: the annotation file's lists, and the exemptions that the document calls for. */
export function planHiding(
  operations: ApiOperation[],
  everywhere: HidingAnnotation,
): (action: Action, annotation?: HidingAnnotation) => Pick<Action, "hide" | "show" | "issues"> {
  const ids = tokensAsIds(operations);
  const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? [...new Set(list)] : undefined);
  return (action, annotation = {}) => ({
    hide: some([everywhere.hide ?? [], annotation.hide ?? []].flat()),
    show: some(
      [
        everywhere.show ?? [],
        annotation.show ?? [],
        ids.get(lastStep(action).operation.path) ?? [],
        cursorsOf(action),
      ].flat(),
    ),
    issues: some(issuedBy(action)),
  });
}

/** Each field that the actions' requests and replies have, as `parent.name`. The parent of a map's entry is unknown. */
function fieldsOf(actions: Action[], lookup: SchemaLookup): string[] {
  const operations = actions.flatMap(({ steps }) => steps.map((step) => step.operation));
  const fields = new Set(operations.flatMap(({ reply }) => reply.headers ?? []));
  const schemas = operations.flatMap(({ body, reply }) => [body?.schema ?? [], reply.schema ?? []].flat());
  for (const { parent, name } of everyField(schemas, lookup)) fields.add(`${parent}.${name}`);
  return [...fields];
}

/** A warning for each `hide` pattern whose last two names no schema of these actions has. */
export function unmatchedHiding({ hide = [] }: HidingAnnotation, actions: Action[], lookup: SchemaLookup): string[] {
  const patterns = [hide].flat();
  const fields = patterns.length > 0 ? fieldsOf(actions, lookup) : [];
  return patterns.flatMap((pattern) => {
    const names = pattern.split(".");
    if (fields.some(fieldMatcher([names.slice(-2).join(".")]))) return [];
    const known = fields.map((field) => field.split(".").slice(-names.length).join("."));
    const hint = didYouMean(names.slice(-2).join("."), [...new Set(known)]);
    return [`hide names ${pattern}, which no schema has, so it may hide nothing.${hint}`];
  });
}
