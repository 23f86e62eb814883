import { createHash, createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";
import { LRUCache } from "lru-cache";
import { variableName } from "../../model/environment.ts";
import type { HttpConfig } from "./http-config.ts";
import type { Who } from "./server.ts";

export interface Rejection {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

/** Admits the callers whom an identity provider vouches for. */
export interface Guard {
  metadataPaths: string[];
  /** What tells a client where to log in. */
  metadata(): Promise<object>;
  identify(authorization: string): Promise<Who | Rejection>;
}

const MINUTE_MS = 60_000;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
const withoutBearer = (text: string): string => text.replace(/^bearer +/i, "");

/** Decides from a request's headers, before its body is read, who is calling or why they may not. */
export function createGate(config: HttpConfig, guard?: Guard): (request: IncomingMessage) => Promise<Who | Rejection> {
  const { name, token, credentialHeader } = config;
  const secondsToWait = rateLimiter(config.rateLimit);
  const expected = token === undefined ? undefined : digest(token);
  const isToken = (text: string): boolean => !!expected && timingSafeEqual(digest(withoutBearer(text)), expected);

  async function identify({ headers, headersDistinct }: IncomingMessage): Promise<Who | Rejection> {
    if (!validateHostHeader(headers.host, config.hosts).ok)
      return { status: 403, message: `This Host is not in ${variableName(name, "ALLOWED_HOSTS")}.` };
    if (!validateOriginHeader(headers.origin, config.origins).ok)
      return { status: 403, message: `This Origin is not in ${variableName(name, "ALLOWED_ORIGINS")}.` };
    if (expected && !isToken(headers.authorization ?? "")) {
      const message = "Send the server's MCP token as Authorization: Bearer TOKEN.";
      return { status: 401, message, headers: { "www-authenticate": "Bearer" } };
    }
    const user = await guard?.identify(headers.authorization ?? "");
    if (credentialHeader === undefined || (user && "status" in user))
      return user ?? { id: "shared", requestId: randomUUID(), remote: true };
    // Not 401, which would send a client looking for an OAuth server.
    const [credential, another] = headersDistinct[credentialHeader] ?? [];
    if (!credential || another !== undefined)
      return { status: 400, message: `Send your API credential in one ${credentialHeader} header.` };
    if (isToken(credential) || (user && credential.includes(withoutBearer(headers.authorization ?? ""))))
      return { status: 400, message: `${credentialHeader} takes your API credential, not the MCP token.` };
    if (user) return { ...user, credential };
    // Keyed, so that whoever reads the store cannot test guesses at a password.
    const id = createHmac("sha256", token ?? name)
      .update(credential)
      .digest("base64url");
    return { id, credential, remote: true };
  }

  return async (request) => {
    const who = await identify(request);
    if ("status" in who) return who;
    const wait = secondsToWait(who.credential || who.subject ? who.id : (request.socket.remoteAddress ?? ""));
    if (wait === 0) return who;
    return { status: 429, message: `Too many requests. Retry in ${wait} s.`, headers: { "retry-after": `${wait}` } };
  };
}

/** Counts each caller's requests in windows of a minute. */
function rateLimiter(limit: number): (caller: string) => number {
  const windows = new LRUCache<string, { ends: number; requests: number }>({ max: 10_000 });
  return (caller) => {
    const now = Date.now();
    let window = windows.get(caller);
    if (!window || window.ends <= now) {
      window = { ends: now + MINUTE_MS, requests: 0 };
      windows.set(caller, window);
    }
    return limit > 0 && ++window.requests > limit ? Math.ceil((window.ends - now) / 1000) : 0;
  };
}
