import { fitsHeader } from "../../model/header.ts";
import { isObject, own, toText } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { readContent } from "../http/content.ts";
import type { HttpReply, HttpRequest } from "../http/message.ts";
import { userAgent } from "../http/message.ts";
import { escapeAll, splitQuery, withQuery } from "../http/percent.ts";
import { describeRefusal } from "../http/reason.ts";
import { persist, withDeadline } from "../http/retry.ts";
import { keepSecrets, type Secrets } from "../http/secrets.ts";
import type { Client } from "./credentials.ts";
import type { LiveSetup } from "./issuer.ts";

/** Times are in milliseconds since 1970, and absent when the issuer does not say how long a token lasts. */
export interface Tokens {
  accessToken: string;
  refreshToken?: string;
  renewAt?: number;
  endsAt?: number;
}

/** A form's fields. Those that are undefined or empty are left out. */
export type Fields = Record<string, string | undefined>;

/** Talks to an issuer as one client. */
export interface IssuerClient {
  /** Sends a form to any of the issuer's endpoints, with the client's proof. */
  post(url: string, fields: Fields, method?: "GET" | "POST"): Promise<HttpReply>;
  /** A token request of any grant type. It throws the issuer's refusal. */
  grant(url: string, fields: Fields, method?: "GET" | "POST"): Promise<Tokens>;
}

/** Seconds before its end at which a token is renewed. */
const EARLY = 300;

/** Errors that the issuer gives only once it has accepted the client. */
const PAST_THE_CLIENT = /invalid_grant|invalid_scope|authorization_pending|slow_down|access_denied|expired_token/;

/**
 * The ways in which a client may prove itself (RFC 6749, 2.3.1): HTTP Basic with its parts escaped, as the standard
 * has it; unescaped, as many servers expect; and in the body.
 */
function proofsOf({ id, secret }: Client, secrets: Secrets): { fields?: Fields; authorization?: string }[] {
  if (!id || !secret) return [{ fields: { client_id: id } }];
  const basic = [...new Set([`${escapeAll(id)}:${escapeAll(secret)}`, `${id}:${secret}`])].map((pair) => {
    const encoded = Buffer.from(pair).toString("base64");
    secrets.add(encoded);
    return { authorization: `Basic ${encoded}` };
  });
  return [...basic, { fields: { client_id: id, client_secret: secret } }];
}

function formRequest(method: string, url: string, fields: Fields, headers: Record<string, string>): HttpRequest {
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}=${escapeAll(value)}` : []));
  const [address, fixed] = splitQuery(url);
  if (method === "GET") return { method, url: withQuery(address, [...new Set([...fixed, ...pairs])]), headers };
  const typed = { ...headers, "content-type": "application/x-www-form-urlencoded" };
  return { method, url, headers: typed, body: pairs.join("&") };
}

export function issuerClient(client: Client, secrets: Secrets, { index, network, timeout }: LiveSetup): IssuerClient {
  const proofs = proofsOf(client, secrets);
  let accepted = 0;

  // It has a deadline of its own, because one caller's cancellation must not fail the others who wait.
  const post: IssuerClient["post"] = (url, fields, method = "POST") =>
    withDeadline(timeout, undefined, async (deadline) => {
      // A refresh token or a code may be good for one use only.
      const harmless = !fields.refresh_token && !fields.code;
      let first: HttpReply | undefined;
      for (const [way, { fields: proof, ...header }] of [...proofs.entries()].slice(accepted)) {
        // A GET has no body, and a client's secret is never put into a URL.
        if (first && method === "GET" && proof?.client_secret) break;
        const headers = { ...header, accept: "application/json", "user-agent": userAgent(index) };
        const request = formRequest(method, url, { ...fields, ...proof }, headers);
        const reply = await persist(() => network(request, deadline.signal), harmless, deadline);
        first ??= reply;
        if ([400, 401, 403].includes(reply.status) && !PAST_THE_CLIENT.test(Buffer.from(reply.body).toString()))
          continue;
        if (reply.status < 300 && method === "POST") accepted = way;
        return reply;
      }
      return first as HttpReply;
    });

  return {
    post,
    async grant(url, fields, method) {
      const asked = Date.now();
      return readTokens(await post(url, fields, method), secrets, asked);
    },
  };
}

/** Reads the fields of an issuer's reply, which is JSON or a form. One that is absent is empty. */
export function fieldsOf(reply: HttpReply): (name: string) => string {
  // Nothing is redacted, since an issuer may hand out the same token again.
  const { json, text } = readContent(reply, keepSecrets());
  const fields = isObject(json) ? json : Object.fromEntries(new URLSearchParams(text));
  return (name) => toText(own(fields, name) ?? "");
}

/** Issuers stray from the standard in many ways, so all that is required is an access token. */
export function readTokens(reply: HttpReply, secrets: Secrets, asked: number): Tokens {
  const field = fieldsOf(reply);
  const [accessToken, refreshToken] = [field("access_token"), field("refresh_token") || undefined];
  for (const token of [refreshToken, accessToken]) if (token) secrets.addToken(token);
  if (reply.status >= 300) throw new Refusal(describeRefusal(reply, secrets));
  // The rest of such a reply may hold tokens under other names, so only its error is told.
  if (!accessToken || !fitsHeader(accessToken))
    throw new Refusal(`Its reply has no usable access_token. ${secrets.redact(field("error")).slice(0, 200)}`.trim());
  const lifetime = Number(field("expires_in") || Number.NaN);
  if (!(lifetime >= 0)) return { accessToken, refreshToken };
  const useful = lifetime > EARLY ? lifetime - EARLY : lifetime / 2;
  return { accessToken, refreshToken, renewAt: asked + useful * 1000, endsAt: asked + lifetime * 1000 };
}
