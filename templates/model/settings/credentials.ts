import { variableName } from "../environment.ts";
import { own } from "../json.ts";
import type { PlanIndex } from "../plan/plan.ts";
import type { Scheme } from "../plan/scheme.ts";

interface CredentialVariable {
  variable: string;
  description: string;
  scheme: string;
}

export const OAUTH_SETTINGS = {
  client_id: "OAuth2 client id",
  client_secret: "OAuth2 client secret",
  refresh_token: "OAuth2 refresh token, to act for a user",
  token_url: "OAuth2 token URL, in place of the document's",
};

export const oauthVariable = (index: PlanIndex, setting: keyof typeof OAUTH_SETTINGS): string =>
  variableName(index.name, setting);

export const oauthScheme = (index: PlanIndex): string | undefined =>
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
