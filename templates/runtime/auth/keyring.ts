import { own } from "../../model/json.ts";
import type { Operation } from "../../model/plan/operation.ts";
import type { KeyScheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { LOGIN_ADVICE, offersLogin, variablesFor } from "../../model/settings/credentials.ts";
import { snakeCase } from "../../model/words.ts";
import type { HttpRequest } from "../http/message.ts";
import { escapeAll, escapeCookie, readPair, splitQuery, withQuery } from "../http/percent.ts";
import type { Secrets } from "../http/secrets.ts";
import { readClient } from "./credentials.ts";
import type { AuthSetup } from "./issuer.ts";
import { type Held, holdCredentials } from "./sources.ts";
import { LOGIN, type Source } from "./tokens.ts";

const FORM = "application/x-www-form-urlencoded";

export interface Signed {
  request: HttpRequest;
  /** For after a 401: forgets the credentials used, and tells whether signing again would bring others. */
  discardTokens(): boolean | Promise<boolean>;
}

/** One party's credentials. `security` is an operation's alternatives. */
export interface Keyring {
  secrets: Secrets;
  sign(request: HttpRequest, security: string[][], places?: Operation["keyPlaces"]): Promise<Signed>;
  /** A URL without the credentials that an API may have copied into it. */
  unsign(url: string): string;
  /** What to do about a 401 or 403. */
  advise(security: string[][]): string;
}

/** `exchanged` gives a caller's tokens, which then replace the server's in every scheme that takes one. */
export function openKeyring(setup: AuthSetup, secrets: Secrets, exchanged?: Source): Keyring {
  const { index } = setup;
  const held = holdCredentials(setup, secrets, exchanged);
  const inQuery = new Set([...held.values()].flatMap(({ key }) => (key.in === "query" ? key.name : [])));
  const hasClient = readClient(index, setup.env) !== undefined;

  /** The fullest alternative that is satisfied, the first among equals, and whatever goes beside it. */
  function choose(security: string[][]): Held[] {
    const satisfied = security
      .filter((names) => names.length > 0 && names.every((name) => held.get(name)?.source.isSet()))
      .map((names) => names.map((name) => held.get(name) as Held));
    const isBeside = (all: Held[]): boolean => all.every(({ scheme }) => scheme.beside);
    const [login = []] = satisfied.filter((all) => !isBeside(all)).sort((a, b) => b.length - a.length);
    const all = [...login, ...satisfied.filter(isBeside).flat()];
    const slots = all.map(({ key }) => `${key.in} ${key.name.toLowerCase()}`);
    return all.filter((_, at) => slots.indexOf(slots[at] as string) === at);
  }

  return {
    secrets,
    async sign(plain, security, places) {
      const chosen = setup.network ? choose(security) : [];
      // A client that is set without the means to get a token is waiting for a person to log in.
      const awaitsLogin = (names: string[]): boolean => names.some((name) => held.get(name)?.scheme.type === "oauth2");
      if (hasClient && chosen.length === 0 && security.some(awaitsLogin) && security.every(({ length }) => length > 0))
        throw new Refusal(`Not logged in, so nothing was sent. ${setup.forCaller ? "" : LOGIN_ADVICE}`.trim());
      let request = plain;
      const used: [Source, string][] = [];
      for (const { key, source } of chosen) {
        const value = await source.get();
        request = withKey(request, { ...key, in: own(places, snakeCase(key.name)) ?? key.in }, key.prefix + value);
        used.push([source, value]);
      }
      return { request, discardTokens: () => used.map(([source, value]) => source.discard(value)).includes(true) };
    },
    unsign(url) {
      const [address, pairs] = splitQuery(url);
      const kept = pairs.filter((pair) => !inQuery.has(readPair(pair)[0]) && secrets.redact(pair) === pair);
      const { origin } = new URL(address);
      return withQuery(origin + secrets.redact(address.slice(origin.length)), kept);
    },
    advise(security) {
      const sent = new Set(choose(security).map(({ source }) => source.origin()));
      if (sent.has(LOGIN)) return `The login may have ended, or lack a scope. ${LOGIN_ADVICE}`;
      const canLogIn = security.flat().some((name) => offersLogin(own(index.schemes, name)));
      const otherwise = canLogIn ? ` Or, to act as a user: ${LOGIN_ADVICE.replace("Ask", "ask")}` : "";
      if (sent.size > 0) return `Check ${[...sent].join(" and ")} and its permissions.${otherwise}`;
      const login = index.logins.find((names) => security.some((other) => other.join() === names.join()));
      if (login) return `Set ${variablesFor(index, login).join(" and ")}.${otherwise}`;
      return "No credential was sent, as the document asks for none here. Generating with --auth adds one.";
    },
  };
}

/** Replaces whatever an argument or a next-page link put under the key's name. With no form, it goes in the query. */
function withKey(request: HttpRequest, { in: place, name }: KeyScheme, value: string): HttpRequest {
  const { url, headers } = request;
  if (place === "header") return { ...request, headers: { ...headers, [name.toLowerCase()]: value } };
  if (place === "form" && typeof request.body !== "object" && request.method !== "GET") {
    const body = [request.body || [], `${escapeAll(name)}=${escapeAll(value)}`].flat().join("&");
    const type = headers["content-type"] ?? FORM;
    if (type.startsWith(FORM)) return { ...request, headers: { ...headers, "content-type": type }, body };
  }
  if (place === "cookie") {
    const others = headers.cookie?.split(/; */).filter((cookie) => !cookie.startsWith(`${name}=`)) ?? [];
    return { ...request, headers: { ...headers, cookie: [...others, `${name}=${escapeCookie(value)}`].join("; ") } };
  }
  const [address, pairs] = splitQuery(url);
  const others = pairs.filter((pair) => readPair(pair)[0] !== name);
  return { ...request, url: withQuery(address, [...others, `${escapeAll(name)}=${escapeAll(value)}`]) };
}
