import { type Environment, readVariable, variableName } from "../environment.ts";
import { own } from "../json.ts";
import type { PlanIndex } from "../plan/plan.ts";
import { asKey, type Scheme } from "../plan/scheme.ts";
import { Refusal } from "../refusal.ts";
import { fitsHeader } from "../wire/headers.ts";

interface CredentialVariable {
  variable: string;
  description: string;
  scheme: string;
}

/** What lets a server fetch its own tokens. All OAuth2 schemes share it. */
export interface Client {
  id?: string;
  secret?: string;
  refreshToken?: string;
}

export const OAUTH_SETTINGS = {
  client_id: "OAuth2 client id",
  client_secret: "OAuth2 client secret",
  refresh_token: "OAuth2 refresh token, to act for a user",
  token_url: "OAuth2 token URL, in place of the document's",
};

export const oauthVariable = (index: PlanIndex, setting: keyof typeof OAUTH_SETTINGS): string =>
  variableName(index.name, setting);

const oauthScheme = (index: PlanIndex): string | undefined =>
  Object.entries(index.schemes).find(([, scheme]) => scheme.type === "oauth2")?.[0];

function describeScheme(scheme: Scheme): string {
  if (scheme.type === "apiKey") return `Sent as the ${scheme.in.replace("query", "query parameter")} ${scheme.name}`;
  return { basic: "user:password", bearer: "Bearer token", oauth2: "A ready OAuth2 access token" }[scheme.type];
}

export function credentialVariables(index: PlanIndex): CredentialVariable[] {
  const direct = Object.entries(index.schemes).map(([scheme, details]) => ({
    variable: variableName(index.name, scheme),
    description: describeScheme(details),
    scheme,
  }));
  const scheme = oauthScheme(index);
  if (scheme === undefined) return direct;
  const shared = Object.entries(OAUTH_SETTINGS).map(([setting, description]) => ({
    variable: variableName(index.name, setting),
    description,
    scheme,
  }));
  return [...direct, ...shared];
}

export const takesClient = (scheme: Scheme | undefined): boolean =>
  scheme?.type === "oauth2" && scheme.tokenUrl !== undefined && !scheme.needsUser;

/** The fewest variables that satisfy some schemes. */
export function variablesFor(index: PlanIndex, names: string[]): string[] {
  const variables = names.flatMap((name) => {
    const scheme = own(index.schemes, name);
    return takesClient(scheme)
      ? [oauthVariable(index, "client_id"), oauthVariable(index, "client_secret")]
      : variableName(index.name, name);
  });
  return [...new Set(variables)];
}

/** The simplest set of variables that takes a server live. The plan lists the best login first. */
export const loginVariables = (index: PlanIndex): string[] => variablesFor(index, index.logins[0] ?? []);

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

export function readClient(index: PlanIndex, env: Environment): Client | undefined {
  if (oauthScheme(index) === undefined) return undefined;
  const [id, secret, refreshToken] = (["client_id", "client_secret", "refresh_token"] as const).map((setting) =>
    readVariable(env, oauthVariable(index, setting)),
  );
  const [idName, secretName] = [oauthVariable(index, "client_id"), oauthVariable(index, "client_secret")];
  if (secret && !id) throw new Refusal(`${secretName} is set, but ${idName} is not.`);
  if (id && !secret && !refreshToken) throw new Refusal(`${idName} is set, but ${secretName} is not.`);
  return id || refreshToken ? { id, secret, refreshToken } : undefined;
}

export const canFetchTokens = (index: PlanIndex, env: Environment, scheme: Scheme): boolean =>
  scheme.type === "oauth2" &&
  Boolean(scheme.tokenUrl ?? scheme.refreshUrl ?? readVariable(env, oauthVariable(index, "token_url")));

/** The credential variables that are set. Throws a `Refusal` for half a credential. */
export function givenCredentials(index: PlanIndex, env: Environment): string[] {
  const schemes = Object.entries(index.schemes);
  const client = readClient(index, env);
  const tokenUrl = oauthVariable(index, "token_url");
  if (client && !schemes.some(([, scheme]) => canFetchTokens(index, env, scheme)))
    throw new Refusal(`The document names no token URL. Set ${tokenUrl}.`);
  const typed = schemes.filter(([name, scheme]) => readCredential(index, env, name, scheme)).map(([name]) => name);
  const fetched = schemes.filter(([, scheme]) => client && canFetchTokens(index, env, scheme)).map(([name]) => name);
  const held = new Set([...typed, ...fetched]);
  const whole = new Set(index.logins.filter((login) => login.every((name) => held.has(name))).flat());
  for (const name of whole.size > 0 ? typed : held) {
    const login = index.logins.find((names) => names.includes(name)) ?? (whole.size > 0 ? [] : index.logins[0]);
    const missing = whole.has(name) ? [] : (login ?? []).filter((other) => !held.has(other));
    if (missing.length === 0) continue;
    const given = typed.includes(name) ? variableName(index.name, name) : oauthVariable(index, "client_id");
    throw new Refusal(`${given} is only part of a login. Set ${variablesFor(index, missing).join(" and ")} too.`);
  }
  const variables = credentialVariables(index).map(({ variable }) => variable);
  return variables.filter((variable) => variable !== tokenUrl && readVariable(env, variable));
}
