import { LRUCache } from "lru-cache";
import { type Environment, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { asKey, type Scheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import {
  credentialVariables,
  loginVariables,
  oauthSettings,
  oauthVariable,
  takesClient,
  takesPassword,
} from "../../model/settings/credentials.ts";
import type { Caller } from "../contract/caller.ts";
import { keepSecrets, type Secrets } from "../http/secrets.ts";
import { givenCredentials, hasPrefix } from "./credentials.ts";
import { indirectCredentials, withIndirect } from "./indirect.ts";
import type { AuthSetup, LiveSetup } from "./issuer.ts";
import { type Keyring, openKeyring } from "./keyring.ts";

const CALLERS_REMEMBERED = 1000;

interface Keyrings {
  /** The caller's own if they brought a credential or a token to exchange, else the server's. Refuses a credential that is malformed. */
  of(caller: Caller): Keyring;
  /** Never refuses. */
  secretsOf(caller: Caller): Secrets;
}

export function openKeyrings(setup: AuthSetup): Keyrings {
  const { index } = setup;
  const isIndirect = indirectCredentials(index, setup.env).length > 0;
  const server = isIndirect ? lateKeyring(setup, keepSecrets(), openKeyring) : openKeyring(setup, keepSecrets());
  const callers = new LRUCache<string, Keyring>({ max: CALLERS_REMEMBERED });
  const exchangers = new LRUCache<string, Keyring>({ max: CALLERS_REMEMBERED });

  function exchanging({ token, url }: NonNullable<Caller["exchange"]>, readOnly?: boolean): Keyring {
    const scopesOf: AuthSetup["scopesOf"] = async (schemes) => (await setup.scopesOf?.(schemes, readOnly)) ?? [];
    const open: Open = async (resolved, secrets) =>
      (await import("./exchange.ts")).exchangingKeyring(resolved as LiveSetup, secrets, token, url);
    const keyring = exchangers.get(token) ?? lateKeyring({ ...setup, scopesOf }, keepSecrets(server.secrets), open);
    exchangers.set(token, keyring);
    return keyring;
  }

  function of({ credential, exchange, readOnly }: Caller): Keyring {
    if (credential === undefined) return exchange && setup.network ? exchanging(exchange, readOnly) : server;
    const known = callers.get(credential);
    if (known) return known;
    // Where tokens come from is the operator's choice alone.
    const kept = [...oauthSettings(index).map(({ variable }) => variable), variableName(index.name, "base_url")];
    const env = {
      ...asVariables(index, credential.trim()),
      ...Object.fromEntries(kept.map((variable) => [variable, setup.env[variable]])),
    };
    if (givenCredentials(index, env, true).length === 0 && index.logins.length > 0) {
      const example = Object.fromEntries(loginVariables(index).map((variable) => [variable, "…"]));
      throw new Refusal(`Your credential must have the form ${JSON.stringify(example)}.`);
    }
    const keyring = {
      ...openKeyring({ ...setup, env, forCaller: true }, keepSecrets(server.secrets)),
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

type Open = (setup: AuthSetup, secrets: Secrets) => Keyring | Promise<Keyring>;

/** A keyring that the first request opens. Credentials from files or commands are read then, and again after a refusal. */
function lateKeyring(setup: AuthSetup, secrets: Secrets, open: Open): Keyring {
  let keyring = openKeyring({ ...setup, env: {}, network: undefined }, secrets);
  let settings: string | undefined;
  let reading: Promise<void> | undefined;
  // Unchanged values keep their keyring, and with it the tokens that they were exchanged for.
  async function read(): Promise<void> {
    const env = await withIndirect(setup);
    if (JSON.stringify(env) !== settings) keyring = await open({ ...setup, env }, secrets);
    settings = JSON.stringify(env);
  }
  async function hasChanged(used: Keyring): Promise<boolean> {
    if (keyring === used)
      reading ??= read().finally(() => {
        reading = undefined;
      });
    await reading;
    return keyring !== used;
  }
  return {
    secrets,
    async sign(...request) {
      if (settings === undefined) await hasChanged(keyring);
      let used = keyring;
      // An issuer may refuse a secret that has been replaced since.
      const signed = await used.sign(...request).catch(async (error: unknown) => {
        if (!(await hasChanged(used))) throw error;
        used = keyring;
        return used.sign(...request);
      });
      return { ...signed, discardTokens: async () => (await hasChanged(used)) || signed.discardTokens() };
    },
    unsign: (url) => keyring.unsign(url),
    advise: (security) => keyring.advise(security),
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
  if (id && !prefixed && !paired && takesPassword(login.scheme))
    return { [oauthVariable(index, "username")]: id, [oauthVariable(index, "password")]: secret };
  if (id && !prefixed && login === paired && login.scheme.type === "oauth2")
    return { [oauthVariable(index, "client_id")]: id, [oauthVariable(index, "client_secret")]: secret };
  return { [variableName(index.name, login.name)]: credential };
}
