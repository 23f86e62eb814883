// The server as an OAuth resource server: its metadata (RFC 9728), its challenge (RFC 6750) and the checks of a token.
import { createHash } from "node:crypto";
import { createRemoteJWKSet, customFetch, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import type { Environment } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { settingsIn } from "../../model/settings/settings.ts";
import { decideExchange } from "../auth/exchange.ts";
import type { Metadata } from "../auth/issuer.ts";
import { providerMetadata, withoutSlash } from "../auth/provider.ts";
import { readAddresses } from "../http/base-url.ts";
import { openNetwork } from "../http/network.ts";
import { readWireSettings } from "../http/settings.ts";
import type { Guard, Rejection } from "./gate.ts";
import type { Protection } from "./http-config.ts";

const WELL_KNOWN = "/.well-known/oauth-protected-resource";
/** For an issuer whose clock is ahead. Expiry gets no such allowance. */
const CLOCK_SECONDS = 60;
/** The issuer's keys are fetched again for an unknown one, but no more often than this. */
const KEYS_COOLDOWN_MS = 5000;

const KEY_TROUBLES = [errors.JWKSTimeout.code, errors.JWKSInvalid.code, errors.JOSEError.code];

/** Why a token is refused, in words that quote none of it. Undefined when the fault lies with the issuer. */
function faultOf(error: unknown): string | undefined {
  if (!(error instanceof errors.JOSEError) || KEY_TROUBLES.includes(error.code)) return undefined;
  if (error instanceof errors.JWTExpired) return "The token has expired.";
  if (!(error instanceof errors.JWTClaimValidationFailed)) return "The token is no JWT that the issuer has signed.";
  const faults: Record<string, string> = { aud: "is for another audience", iss: "is from another issuer" };
  return `The token ${faults[error.claim] ?? `has no valid ${error.claim}`}.`;
}

const scopesIn = ({ scope, scp }: JWTPayload): string[] =>
  [scope, scp].flat().flatMap((each) => (typeof each === "string" ? each.split(" ") : []));

/** `say` tells the operator, once the issuer has answered, how callers reach the API. */
export function openResourceServer(
  index: PlanIndex,
  env: Environment,
  { issuer, publicUrl, writeScopes }: Protection,
  say: (news: string) => void,
): Guard {
  const { timeout, size } = readWireSettings(index, env);
  const network = openNetwork(index, env, size);
  const metadata = providerMetadata(issuer, { index, network, timeout });
  const addresses = readAddresses(index, env, true);
  const read = settingsIn(index.name, env);
  const { origin, pathname } = new URL(publicUrl);
  const metadataPath = WELL_KNOWN + withoutSlash(pathname);
  let known: { keys: JWTVerifyGetKey; exchangeUrl?: string } | undefined;

  function learn(found: Metadata): NonNullable<typeof known> {
    const { exchanges, reason } = decideExchange({ index, env, addresses }, found);
    const way = exchanges ? "as themselves, by token exchange" : "with this server's credential";
    if (!read("CREDENTIAL_HEADER").value) say(`callers reach the API ${way} (${reason})`);
    const keys = createRemoteJWKSet(new URL(found.jwks_uri as string), {
      cooldownDuration: KEYS_COOLDOWN_MS,
      // By the server's own network, which has its proxy and its private authority.
      async [customFetch](url, { headers, signal }) {
        const reply = await network({ method: "GET", url, headers: Object.fromEntries(headers) }, signal);
        return new Response(Buffer.from(reply.body), { status: reply.status });
      },
    });
    return { keys, exchangeUrl: exchanges ? found.token_endpoint : undefined };
  }

  async function ready() {
    const found = await metadata();
    known ??= learn(found);
    return { ...known, issuer: found.issuer };
  }
  ready().catch(({ message }: Error) => say(`cannot check tokens yet. ${message}`));

  function challenge(fault?: string): Rejection {
    const why = fault ? `error="invalid_token", error_description="${fault}", ` : "";
    const headers = { "www-authenticate": `Bearer ${why}resource_metadata="${origin}${metadataPath}"` };
    return { status: 401, message: fault ?? `Log in at ${issuer}, and send the token as a bearer token.`, headers };
  }

  return {
    metadataPaths: [metadataPath, WELL_KNOWN, `${WELL_KNOWN}/mcp`],
    async metadata() {
      // A client asks for all the scopes that are named here, and an issuer may refuse one that it does not know.
      const offered = (await metadata().catch((): Metadata => ({}))).scopes_supported ?? [];
      const write = writeScopes.find((scope) => offered.includes(scope)) ?? (writeScopes[0] as string);
      const reading = offered.filter((scope) => scope !== write && scope === write.replace(/write$/, "read"));
      return {
        resource: publicUrl,
        resource_name: index.title,
        authorization_servers: [issuer],
        bearer_methods_supported: ["header"],
        scopes_supported: read("READ_ONLY").value ? reading : [...reading, write],
      };
    },
    async identify(authorization) {
      const token = /^bearer +(\S+)$/i.exec(authorization)?.[1];
      if (!token) return challenge();
      try {
        const { keys, issuer: named, exchangeUrl } = await ready();
        const audience = [withoutSlash(publicUrl), `${withoutSlash(publicUrl)}/`];
        const checks = { issuer: named, audience, requiredClaims: ["exp"], clockTolerance: CLOCK_SECONDS };
        const { payload } = await jwtVerify(token, keys, checks);
        const { sub: subject, exp = 0 } = payload;
        if (exp * 1000 <= Date.now()) return challenge("The token has expired.");
        if (typeof subject !== "string" || subject === "") return challenge("The token has no valid sub.");
        return {
          id: createHash("sha256").update(`${named} ${subject}`).digest("base64url"),
          subject,
          readOnly: !scopesIn(payload).some((scope) => writeScopes.includes(scope)),
          exchange: exchangeUrl ? { token, url: exchangeUrl } : undefined,
          remote: true,
        };
      } catch (error) {
        const fault = faultOf(error);
        if (fault) return challenge(fault);
        // Not 401, which would make a client throw a good token away.
        const cause = error instanceof Refusal ? error.message : "The issuer's keys cannot be read.";
        return { status: 503, message: `Cannot check tokens now. ${cause}`, headers: { "retry-after": "5" } };
      }
    },
  };
}
