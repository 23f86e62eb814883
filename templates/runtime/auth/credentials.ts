import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import { fitsHeader } from "../../model/header.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { asKey, type OAuthScheme, type Scheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import {
  credentialVariables,
  hasOAuth,
  oauthVariable,
  offersLogin,
  takesClient,
  takesPassword,
  variablesFor,
} from "../../model/settings/credentials.ts";
import { readAddresses } from "../http/base-url.ts";
import { indirectCredentials } from "./indirect.ts";
import { issuerAddress, type Located } from "./issuer.ts";
import { loginFile } from "./token-file.ts";

/** What lets a server fetch its own tokens. All OAuth2 schemes share it. */
export interface Client {
  id?: string;
  secret?: string;
  refreshToken?: string;
  username?: string;
  password?: string;
}

export const hasPrefix = (value: string, scheme: Scheme): boolean =>
  value.toLowerCase().startsWith(asKey(scheme).prefix.toLowerCase());

/** A scheme's own credential, without a prefix that the user typed. For basic auth, `user:password`. */
export function readCredential(index: PlanIndex, env: Environment, name: string, scheme: Scheme): string | undefined {
  const variable = variableName(index.name, name);
  const typed = readVariable(env, variable);
  if (typed === undefined) return undefined;
  const bare = hasPrefix(typed, scheme) ? typed.slice(asKey(scheme).prefix.length).trim() : typed;
  if (scheme.type === "basic") {
    const pair = typed.includes(":") || bare === typed ? typed : Buffer.from(bare, "base64").toString();
    if (!pair.includes(":")) throw new Refusal(`${variable} must be user:password.`);
    return pair;
  }
  if (asKey(scheme).in === "header" && !fitsHeader(bare))
    throw new Refusal(`${variable} holds a line break or another character that a header cannot carry.`);
  return bare;
}

/** Throws a `Refusal` for half a credential. To log in, or where a login is offered, a client's id is enough. */
export function readClient(index: PlanIndex, env: Environment, logsIn = false): Client | undefined {
  if (!hasOAuth(index)) return undefined;
  const settings = ["client_id", "client_secret", "refresh_token", "username", "password"] as const;
  const [id, secret, refreshToken, username, password] = settings.map((setting) =>
    readVariable(env, oauthVariable(index, setting)),
  );
  const refuse = (given: (typeof settings)[number], missing: (typeof settings)[number]): never => {
    throw new Refusal(`${oauthVariable(index, given)} is set, but ${oauthVariable(index, missing)} is not.`);
  };
  if (secret && !id) refuse("client_secret", "client_id");
  if (username && !password) refuse("username", "password");
  if (password && !username) refuse("password", "username");
  const schemes = Object.values(index.schemes);
  const located = (["authorization_url", "discovery_url"] as const).some((name) =>
    readVariable(env, oauthVariable(index, name)),
  );
  if (id && !refreshToken && !username && !logsIn && !located && !schemes.some(offersLogin)) {
    if (schemes.some(takesPassword) && !schemes.some(takesClient)) refuse("client_id", "username");
    if (!secret) refuse("client_id", "client_secret");
  }
  return id || refreshToken || username ? { id, secret, refreshToken, username, password } : undefined;
}

/**
 * The OAuth2 schemes by the address of their issuer, the best login first. One that names no issuer, as with the
 * implicit flow, goes with the first that does.
 */
export function schemesByIssuer(setup: Located): Map<string, [string, OAuthScheme][]> {
  const { schemes, logins } = setup.index;
  const issuers = new Map<string, [string, OAuthScheme][]>();
  const strays: [string, OAuthScheme][] = [];
  for (const name of new Set([...logins.flat(), ...Object.keys(schemes)])) {
    const scheme = schemes[name];
    if (scheme?.type !== "oauth2") continue;
    const address = issuerAddress(scheme, setup);
    if (address === undefined) strays.push([name, scheme]);
    else issuers.set(address, [...(issuers.get(address) ?? []), [name, scheme]]);
  }
  // The first of an issuer's schemes gives the endpoints.
  const reach = ([, scheme]: [string, OAuthScheme]): number => Number(offersLogin(scheme));
  for (const members of issuers.values()) members.sort((a, b) => reach(b) - reach(a));
  [...issuers.values()][0]?.push(...strays);
  return issuers;
}

/** The credential variables that are set, and a stored login. Throws a `Refusal` for half a credential. */
export function givenCredentials(index: PlanIndex, given: Environment, forCaller = false): string[] {
  const indirect = indirectCredentials(index, given);
  // Files and commands are read by the first call. Until then, any well-formed value stands for theirs.
  const env = { ...given, ...Object.fromEntries(indirect.map(({ variable }) => [variable, "user:password"])) };
  const client = readClient(index, env);
  const issuers = hasOAuth(index)
    ? [...schemesByIssuer({ index, env, addresses: readAddresses(index, env, true) })]
    : [];
  if (client && issuers.length === 0)
    throw new Refusal(`The document names no token URL. Set ${oauthVariable(index, "token_url")}.`);
  const logins = issuers.filter(([address]) => !forCaller && loginFile(index, env, address).read());
  const typed = Object.entries(index.schemes)
    .filter(([name, scheme]) => readCredential(index, env, name, scheme))
    .map(([name]) => name);
  const fetched = (client ? issuers : logins).flatMap(([, schemes]) => schemes.map(([name]) => name));
  const held = new Set([...typed, ...fetched]);
  const whole = new Set(index.logins.filter((login) => login.every((name) => held.has(name))).flat());
  for (const name of whole.size > 0 ? typed : held) {
    const login = index.logins.find((names) => names.includes(name)) ?? (whole.size > 0 ? [] : index.logins[0]);
    const missing = whole.has(name) ? [] : (login ?? []).filter((other) => !held.has(other));
    if (missing.length === 0) continue;
    const part = typed.includes(name) ? variableName(index.name, name) : oauthVariable(index, "client_id");
    throw new Refusal(`${part} is only part of a login. Set ${variablesFor(index, missing).join(" and ")} too.`);
  }
  const variables = [
    ...credentialVariables(index, given).map(({ variable }) => variable),
    variableName(index.name, "client_cert"),
  ];
  const set = [...variables, ...indirect.map(({ through }) => through)].filter((name) => readVariable(given, name));
  return logins.length > 0 ? [...set, "a stored login"] : set;
}
