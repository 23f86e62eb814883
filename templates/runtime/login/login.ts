import { type Environment, variableName } from "../../model/environment.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { loginVariables, oauthVariable, offersLogin } from "../../model/settings/credentials.ts";
import { schemesByIssuer } from "../auth/credentials.ts";
import { issuerClient } from "../auth/grant.ts";
import { withIndirect } from "../auth/indirect.ts";
import type { LiveSetup } from "../auth/issuer.ts";
import { leastScopes } from "../auth/scopes.ts";
import { loginFile, type Stored } from "../auth/token-file.ts";
import { decideAccess } from "../call/access.ts";
import { readSettings } from "../call/settings.ts";
import { readAddresses } from "../http/base-url.ts";
import { openNetwork } from "../http/network.ts";
import { keepSecrets } from "../http/secrets.ts";
import { readWireSettings } from "../http/settings.ts";
import { prepareAttempt } from "./attempt.ts";
import { logInByBrowser } from "./browser.ts";
import { logInByDevice } from "./device.ts";

export interface LoginOptions {
  plan: PlanSource;
  env: Environment;
  device?: boolean;
  /** Speaks to the person. */
  say(text: string): void;
}

async function setupOf({ plan, env }: LoginOptions): Promise<LiveSetup> {
  const { index } = plan;
  const { timeout, size } = readWireSettings(index, env);
  const settings = readSettings(index, { ...env, [variableName(index.name, "mode")]: "mock" });
  const access = decideAccess(index, { ...settings, mode: "live" }, env);
  return {
    index,
    env: await withIndirect({ index, env, timeout }),
    addresses: readAddresses(index, env, false),
    timeout,
    network: openNetwork(index, env, size),
    scopesOf: async (schemes) => leastScopes(plan, access.index, schemes),
  };
}

/** Logs a person in, and stores the tokens where the server finds them. Throws a `Refusal` with the cause. */
export async function logIn(options: LoginOptions): Promise<void> {
  const setup = await setupOf(options);
  const { index, env } = setup;
  const issuers = [...schemesByIssuer(setup)];
  const chosen = issuers.find(([, schemes]) => schemes.some(([, scheme]) => offersLogin(scheme))) ?? issuers[0];
  const instead = loginVariables(index).length > 0 ? ` Set ${loginVariables(index).join(" and ")}.` : "";
  if (!chosen) throw new Refusal(`This API's document offers no login.${instead}`);
  const [address, schemes] = chosen;
  const file = loginFile(index, env, address);
  // A folder that cannot be written should stop the login before the person has spent time on it.
  await file.locked(async () => {});

  const attempt = await prepareAttempt(schemes, { setup, secrets: keepSecrets(), say: options.say });
  const { endpoints, clientId, clientSecret } = attempt;
  const byDevice = options.device || !endpoints.authorization_endpoint;
  if (byDevice && !endpoints.device_authorization_endpoint)
    throw new Refusal(
      `The issuer offers no ${options.device ? "device flow" : "login"} that is known. If it has one, set ${oauthVariable(index, "discovery_url")}.`,
    );
  const tokens = await (byDevice ? logInByDevice(attempt) : logInByBrowser(attempt));
  const login = { ...tokens, clientId, clientSecret, revocationUrl: endpoints.revocation_endpoint };
  await file.locked(async () => file.write(login));
  const lapses = !tokens.refreshToken && tokens.endsAt ? " The issuer gave no refresh token, so it will expire." : "";
  options.say(`Logged in. The login is kept in ${file.path}.${lapses}`);
}

/** Removes every stored login of the server, and revokes it where the issuer offers that. */
export async function logOut(options: LoginOptions): Promise<void> {
  const setup = await setupOf(options);
  const files = [...schemesByIssuer(setup).keys()].map((address) => loginFile(setup.index, setup.env, address));
  const stored = files.filter((file) => file.read());
  if (stored.length === 0) options.say("No login is stored for these settings.");
  for (const file of stored) {
    const login = await file.locked(async () => {
      const latest = file.read();
      file.write(undefined);
      return latest;
    });
    const revoked = login !== undefined && (await revoke(login, setup).catch(() => false));
    options.say(revoked ? "Logged out, and revoked." : "Logged out. The issuer has not revoked the login's tokens.");
  }
}

/** RFC 7009. Revoking a refresh token usually ends its access tokens too, and not every issuer revokes those alone. */
async function revoke(login: Stored, setup: LiveSetup): Promise<boolean> {
  const { revocationUrl, clientId, clientSecret, refreshToken, accessToken } = login;
  if (!revocationUrl) return false;
  const issuer = issuerClient({ id: clientId, secret: clientSecret }, keepSecrets(), setup);
  const refresh =
    refreshToken && (await issuer.post(revocationUrl, { token: refreshToken, token_type_hint: "refresh_token" }));
  const access = await issuer.post(revocationUrl, { token: accessToken, token_type_hint: "access_token" });
  return (refresh || access).status < 300;
}
