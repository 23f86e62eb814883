import { compact } from "../../model/json.ts";
import type { OAuthScheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { oauthVariable } from "../../model/settings/credentials.ts";
import { readClient } from "../auth/credentials.ts";
import { type IssuerClient, issuerClient } from "../auth/grant.ts";
import { askedFor, discover, endpointsOf, type LiveSetup, type Metadata } from "../auth/issuer.ts";
import type { Secrets } from "../http/secrets.ts";

/** All that a flow needs to log a person in. */
export interface Attempt {
  scheme: OAuthScheme;
  endpoints: Metadata;
  issuer: IssuerClient;
  clientId: string;
  clientSecret?: string;
  asked: { scope: string; audience?: string };
  secrets: Secrets;
  setup: LiveSetup;
  /** Speaks to the person. */
  say(text: string): void;
}

/**
 * A document seldom names a device or revocation endpoint, but its issuer may publish them above its token URL.
 * Metadata counts only if it names that very token URL.
 */
async function publishedAbove(tokenUrl: string, setup: LiveSetup): Promise<Metadata> {
  const { origin, pathname } = new URL(tokenUrl);
  const segments = pathname.split("/").slice(0, -1).slice(0, 5);
  const folders = segments.map((_, at) => origin + segments.slice(0, at + 1).join("/"));
  const urls = folders.map((folder) => `${folder}/.well-known/openid-configuration`);
  for (const url of [...urls, `${origin}/.well-known/oauth-authorization-server`]) {
    const found = await discover(url, setup).catch(() => undefined);
    if (found?.token_endpoint === tokenUrl) return found;
  }
  return {};
}

/** Finds the issuer's endpoints and the scopes to ask for. `schemes` all name one issuer. */
export async function prepareAttempt(
  schemes: [string, OAuthScheme][],
  parts: Pick<Attempt, "setup" | "secrets" | "say">,
): Promise<Attempt> {
  const { setup, secrets } = parts;
  const [, scheme] = schemes[0] as [string, OAuthScheme];
  const client = readClient(setup.index, setup.env, true);
  if (!client?.id)
    throw new Refusal(
      `Register a client with the API, with the redirect URI http://127.0.0.1/callback, and set ${oauthVariable(setup.index, "client_id")}.`,
    );
  if (client.secret) secrets.add(client.secret);
  const named = await endpointsOf(scheme, true, setup);
  const published = named.issuer ? {} : await publishedAbove(named.token_endpoint as string, setup);
  const endpoints: Metadata = { ...published, ...compact(named) };
  const supported = (scope: string): boolean =>
    Array.isArray(endpoints.scopes_supported) && endpoints.scopes_supported.includes(scope);
  // Without these, an OpenID issuer gives no refresh token.
  const lasting = [...(scheme.discoveryUrl ? ["openid"] : []), ...["offline_access"].filter(supported)];
  return {
    ...parts,
    scheme,
    endpoints,
    issuer: issuerClient(client, secrets, setup),
    clientId: client.id,
    clientSecret: client.secret,
    asked: await askedFor(schemes, setup, [...lasting, ...(scheme.offlineScope ? [scheme.offlineScope] : [])]),
  };
}
