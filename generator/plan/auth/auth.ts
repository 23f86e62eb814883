import type { Operation } from "../../../templates/model/plan/operation.ts";
import type { Scheme } from "../../../templates/model/plan/scheme.ts";
import { OAUTH_CREDENTIALS, OAUTH_SETTINGS } from "../../../templates/model/settings/credentials.ts";
import { SETTINGS } from "../../../templates/model/settings/settings.ts";
import { byText, snakeCase } from "../../../templates/model/words.ts";
import type { AuthAnnotation } from "../../annotations/auth.ts";
import type { Api } from "../../openapi/api.ts";
import { annotatedScheme, readAuthOption } from "./given.ts";
import { inferPrefix, isDiscouraged, isExtra } from "./prose.ts";

type Security = Pick<Operation, "security" | "scopes" | "keyPlaces">;

interface AuthPlan {
  schemes: Record<string, Scheme>;
  /** The best first. */
  logins: string[][];
  /** An operation's security and scopes, under the names that the schemes have in the plan. */
  securityOf(operation: Security): Security;
}

interface Entry {
  scheme: Scheme;
  /** No operation names it, so it is offered to all. */
  everywhere?: boolean;
  extra?: boolean;
  /** Lower is better, as a login to recommend and to send. */
  rank: number;
}

export function planAuth(api: Api, annotation: AuthAnnotation | undefined, option: string | undefined): AuthPlan {
  const entries = gatherSchemes(api, annotation, option);
  const names = distinctNames(entries);
  const everywhere = [...entries].filter(([, entry]) => entry.everywhere).map(([name]) => [name]);
  const rankOf = (login: string[]): number => Math.max(...login.map((name) => entries.get(name)?.rank ?? 0));
  const renamed = (login: string[]): string[] => login.map((name) => names.get(name) as string);

  function alternativesOf({ security }: Pick<Operation, "security">): string[][] {
    const known = security.filter((login) => login.every((name) => entries.has(name)));
    const distinct = new Map([...everywhere, ...known].map((login) => [JSON.stringify(login.toSorted()), login]));
    return [...distinct.values()].sort((a, b) => (a.length && b.length ? rankOf(a) - rankOf(b) : b.length - a.length));
  }

  const uses = new Map<string, { login: string[]; count: number }>();
  for (const login of api.operations.flatMap(alternativesOf).filter(({ length }) => length > 0)) {
    const key = JSON.stringify(login.toSorted());
    uses.set(key, { login, count: (uses.get(key)?.count ?? 0) + 1 });
  }
  const ranked = [...uses]
    .sort(
      ([aKey, a], [bKey, b]) =>
        b.count - a.count || a.login.length - b.login.length || rankOf(a.login) - rankOf(b.login) || byText(aKey, bKey),
    )
    .map(([, { login }]) => login);
  const whole = ranked.filter((login) => !login.every((name) => entries.get(name)?.extra));
  return {
    schemes: Object.fromEntries(
      [...entries]
        .filter(([name]) => ranked.some((login) => login.includes(name)))
        .map(([name, { scheme, everywhere, extra }]) => [
          names.get(name),
          everywhere || extra ? { ...scheme, beside: true } : scheme,
        ]),
    ),
    logins: (whole.length > 0 ? whole : ranked).map(renamed),
    securityOf: (operation) => ({
      security: alternativesOf(operation).map(renamed),
      scopes:
        operation.scopes &&
        Object.fromEntries(Object.entries(operation.scopes).map(([name, sets]) => [names.get(name), sets])),
      keyPlaces: operation.keyPlaces,
    }),
  };
}

function gatherSchemes(api: Api, annotation: AuthAnnotation = {}, option?: string): Map<string, Entry> {
  const applied = new Set(api.operations.flatMap(({ security }) => security.flat()));
  // A document that applies none of its schemes is taken to mean them for all, unless the user says what holds.
  const everywhere = applied.size === 0 && option === undefined && Object.keys(annotation).length === 0;
  const entries = new Map<string, Entry>();
  for (const [name, { description, ...declared }] of Object.entries(api.schemes)) {
    const key = declared.type === "apiKey" ? declared : undefined;
    const prefix = key && (key.prefix ?? inferPrefix(name, key, description));
    // A key in a URL ends up in logs, and a password opens more than a token does.
    const order = key && key.in !== "header" ? 3 : { apiKey: 0, bearer: 0, oauth2: 1, basic: 2 }[declared.type];
    entries.set(name, {
      scheme: prefix ? { ...key, prefix } : declared,
      everywhere,
      extra: key && isExtra(name, key, description),
      rank: order + (isDiscouraged(description) ? 4 : 0),
    });
  }
  for (const [name, given] of Object.entries(annotation)) {
    const scheme = annotatedScheme(given, entries.get(name)?.scheme, `auth.${name}`);
    entries.set(name, { scheme, everywhere: !applied.has(name), rank: -1 });
  }
  if (option !== undefined) {
    const [usual, given] = readAuthOption(option);
    // Its variable is promised, so it takes the place of a scheme that would have the same one.
    const name = [...entries.keys()].find((other) => snakeCase(other) === usual) ?? usual;
    entries.set(name, { scheme: annotatedScheme(given, undefined, "--auth"), everywhere: true, rank: -2 });
  }
  return new Map([...entries].sort(([a], [b]) => byText(a, b)));
}

/** A scheme keeps its name unless its variable would be a setting's or an earlier scheme's. */
function distinctNames(entries: Map<string, Entry>): Map<string, string> {
  const oauth = [...entries.values()].some(({ scheme }) => scheme.type === "oauth2");
  const settings = Object.keys(SETTINGS).map(snakeCase);
  const taken = new Set([
    "",
    "base_url",
    ...settings,
    ...(oauth ? Object.keys({ ...OAUTH_CREDENTIALS, ...OAUTH_SETTINGS }) : []),
  ]);
  const wanted = new Set([...entries.keys()].map(snakeCase));
  const names = new Map<string, string>();
  for (const original of entries.keys()) {
    let name = original;
    for (let n = 1; taken.has(snakeCase(name)) || (name !== original && wanted.has(name)); n++)
      name = snakeCase(`${original} auth ${n > 1 ? n : ""}`);
    taken.add(snakeCase(name));
    names.set(original, name);
  }
  return names;
}
