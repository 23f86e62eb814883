// Token exchange (RFC 8693): a caller's token for this server buys one for the API, in the caller's own name.
import { readVariable, variableName } from "../../model/environment.ts";
import { own } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { hasClientId, hasOAuth, oauthVariable, takesToken } from "../../model/settings/credentials.ts";
import { settingsIn } from "../../model/settings/settings.ts";
import type { Secrets } from "../http/secrets.ts";
import { schemesByIssuer } from "./credentials.ts";
import { issuerClient, type Tokens } from "./grant.ts";
import { askedFor, type LiveSetup, type Located, type Metadata } from "./issuer.ts";
import { type Keyring, openKeyring } from "./keyring.ts";
import type { Source } from "./tokens.ts";

const EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
const ACCESS_TOKEN = "urn:ietf:params:oauth:token-type:access_token";

/** Whether callers reach the API as themselves, and the reason, for the operator. */
export function decideExchange(setup: Located, metadata: Metadata): { exchanges: boolean; reason: string } {
  const { index, env } = setup;
  const { variable, value: chosen } = settingsIn(index.name, env)("TOKEN_EXCHANGE");
  const client = oauthVariable(index, "client_id");
  if (chosen !== undefined) return { exchanges: chosen, reason: `${variable} is ${Number(chosen)}` };
  if (!hasClientId(index, env)) return { exchanges: false, reason: `token exchange needs ${client}` };
  // Without OAuth2 in the document, a client can have no other purpose.
  if (!hasOAuth(index)) return { exchanges: true, reason: `${client} is set` };
  if (!metadata.grant_types_supported?.includes(EXCHANGE))
    return { exchanges: false, reason: "the issuer offers no token exchange" };
  // A client of the API's own issuer must not show its secret to another.
  const origins = [metadata.issuer, metadata.token_endpoint].map((url) => new URL(String(url)).origin);
  const [address] = schemesByIssuer(setup).keys();
  if (address && URL.canParse(address) && !origins.includes(new URL(address).origin))
    return { exchanges: false, reason: `${client} is taken to be a client of ${address}, unless ${variable} is 1` };
  return { exchanges: true, reason: "the issuer offers it" };
}

/** Signs for the caller whose token is `subjectToken`. No other login of the server's stands in for theirs. */
export function exchangingKeyring(setup: LiveSetup, secrets: Secrets, subjectToken: string, tokenUrl: string): Keyring {
  const { index } = setup;
  const exchanged = exchangeSource(setup, secrets, subjectToken, tokenUrl);
  const keyring = openKeyring({ ...setup, forCaller: true }, secrets, exchanged);
  const isCallers = (names: string[]): boolean => names.some((name) => takesToken(own(index.schemes, name)));
  const isBeside = (names: string[]): boolean => names.every((name) => own(index.schemes, name)?.beside);
  return {
    ...keyring,
    async sign(request, security, places) {
      const usable = security.filter((names) => isCallers(names) || isBeside(names));
      if (usable.length === security.length || usable.some((names) => isCallers(names) || names.length === 0))
        return keyring.sign(request, usable, places);
      throw new Refusal("This action takes no user's token, and callers reach the API only as themselves. Not sent.");
    },
    advise: () => "The API does not allow this to the person who is logged in.",
  };
}

function exchangeSource(setup: LiveSetup, secrets: Secrets, subjectToken: string, tokenUrl: string): Source {
  const { index, env, addresses } = setup;
  const [id, secret] = (["client_id", "client_secret"] as const).map((name) =>
    readVariable(env, oauthVariable(index, name)),
  );
  for (const hidden of [subjectToken, secret]) if (hidden) secrets.add(hidden);
  const issuer = issuerClient({ id, secret }, secrets, setup);
  let held: Tokens | undefined;
  let renewal: Promise<string> | undefined;

  async function exchange(): Promise<string> {
    const { scope, audience } = await askedFor([...schemesByIssuer(setup).values()].flat(), setup);
    const resource = audience ? undefined : addresses.baseOf({});
    const subject = { subject_token: subjectToken, subject_token_type: ACCESS_TOKEN };
    const fields = { grant_type: EXCHANGE, ...subject, requested_token_type: ACCESS_TOKEN, scope, audience, resource };
    try {
      const tokens = await issuer.grant(tokenUrl, fields);
      if (tokens.accessToken === subjectToken) throw new Refusal("The issuer gave the same token back.");
      held = tokens;
      return tokens.accessToken;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(`The token exchange for this user failed, so nothing was sent. ${error.message}`);
    }
  }

  return {
    isSet: () => true,
    get() {
      if (held && Date.now() < (held.renewAt ?? Infinity)) return held.accessToken;
      renewal ??= exchange().finally(() => {
        renewal = undefined;
      });
      return renewal;
    },
    origin: () => variableName(index.name, "audience"),
    discard(refused) {
      if (held?.accessToken === refused) held = undefined;
      return true;
    },
  };
}
