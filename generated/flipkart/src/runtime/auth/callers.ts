import { LRUCache } from "lru-cache";
import { type Environment, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { asKey, type Scheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { credentialVariables, loginVariables, oauthVariable, takesClient } from "../../model/settings/credentials.ts";
import type { Caller } from "../contract/caller.ts";
import { keepSecrets, type Secrets } from "../http/secrets.ts";
import { givenCredentials, hasPrefix } from "./credentials.ts";
import { type Keyring, openKeyring } from "./keyring.ts";
import type { AuthSetup } from "./tokens.ts";

const CALLERS_REMEMBERED = 1000;

interface Keyrings {
  /** The caller's own if they brought a credential, else the server's. Refuses a credential that is malformed. */
  of(caller: Caller): Keyring;
  /** Never refuses. */
  secretsOf(caller: Caller): Secrets;
}

export function openKeyrings(setup: AuthSetup): Keyrings {
  const { index } = setup;
  const server = openKeyring(setup, keepSecrets());
  const callers = new LRUCache<string, Keyring>({ max: CALLERS_REMEMBERED });

  function of({ credential }: Caller): Keyring {
    if (credential === undefined) return server;
    const known = callers.get(credential);
    if (known) return known;
    // Where tokens come from is the operator's choice alone.
    const tokenUrl = oauthVariable(index, "token_url");
    const env = { ...asVariables(index, credential.trim()), [tokenUrl]: setup.env[tokenUrl] };
    if (givenCredentials(index, env).length === 0 && index.logins.length > 0) {
      const example = Object.fromEntries(loginVariables(index).map((variable) => [variable, "…"]));
      throw new Refusal(`Your credential must have the form ${JSON.stringify(example)}.`);
    }
    const keyring = {
      ...openKeyring({ ...setup, env }, keepSecrets(server.secrets)),
      advise: () => "Check the credential that your client sends.",
    };
    callers.set(credential, keyring);
    return keyring;
  }

  return {
    of,
    secretsOf(caller) {
      try {
        return of(caller).secrets;
      } catch {
        return server.secrets;
      }
    },
  };
}

/** A caller's credential is one value for the login that it fits best, or a JSON object of variables. */
function asVariables(index: PlanIndex, credential: string): Environment {
  if (credential.startsWith("{")) {
    const names = credentialVariables(index).map(({ variable }) => variable);
    try {
      const given = JSON.parse(credential);
      return Object.fromEntries(
        names.flatMap((name) => (typeof given[name] === "string" ? [[name, given[name]]] : [])),
      );
    } catch {
      return {};
    }
  }
  const logins = index.logins
    .filter((names) => names.length === 1)
    .map(([name = ""]) => ({ name, scheme: index.schemes[name] as Scheme }));
  const [, id, secret] = /^([^:]+):(.*)$/s.exec(credential) ?? [];
  const prefixed = logins.find(({ scheme }) => asKey(scheme).prefix && hasPrefix(credential, scheme));
  const paired = logins.find(({ scheme }) => scheme.type === "basic" || takesClient(scheme));
  const login = prefixed ?? (id && paired) ?? logins.find(({ scheme }) => scheme.type !== "basic") ?? logins[0];
  if (!login) return {};
  if (id && !prefixed && login === paired && login.scheme.type === "oauth2")
    return { [oauthVariable(index, "client_id")]: id, [oauthVariable(index, "client_secret")]: secret };
  return { [variableName(index.name, login.name)]: credential };
}
