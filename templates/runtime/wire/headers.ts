import { fitsHeader, HEADER_NAME } from "../../model/header.ts";
import type { Json } from "../../model/json.ts";
import type { Encoding, Operation, Values } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import { escapeAll, escapeCookie } from "../http/percent.ts";
import { toPairs, toSegment } from "./styles.ts";
import { encodingOf } from "./url.ts";

/** These frame the message or choose its host, so only the network may set them. */
const FRAMING =
  /^(?:host|connection|content-length|transfer-encoding|keep-alive|upgrade|expect|te|proxy-authorization)$/;

/** Names in lower case, the last of a name winning. Refuses what HTTP cannot carry. */
export function checkHeaders(entries: [string, string][]): Record<string, string> {
  for (const [name, value] of entries) {
    if (!HEADER_NAME.test(name)) throw new Refusal(`${JSON.stringify(name)} is no valid header name.`);
    if (!fitsHeader(value))
      throw new Refusal(`${name} is a header, so it cannot hold line breaks or characters beyond Latin-1.`);
  }
  const lowered = entries.map(([name, value]) => [name.toLowerCase(), value] as const);
  return Object.fromEntries(lowered.filter(([name]) => !FRAMING.test(name)));
}

function cookiePairs(name: string, value: Json, encoding: Encoding): [string, string][] {
  return toPairs(name, value, encoding, (text) => {
    if (encoding.style !== "cookie") return escapeCookie(text.replaceAll("%", "%25"));
    if (text.includes(";")) throw new Refusal(`${name} is a cookie that is sent as it is, so it cannot hold ";".`);
    return text;
  });
}

/** Header and cookie parameters, as headers. */
export function encodeHeaders(operation: Operation, values: Values): [string, string][] {
  const headers = Object.entries(values.header ?? {}).flatMap(([name, value]): [string, string][] => {
    const text = toSegment(name, value, encodingOf(operation, "header", name), String);
    return text === undefined ? [] : [[name, text]];
  });
  const cookies = Object.entries(values.cookie ?? {})
    .flatMap(([name, value]) => cookiePairs(name, value, encodingOf(operation, "cookie", name)))
    .map(([name, text]) => `${escapeCookie(name).replaceAll("=", escapeAll)}=${text}`);
  return cookies.length > 0 ? [...headers, ["cookie", cookies.join("; ")]] : headers;
}
