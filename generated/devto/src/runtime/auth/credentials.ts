import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import { fitsHeader } from "../../model/header.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { asKey, type Scheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { credentialVariables, oauthScheme, oauthVariable, variablesFor } from "../../model/settings/credentials.ts";

/** What lets a server fetch its own tokens. All OAuth2 schemes share it. */
export interface Client {
  id?: string;
  secret?: string;
  refreshToken?: string;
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
