import { variableName } from "../../model/environment.ts";
import { asKey, type KeyScheme, type Scheme } from "../../model/plan/scheme.ts";
import { variablesFor } from "../../model/settings/credentials.ts";
import type { HttpRequest } from "../http/message.ts";
import { escapeAll, escapeCookie, readPair, splitQuery, withQuery } from "../http/percent.ts";
import { isCommonplace, type Secrets } from "../http/secrets.ts";
import { canFetchTokens, readClient, readCredential } from "./credentials.ts";
import { base64 } from "./grant.ts";
import { type AuthSetup, type Source, tokenSource } from "./tokens.ts";

/** One party's credentials. `security` is an operation's alternatives. */
export interface Keyring {
  secrets: Secrets;
  /** `discardTokens` forgets the tokens used, and tells whether signing again would bring new ones. */
  sign(request: HttpRequest, security: string[][]): Promise<{ request: HttpRequest; discardTokens(): boolean }>;
  /** A URL without the credentials that an API may have copied into it. */
  unsign(url: string): string;
  /** What to do about a 401 or 403. */
  advise(security: string[][]): string;
}

interface Held {
  scheme: Scheme;
  key: Required<KeyScheme>;
  source: Source;
  variables: string[];
}

export function openKeyring(setup: AuthSetup, secrets: Secrets): Keyring {
  const { index } = setup;
  const held = holdCredentials(setup, secrets);
  const inQuery = new Set([...held.values()].flatMap(({ key }) => (key.in === "query" ? key.name : [])));

  /** The fullest alternative that is satisfied, the first among equals, and whatever goes beside it. */
  function choose(security: string[][]): Held[] {
    const satisfied = security
      .filter((names) => names.length > 0 && names.every((name) => held.has(name)))
      .map((names) => names.map((name) => held.get(name) as Held));
    const isBeside = (all: Held[]): boolean => all.every(({ scheme }) => scheme.beside);
    const [login = []] = satisfied.filter((all) => !isBeside(all)).sort((a, b) => b.length - a.length);
    const all = [...login, ...satisfied.filter(isBeside).flat()];
    const slots = all.map(({ key }) => `${key.in} ${key.name.toLowerCase()}`);
    return all.filter((_, at) => slots.indexOf(slots[at] as string) === at);
  }

  return {
    secrets,
    async sign(plain, security) {
      let request = plain;
      const used: [Source, string][] = [];
      for (const { key, source } of setup.network ? choose(security) : []) {
        const value = await source.get();
        request = withKey(request, key, key.prefix + value);
        if (source.discard) used.push([source, value]);
      }
      return { request, discardTokens: () => used.map(([source, value]) => source.discard?.(value)).length > 0 };
    },
    unsign(url) {
      const [address, pairs] = splitQuery(url);
      const kept = pairs.filter((pair) => !inQuery.has(readPair(pair)[0]) && secrets.redact(pair) === pair);
      const { origin } = new URL(address);
      return withQuery(origin + secrets.redact(address.slice(origin.length)), kept);
    },
    advise(security) {
      const sent = new Set(choose(security).flatMap(({ variables }) => variables));
      if (sent.size > 0) return `Check ${[...sent].join(" and ")} and its permissions.`;
      const login = index.logins.find((names) => security.some((other) => other.join() === names.join()));
      if (login) return `Set ${variablesFor(index, login).join(" and ")}.`;
      return "No credential was sent, as the document asks for none here. Generating with --auth adds one.";
    },
  };
}

function holdCredentials(setup: AuthSetup, secrets: Secrets): Map<string, Held> {
  const { index, env, network } = setup;
  const client = readClient(index, env);
  for (const secret of [client?.secret, client?.refreshToken]) if (secret) secrets.add(secret);
  const held = new Map<string, Held>();
  for (const [name, scheme] of Object.entries(index.schemes)) {
    const key = asKey(scheme);
    const typed = readCredential(index, env, name, scheme);
    const ready = typed && scheme.type === "basic" ? encodeBasic(typed, secrets) : typed;
    if (ready) secrets.add(ready, key.prefix || (key.in === "header" ? "" : `${key.name}=`));
    // The user may have typed a prefix that the document does not tell of.
    if (ready?.includes(" ")) secrets.add(ready.slice(ready.indexOf(" ") + 1));
    if (scheme.type === "oauth2" && client && network && canFetchTokens(index, env, scheme)) {
      const source = tokenSource(scheme, { client, secrets, ready }, { ...setup, network });
      const settings = client.refreshToken ? ["refresh_token"] : ["client_id"];
      held.set(name, { scheme, key, source, variables: settings.map((setting) => variableName(index.name, setting)) });
    } else if (ready)
      held.set(name, { scheme, key, source: { get: () => ready }, variables: [variableName(index.name, name)] });
  }
  return held;
}

function encodeBasic(pair: string, secrets: Secrets): string {
  const [user = "", password = ""] = pair.split(/:(.*)/s);
  secrets.add(password, `${user}:`);
  // A user's name is ordinary data, unless it is really a key with a token password.
  if (isCommonplace(password) && (password.length < 2 || user.length >= 20)) secrets.add(user);
  return base64(pair);
}

/** Replaces whatever an argument or a next-page link put under the key's name. */
function withKey(request: HttpRequest, { in: place, name }: KeyScheme, value: string): HttpRequest {
  const { url, headers } = request;
  if (place === "header") return { ...request, headers: { ...headers, [name.toLowerCase()]: value } };
  if (place === "cookie") {
    const others = headers.cookie?.split(/; */).filter((cookie) => !cookie.startsWith(`${name}=`)) ?? [];
    return { ...request, headers: { ...headers, cookie: [...others, `${name}=${escapeCookie(value)}`].join("; ") } };
  }
  const [address, pairs] = splitQuery(url);
  const others = pairs.filter((pair) => readPair(pair)[0] !== name);
  return { ...request, url: withQuery(address, [...others, `${escapeAll(name)}=${escapeAll(value)}`]) };
}
