import type { OAuthScheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { LOGIN_ADVICE, oauthVariable, offersLogin } from "../../model/settings/credentials.ts";
import type { Secrets } from "../http/secrets.ts";
import type { Client } from "./credentials.ts";
import { type IssuerClient, issuerClient, type Tokens } from "./grant.ts";
import { askedFor, endpointsOf, issuerAddress, type LiveSetup, type Metadata, refreshUrlOf } from "./issuer.ts";
import { fileOrMemory, loginFile, memoryTokens, type Stored, type TokenStore, tokenFile } from "./token-file.ts";

/** Where a scheme's credential comes from. */
export interface Source {
  /** Whether it has a credential now, or the means to get one. */
  isSet(): boolean;
  get(): string | Promise<string>;
  /** What to do when the API refuses it: a variable to check, or `LOGIN`. */
  origin(): string;
  /** Tells whether `get` can then give another. */
  discard(refused: string): boolean;
}

export const LOGIN = "the login";

/** One way to get tokens, and the place where they are kept. */
interface Supply {
  store: TokenStore;
  /** The settings that it uses. None for a stored login. */
  settings: Parameters<typeof oauthVariable>[1][];
  request(stored: Stored | undefined): Promise<Tokens>;
}

const isBefore = (time: number | undefined): boolean => Date.now() < (time ?? Infinity);

/** Finds the supply that holds now: a refresh token or a password that is set, else a login, else the client alone. */
function supplier(
  schemes: [string, OAuthScheme][],
  client: Client,
  secrets: Secrets,
  setup: LiveSetup,
): () => Supply | undefined {
  const { index, env, forCaller } = setup;
  const [, scheme] = schemes[0] as [string, OAuthScheme];
  const issuer = issuerAddress(scheme, setup) as string;
  const own = issuerClient(client, secrets, setup);
  const found = new Map<boolean, Metadata>();
  async function tokenUrl(forUser: boolean): Promise<string> {
    if (!found.has(forUser)) found.set(forUser, await endpointsOf(scheme, forUser, setup));
    return found.get(forUser)?.token_endpoint as string;
  }
  async function refresh(as: IssuerClient, token: string | undefined): Promise<Tokens> {
    if (!token) throw new Refusal("It has expired.");
    const url = refreshUrlOf(scheme, await tokenUrl(true), setup);
    const tokens = await as.grant(url, { grant_type: "refresh_token", refresh_token: token }, scheme.tokenMethod);
    return { ...tokens, refreshToken: tokens.refreshToken ?? token };
  }

  const { id = "", secret, refreshToken, username, password } = client;
  if (refreshToken) {
    // The token that was set is part of the file's name, so setting another starts afresh.
    const file = tokenFile(index, env, [issuer, id, refreshToken]);
    const warn = (cause: string): void =>
      console.error(
        `${index.name}: ${cause}. If the issuer rotates ${oauthVariable(index, "refresh_token")}, the new token is lost at a restart and unknown to other processes, which are then locked out. Set ${oauthVariable(index, "state_dir")} to a folder that lasts.`,
      );
    const store = forCaller ? memoryTokens() : fileOrMemory(file, warn);
    const request: Supply["request"] = (stored) => refresh(own, stored?.refreshToken ?? refreshToken);
    return () => ({ store, settings: ["refresh_token"], request });
  }
  const direct: Supply = {
    store: memoryTokens(),
    settings: username ? ["username", "password"] : ["client_id", "client_secret"],
    async request() {
      const asked = await askedFor(schemes, setup);
      if (username) return own.grant(await tokenUrl(true), { grant_type: "password", username, password, ...asked });
      return own.grant(await tokenUrl(false), { grant_type: "client_credentials", ...asked }, scheme.tokenMethod);
    },
  };
  if (username) return () => direct;
  const login: Supply = {
    store: forCaller ? memoryTokens() : loginFile(index, env, issuer),
    settings: [],
    request(stored) {
      const maker = { id: stored?.clientId, secret: secret ?? stored?.clientSecret };
      if (maker.secret) secrets.add(maker.secret);
      return refresh(issuerClient(maker, secrets, setup), stored?.refreshToken);
    },
  };
  return () => (login.store.read() ? login : secret ? direct : undefined);
}

/** The tokens of one issuer, for all the schemes that name it. They are fetched as they are needed. */
export function tokenSource(
  schemes: [string, OAuthScheme][],
  client: Client,
  secrets: Secrets,
  setup: LiveSetup,
): Source {
  const currentSupply = supplier(schemes, client, secrets, setup);
  const variablesOf = ({ settings }: Supply): string =>
    settings.map((setting) => oauthVariable(setup.index, setting)).join(" and ");
  let refused: string | undefined;
  let renewal: Promise<string> | undefined;
  let quietUntil = 0;

  function usable(stored: Stored | undefined, until: "renewAt" | "endsAt"): string | undefined {
    for (const token of [stored?.refreshToken, stored?.accessToken]) if (token) secrets.addToken(token);
    return stored && stored.accessToken !== refused && isBefore(stored[until]) ? stored.accessToken : undefined;
  }

  // The store is read again under the lock, since another process may just have spent the refresh token.
  async function renew(supply: Supply): Promise<string> {
    const stored = supply.store.read();
    const fresh = usable(stored, "renewAt");
    if (fresh) return fresh;
    try {
      const { accessToken, refreshToken, renewAt, endsAt } = await supply.request(stored);
      supply.store.write({ ...stored, accessToken, refreshToken, renewAt, endsAt });
      refused = undefined;
      return accessToken;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Renewing early leaves room for the issuer to fail, and it is then not asked for a while.
      quietUntil = Date.now() + 30_000;
      const remaining = usable(stored, "endsAt");
      if (remaining) return remaining;
      if (supply.settings.length === 0) throw new Refusal(`Cannot renew the login. ${error.message} ${LOGIN_ADVICE}`);
      const lacksLogin = !setup.forCaller && !client.username && schemes.some(([, scheme]) => offersLogin(scheme));
      const advice = lacksLogin ? ` ${LOGIN_ADVICE}` : "";
      throw new Refusal(`The token request with ${variablesOf(supply)} failed. ${error.message}${advice}`);
    }
  }

  return {
    isSet: () => currentSupply() !== undefined,
    get() {
      const supply = currentSupply();
      if (!supply) throw new Refusal(`Not logged in. ${LOGIN_ADVICE}`);
      const token = usable(supply.store.read(), isBefore(quietUntil) ? "endsAt" : "renewAt");
      if (token) return token;
      renewal ??= supply.store
        .locked(() => renew(supply))
        .finally(() => {
          renewal = undefined;
        });
      return renewal;
    },
    origin() {
      const [setting] = currentSupply()?.settings ?? [];
      return setting ? oauthVariable(setup.index, setting) : LOGIN;
    },
    discard(token) {
      // A late refusal of an earlier token says nothing of the present one.
      if (currentSupply()?.store.read()?.accessToken === token) refused = token;
      return true;
    },
  };
}
