import { fitsHeader } from "../../model/header.ts";
import { isObject, own, toText } from "../../model/json.ts";
import type { OAuthScheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { readContent } from "../http/content.ts";
import type { HttpReply, HttpRequest } from "../http/message.ts";
import { escapeAll, splitQuery, withQuery } from "../http/percent.ts";
import { describeRefusal } from "../http/reason.ts";
import { keepSecrets, type Secrets } from "../http/secrets.ts";
import type { Client } from "./credentials.ts";

export interface Grant {
  token: string;
  /** Seconds. Infinite when the issuer does not say. */
  lifetime: number;
  refreshToken?: string;
}

export const base64 = (text: string): string => Buffer.from(text).toString("base64");

/**
 * The token request, once for each way in which a client may prove itself (RFC 6749, 2.3.1): HTTP Basic with its
 * parts escaped, as the standard has it; unescaped, as many servers expect; and in the body.
 */
export function grantRequests(url: string, scheme: OAuthScheme, client: Client, secrets: Secrets): HttpRequest[] {
  const { id, secret, refreshToken } = client;
  const method = scheme.tokenMethod ?? "POST";
  const grant = refreshToken
    ? { grant_type: "refresh_token", refresh_token: refreshToken }
    : { grant_type: "client_credentials", scope: scheme.scopes?.join(" ") };

  function request(proof: Record<string, string | undefined>, headers: Record<string, string> = {}): HttpRequest {
    const fields = Object.entries({ ...grant, ...proof });
    const pairs = fields.flatMap(([name, value]) => (value ? `${name}=${escapeAll(value)}` : []));
    const [address, fixed] = splitQuery(url);
    if (method === "GET") return { method, url: withQuery(address, [...new Set([...fixed, ...pairs])]), headers };
    const typed = { ...headers, "content-type": "application/x-www-form-urlencoded" };
    return { method, url, headers: typed, body: pairs.join("&") };
  }

  if (!id || !secret) return [request({ client_id: id })];
  const basic = [...new Set([`${escapeAll(id)}:${escapeAll(secret)}`, `${id}:${secret}`])].map((pair) => {
    secrets.addToken(base64(pair));
    return request({}, { authorization: `Basic ${base64(pair)}` });
  });
  // A GET has no body, and a client's secret is never put into a URL.
  return method === "GET" ? basic : [...basic, request({ client_id: id, client_secret: secret })];
}

/** Whether another way of proving the client might be accepted. */
export const doubtsClient = ({ status, body }: HttpReply): boolean =>
  [400, 401, 403].includes(status) && !/invalid_grant|invalid_scope/.test(Buffer.from(body).toString());

export function readGrant(reply: HttpReply, secrets: Secrets): Grant {
  if (reply.status >= 300) throw new Refusal(describeRefusal(reply, secrets));
  // Read as it came, since an issuer may hand out the same token again.
  const { json, text } = readContent(reply, keepSecrets());
  const fields = isObject(json) ? json : Object.fromEntries(new URLSearchParams(text));
  const field = (name: string): string => toText(own(fields, name) ?? "");
  const token = field("access_token");
  // The rest of such a reply may hold tokens under other names, so only its error is told.
  if (!token || !fitsHeader(token))
    throw new Refusal(`Its reply has no usable access_token. ${secrets.redact(field("error")).slice(0, 200)}`.trim());
  const lifetime = Number(field("expires_in") || Number.NaN);
  return { token, lifetime: lifetime >= 0 ? lifetime : Infinity, refreshToken: field("refresh_token") || undefined };
}
