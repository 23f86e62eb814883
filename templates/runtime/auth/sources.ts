import { variableName } from "../../model/environment.ts";
import { asKey, type KeyScheme, type Scheme } from "../../model/plan/scheme.ts";
import { takesToken } from "../../model/settings/credentials.ts";
import { isCommonplace, type Secrets } from "../http/secrets.ts";
import { readClient, readCredential, schemesByIssuer } from "./credentials.ts";
import type { AuthSetup } from "./issuer.ts";
import { type Source, tokenSource } from "./tokens.ts";

export interface Held {
  scheme: Scheme;
  key: Required<KeyScheme>;
  source: Source;
}

/** By scheme, where its credential comes from. Every secret among the settings is added to `secrets`. */
export function holdCredentials(setup: AuthSetup, secrets: Secrets, exchanged?: Source): Map<string, Held> {
  const { index, env, network } = setup;
  const client = readClient(index, env) ?? {};
  for (const secret of [client.secret, client.refreshToken]) if (secret) secrets.add(secret);
  if (client.password) secrets.add(client.password, "password=");
  const issued = new Map<string, Source>();
  for (const schemes of network ? schemesByIssuer(setup).values() : []) {
    const source = network && tokenSource(schemes, client, secrets, { ...setup, network });
    for (const [name] of schemes) issued.set(name, source as Source);
  }
  const held = new Map<string, Held>();
  for (const [name, scheme] of Object.entries(index.schemes)) {
    const key = asKey(scheme);
    const typed = readCredential(index, env, name, scheme);
    const ready = typed && scheme.type === "basic" ? encodeBasic(typed, secrets) : typed;
    if (ready) secrets.add(ready, key.prefix || (key.in === "header" ? "" : `${key.name}=`));
    // The user may have typed a prefix that the document does not tell of.
    if (ready?.includes(" ")) secrets.add(ready.slice(ready.indexOf(" ") + 1));
    const source = ready ? readySource(ready, variableName(index.name, name), issued.get(name)) : issued.get(name);
    // Where the document leaves the prefix to the user, an access token still needs one.
    if (exchanged && takesToken(scheme))
      held.set(name, { scheme, key: { ...key, prefix: key.prefix || "Bearer " }, source: exchanged });
    else if (source) held.set(name, { scheme, key, source });
  }
  return held;
}

/** A credential that is set serves until the API refuses it. An issuer's tokens then take over, if there are any. */
function readySource(ready: string, variable: string, issued: Source | undefined): Source {
  let successor: Source | undefined;
  return {
    isSet: () => true,
    get: () => successor?.get() ?? ready,
    origin: () => successor?.origin() ?? variable,
    discard(refused) {
      if (issued?.isSet()) successor = issued;
      return successor?.discard(refused) ?? false;
    },
  };
}

function encodeBasic(pair: string, secrets: Secrets): string {
  const [user = "", password = ""] = pair.split(/:(.*)/s);
  secrets.add(password, `${user}:`);
  // A user's name is ordinary data, unless it is really a key with a token password.
  if (isCommonplace(password) && (password.length < 2 || user.length >= 20)) secrets.add(user);
  return Buffer.from(pair).toString("base64");
}
