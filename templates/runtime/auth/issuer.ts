import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import { isObject, own } from "../../model/json.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import type { OAuthScheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { oauthVariable } from "../../model/settings/credentials.ts";
import { type Addresses, readUrl } from "../http/base-url.ts";
import { readContent } from "../http/content.ts";
import type { Transport } from "../http/message.ts";
import { userAgent } from "../http/message.ts";
import { persist, withDeadline } from "../http/retry.ts";
import { keepSecrets } from "../http/secrets.ts";
import type { Setting } from "../http/settings.ts";

export interface AuthSetup {
  index: PlanIndex;
  env: Environment;
  addresses: Addresses;
  timeout: Setting<number>;
  /** Absent in mock mode, where nothing is signed. */
  network?: Transport;
  /** The scopes that the allowed actions need of some schemes. */
  scopesOf?(schemes: string[], readOnly?: boolean): Promise<string[]>;
  /** Set for a caller's own credentials, which neither read nor write the server's token files. */
  forCaller?: boolean;
}

export type Located = Pick<AuthSetup, "index" | "env" | "addresses">;
export type LiveSetup = AuthSetup & { network: Transport };
/** What it takes to ask an issuer. */
export type Reach = Pick<LiveSetup, "index" | "network" | "timeout">;

/** What an issuer publishes of itself (RFC 8414), as far as it is used here. */
export interface Metadata {
  issuer?: string;
  token_endpoint?: string;
  authorization_endpoint?: string;
  device_authorization_endpoint?: string;
  revocation_endpoint?: string;
  jwks_uri?: string;
  scopes_supported?: string[];
  grant_types_supported?: string[];
}

const ENDPOINTS = [
  "token_endpoint",
  "authorization_endpoint",
  "device_authorization_endpoint",
  "revocation_endpoint",
  "jwks_uri",
];

/** Where a scheme's tokens come from: its token URL, or else its discovery document. Undefined when it has neither. */
export function issuerAddress(scheme: OAuthScheme, { index, env, addresses }: Located): string | undefined {
  const declared = scheme.userTokenUrl ?? scheme.tokenUrl ?? scheme.refreshUrl ?? scheme.discoveryUrl;
  const set = readUrl(env, oauthVariable(index, "token_url")) ?? readUrl(env, oauthVariable(index, "discovery_url"));
  // With no base URL to resolve it against, no request can be made, and the first one says so.
  const isPlaced = index.baseUrl ?? readVariable(env, variableName(index.name, "base_url"));
  return set ?? (declared && isPlaced ? addresses.tokenUrl(declared) : declared);
}

/** Throws a `Refusal` unless the URL gives metadata with a token endpoint. */
export async function discover(url: string, { index, network, timeout }: Reach): Promise<Metadata> {
  const request = { method: "GET", url, headers: { accept: "application/json", "user-agent": userAgent(index) } };
  const reply = await withDeadline(timeout, undefined, (deadline) =>
    persist(() => network(request, deadline.signal), true, deadline),
  );
  const { json } = readContent(reply, keepSecrets());
  if (reply.status !== 200 || !isObject(json) || json.token_endpoint === undefined)
    throw new Refusal(`${url} gave no OpenID or OAuth2 metadata (HTTP ${reply.status}).`);
  for (const name of ENDPOINTS) {
    const endpoint = own(json, name) ?? url;
    const protocol = typeof endpoint === "string" && URL.canParse(endpoint) && new URL(endpoint).protocol;
    if (protocol !== "https:" && protocol !== new URL(url).protocol)
      throw new Refusal(`${url} names a ${name} that is no https:// URL.`);
  }
  return json as Metadata;
}

/** A scheme's endpoints. A setting wins over discovery, and discovery over the document. */
export async function endpointsOf(scheme: OAuthScheme, forUser: boolean, setup: LiveSetup): Promise<Metadata> {
  const { index, env, addresses } = setup;
  const place = (declared?: string): string | undefined => declared && addresses.tokenUrl(declared);
  const token = readUrl(env, oauthVariable(index, "token_url"));
  // A token URL that is set replaces the document's issuer, which is then not asked.
  const discovery =
    readUrl(env, oauthVariable(index, "discovery_url")) ?? (token ? undefined : place(scheme.discoveryUrl));
  const found = discovery ? await discover(discovery, setup) : {};
  const declared = (forUser && scheme.userTokenUrl) || scheme.tokenUrl || scheme.refreshUrl;
  return {
    ...found,
    token_endpoint: token ?? found.token_endpoint ?? place(declared),
    authorization_endpoint:
      readUrl(env, oauthVariable(index, "authorization_url")) ??
      found.authorization_endpoint ??
      place(scheme.authorizationUrl),
    device_authorization_endpoint: found.device_authorization_endpoint ?? place(scheme.deviceUrl),
  };
}

/** Where a refresh token is spent: the document's refresh URL, unless a setting has replaced its issuer. */
export function refreshUrlOf(scheme: OAuthScheme, tokenUrl: string, { index, env, addresses }: AuthSetup): string {
  const replaced = (["token_url", "discovery_url"] as const).some((name) =>
    readVariable(env, oauthVariable(index, name)),
  );
  return scheme.refreshUrl && !replaced ? addresses.tokenUrl(scheme.refreshUrl) : tokenUrl;
}

/** What a token is asked for. `NAME_SCOPES` wins over the annotation file, and that over what the actions need. */
export async function askedFor(
  schemes: [name: string, OAuthScheme][],
  { index, env, scopesOf }: AuthSetup,
  extra: string[] = [],
): Promise<{ scope: string; audience?: string }> {
  const set = readVariable(env, oauthVariable(index, "scopes"))?.split(/[\s,]+/);
  const annotated = schemes.find(([, scheme]) => scheme.scopes)?.[1].scopes;
  const scopes = set ?? [...(annotated ?? (await scopesOf?.(schemes.map(([name]) => name))) ?? []), ...extra];
  return { scope: [...new Set(scopes)].join(" "), audience: readVariable(env, oauthVariable(index, "audience")) };
}
