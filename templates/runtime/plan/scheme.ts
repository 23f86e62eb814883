/** A way to authenticate. Its credential is the variable `NAME_<SCHEME>`. */
export type Scheme =
  | { type: "apiKey"; in: "header" | "query" | "cookie"; name: string; prefix?: string }
  | { type: "basic" }
  | { type: "bearer" }
  | OAuthScheme;

/** Any OAuth2 or OpenID scheme. All take a ready access token; one with a token URL can also fetch its own. */
export interface OAuthScheme {
  type: "oauth2";
  /** May be relative to the base URL. */
  tokenUrl?: string;
  refreshUrl?: string;
  /** POST when absent. */
  tokenMethod?: "GET" | "POST";
  /** Asked for with client credentials. */
  scopes?: string[];
}
