// The team's identity provider, whose tokens MCP clients bring to a server that speaks HTTP.
import { Refusal } from "../../model/refusal.ts";
import { Breakdown } from "../http/message.ts";
import { discover, type Metadata, type Reach } from "./issuer.ts";

/** After a failure the provider is left alone for this long, however many requests arrive. */
const QUIET_MS = 2000;

export const withoutSlash = (url: string): string => url.replace(/\/$/, "");

/** The places of an issuer's metadata, in the order that the MCP specification gives. */
function metadataUrls(issuer: string): Set<string> {
  const { origin, pathname } = new URL(issuer);
  const path = withoutSlash(pathname);
  return new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
}

async function readMetadata(issuer: string, setup: Reach): Promise<Metadata> {
  let cause = "";
  for (const url of metadataUrls(issuer))
    try {
      const metadata = await discover(url, setup);
      // RFC 8414, 3.3: metadata that names another issuer must not be used.
      const isOwn = withoutSlash(String(metadata.issuer)) === withoutSlash(issuer);
      if (isOwn && metadata.jwks_uri) return metadata;
      cause = isOwn ? `${url} names no jwks_uri.` : `${url} names the issuer ${JSON.stringify(metadata.issuer)}.`;
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof Breakdown) throw error;
      cause ||= error.message;
    }
  throw new Refusal(cause);
}

/** Gives the provider's metadata, which is fetched once. It throws a `Refusal` while that fails. */
export function providerMetadata(issuer: string, setup: Reach): () => Promise<Metadata> {
  let found: Promise<Metadata> | undefined;
  let retryAt = Infinity;
  return () => {
    if (found && Date.now() < retryAt) return found;
    retryAt = Infinity;
    found = readMetadata(issuer, setup);
    found.catch(() => {
      retryAt = Date.now() + QUIET_MS;
    });
    return found;
  };
}
