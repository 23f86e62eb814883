/** A way to authenticate. Its credential is the variable `NAME_<SCHEME>`. */
export type Scheme = (KeyScheme | { type: "basic" } | { type: "bearer" } | OAuthScheme) & {
  /** Sent whenever it is set, beside whichever login is chosen. */
  beside?: boolean;
};

export interface KeyScheme {
  type: "apiKey";
  in: "header" | "query" | "cookie" | "form";
  name: string;
  /** Goes before the key, with a space if it ends in a letter or digit. */
  prefix?: string;
}

/** Any OAuth2 or OpenID scheme. All take a ready access token; one with a token URL can also fetch its own. */
export interface OAuthScheme {
  type: "oauth2";
  /** May be relative to the base URL. */
  tokenUrl?: string;
  /** Where a user's tokens come from, if that differs. */
  userTokenUrl?: string;
  refreshUrl?: string;
  /** For the authorization code flow. */
  authorizationUrl?: string;
  /** For the device flow. */
  deviceUrl?: string;
  /** The issuer's metadata, which names its endpoints. */
  discoveryUrl?: string;
  /** The document offers the password grant. */
  takesPassword?: boolean;
  /** The scope that the document has for a login that lasts. */
  offlineScope?: string;
  /** The document offers no client credentials, so a client id and secret alone are unlikely to do. */
  needsUser?: boolean;
  /** POST when absent. */
  tokenMethod?: "GET" | "POST";
  /** The annotation file's choice, in place of those that the allowed actions need. */
  scopes?: string[];
}

/** Every scheme comes down to a key in some place, after some prefix. */
export function asKey(scheme: Scheme): Required<KeyScheme> {
  if (scheme.type === "apiKey") return { ...scheme, prefix: (scheme.prefix ?? "").replace(/[a-z\d]$/i, "$& ") };
  const prefix = scheme.type === "basic" ? "Basic " : "Bearer ";
  return { type: "apiKey", in: "header", name: "authorization", prefix };
}
