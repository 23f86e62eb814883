import { HEADER_NAME } from "../../../templates/model/header.ts";
import { compact } from "../../../templates/model/json.ts";
import type { OAuthScheme, Scheme } from "../../../templates/model/plan/scheme.ts";
import type { SchemeAnnotation } from "../../annotations/auth.ts";
import { problem } from "../../base/problem.ts";

const OPTION_FORMS = "bearer, basic, header:NAME[:PREFIX], query:NAME, cookie:NAME or oauth2:URL";

/** `--auth`, as the annotation that says the same. Its name gives the variable. */
export function readAuthOption(option: string): [name: string, scheme: SchemeAnnotation] {
  const [kind, rest] = option.split(/:(.*)/s);
  if (option === "bearer") return ["token", { type: "bearer" }];
  if (option === "basic") return ["basic", { type: "basic" }];
  if (rest && kind === "oauth2") return ["oauth", { type: "oauth2", token_url: rest }];
  if (rest && (kind === "query" || kind === "cookie")) return ["api_key", { type: "api_key", in: kind, name: rest }];
  const [name, prefix = ""] = rest?.split(/:(.*)/s) ?? [];
  if (name && kind === "header") return ["api_key", { type: "api_key", in: kind, name, prefix }];
  // The value is not echoed, since people try to pass the secret itself here.
  throw problem("bad-auth", `must be ${OPTION_FORMS}. The secret goes in a variable.`, "--auth");
}

/** What the annotation leaves out stays as the document has it, if the document's scheme is of the same type. */
export function annotatedScheme(given: SchemeAnnotation, declared: Scheme | undefined, place: string): Scheme {
  const refuse = (message: string): Error => problem("bad-auth", message, place);
  if (given.type === "api_key") {
    const kept = declared?.type === "apiKey" ? declared : undefined;
    const { in: where = kept?.in ?? "header", name = kept?.name, prefix = kept?.prefix } = given;
    if (!name) throw refuse("an api_key needs the name of its header, query parameter or cookie.");
    if (where !== "query" && !HEADER_NAME.test(name)) throw refuse(`this is no valid ${where} name.`);
    if (prefix && /[^ -~]/.test(prefix)) throw refuse("the prefix must be plain ASCII text.");
    return { type: "apiKey", in: where, name, ...(prefix ? { prefix } : {}) };
  }
  if (given.type !== "oauth2") return { type: given.type };
  const { token_url: tokenUrl, token_method: tokenMethod, scopes } = given;
  const { authorization_url: authorizationUrl, discovery_url: discoveryUrl } = given;
  for (const [what, url] of Object.entries({
    token: tokenUrl,
    authorization: authorizationUrl,
    discovery: discoveryUrl,
  }))
    if (url && !(/^(?:https?:\/\/[^/@]+(?:\/|$)|\/(?!\/))/.test(url) && URL.canParse(url, "https://host")))
      throw refuse(`the ${what} URL must begin with https://, http:// or /, and hold no user or password.`);
  // A refresh token must not go on to an issuer that is being replaced.
  const known: OAuthScheme = declared?.type === "oauth2" ? declared : { type: "oauth2" };
  const { takesPassword, offlineScope } = known;
  const moved = { type: known.type, tokenUrl, authorizationUrl: known.authorizationUrl, takesPassword, offlineScope };
  const kept = discoveryUrl ? { type: known.type, tokenUrl, needsUser: true } : tokenUrl ? moved : known;
  return compact({ ...kept, ...compact({ authorizationUrl, discoveryUrl, tokenMethod, scopes }) });
}
