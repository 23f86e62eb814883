import { type Environment, readVariable, variableName } from "../environment.ts";
import { own } from "../json.ts";
import type { PlanIndex } from "../plan/plan.ts";
import { asKey, type Scheme } from "../plan/scheme.ts";

export interface Variable {
  variable: string;
  description: string;
}

/** What proves the client or the user to an issuer. All of a server's OAuth2 schemes share these. */
export const OAUTH_CREDENTIALS = {
  client_id: "OAuth2 client id",
  client_secret: "OAuth2 client secret",
  refresh_token: "OAuth2 refresh token, to act for a user",
  username: "The user, for OAuth2's password grant",
  password: "The user's password",
};

/** How tokens are asked for and kept. None is a secret, and all are the operator's choice. */
export const OAUTH_SETTINGS = {
  token_url: "OAuth2 token URL, in place of the document's",
  authorization_url: "OAuth2 authorization URL, in place of the document's",
  discovery_url: "The issuer's OpenID or OAuth2 metadata, in place of the document's URLs",
  redirect_uri:
    "Where login waits, for a client that is registered with a port. Default: http://127.0.0.1:PORT/callback",
  scopes: "The scopes to ask for. Default: those that the allowed actions need",
  audience: "The audience to ask for",
  state_dir: "Where logins and rotated tokens are kept. Default: the user's state folder",
};

export const LOGIN_ADVICE =
  "Ask the person to run `node dist/server.js login` in the server's folder, or `mcp-gen login SPEC`.";

export const oauthVariable = (
  index: PlanIndex,
  setting: keyof typeof OAUTH_CREDENTIALS | keyof typeof OAUTH_SETTINGS,
): string => variableName(index.name, setting);

export const hasOAuth = (index: PlanIndex): boolean =>
  Object.values(index.schemes).some(({ type }) => type === "oauth2");

export const hasClientId = (index: PlanIndex, env: Environment): boolean =>
  ["", "_FILE", "_COMMAND"].some((way) => readVariable(env, oauthVariable(index, "client_id") + way));

/** Whether a person can log in by it with a browser. */
export const offersLogin = (scheme: Scheme | undefined): boolean =>
  scheme?.type === "oauth2" && (scheme.authorizationUrl ?? scheme.deviceUrl ?? scheme.discoveryUrl) !== undefined;

function describeScheme(scheme: Scheme): string {
  if (scheme.type !== "apiKey")
    return { basic: "user:password", bearer: "Bearer token", oauth2: "A ready OAuth2 access token" }[scheme.type];
  const place = { header: "header", query: "query parameter", cookie: "cookie", form: "form field" }[scheme.in];
  return `Sent as the ${place} ${scheme.name}`;
}

const variablesOf = (index: PlanIndex, table: Record<string, string>): Variable[] =>
  Object.entries(table).map(([setting, description]) => ({ variable: variableName(index.name, setting), description }));

/** Each can also be given as `…_FILE` or `…_COMMAND`. With an identity provider in `env`, any server can be its client. */
export function credentialVariables(index: PlanIndex, env: Environment = {}): Variable[] {
  const direct = Object.entries(index.schemes).map(([name, scheme]) => [name, describeScheme(scheme)]);
  const { client_id, client_secret } = OAUTH_CREDENTIALS;
  const client = readVariable(env, variableName(index.name, "oauth_issuer")) ? { client_id, client_secret } : {};
  return variablesOf(index, { ...Object.fromEntries(direct), ...(hasOAuth(index) ? OAUTH_CREDENTIALS : client) });
}

export const oauthSettings = (index: PlanIndex): Variable[] =>
  variablesOf(index, hasOAuth(index) ? OAUTH_SETTINGS : {});

export const takesClient = (scheme: Scheme | undefined): boolean =>
  scheme?.type === "oauth2" && scheme.tokenUrl !== undefined && !scheme.needsUser;

/** Whether an access token can be its credential. Older documents describe one as a key in the Authorization header. */
export const takesToken = (scheme: Scheme | undefined): boolean =>
  scheme !== undefined && scheme.type !== "basic" && asKey(scheme).name.toLowerCase() === "authorization";

export const takesPassword = (scheme: Scheme | undefined): boolean =>
  scheme?.type === "oauth2" && scheme.takesPassword === true;

/** The fewest variables that satisfy some schemes. */
export function variablesFor(index: PlanIndex, names: string[]): string[] {
  const settings = names.flatMap((name) => {
    const scheme = own(index.schemes, name);
    if (takesClient(scheme)) return ["client_id", "client_secret"];
    return takesPassword(scheme) ? ["username", "password"] : name;
  });
  return [...new Set(settings.map((setting) => variableName(index.name, setting)))];
}

/** The simplest set of variables that takes a server live. The plan lists the best login first. */
export const loginVariables = (index: PlanIndex): string[] => variablesFor(index, index.logins[0] ?? []);
