// What is sent to fetch a document behind a login, and what to say when that was not enough.
import { unescape as decode } from "node:querystring";
import { fitsHeader, HEADER_NAME } from "../../../templates/model/header.ts";
import { problem } from "../../base/problem.ts";
import { isFile } from "./location.ts";

export interface Login {
  /** The headers that may go to this address. */
  headersFor(url: URL): Record<string, string>;
  /** What to do when this address wants a login. */
  advice(url: URL): string;
}

const EXAMPLE = "--header 'Authorization: Bearer TOKEN'";

/** A message never quotes a header, since any part of a mistyped one may be the secret. */
export function readHeaders(lines: string[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of lines) {
    const [, name = "", value = ""] = /^([^:]*):(.*)$/s.exec(line)?.map((part) => part.trim()) ?? [];
    if (!HEADER_NAME.test(name) || !value || !fitsHeader(value))
      throw problem("header", `A header has a name and a value, on one line and in quotes: ${EXAMPLE}.`, "--header");
    const key = name.toLowerCase();
    const earlier = headers.has(key) ? headers.get(key) + (key === "cookie" ? "; " : ", ") : "";
    headers.set(key, earlier + value);
  }
  return Object.fromEntries(headers);
}

/**
 * The user and password in `source` go to its origin. The `headers` go to one origin, that of the first URL among
 * `all` the documents, since a secret for one host is not meant for another.
 */
export function loginFor(source: URL, all: URL[], headers: Record<string, string>): Login {
  const home = Object.keys(headers).length > 0 ? all.find((url) => !isFile(url))?.origin : undefined;
  const pair = source.username || source.password ? decode(`${source.username}:${source.password}`) : undefined;
  const headersFor = ({ origin }: URL): Record<string, string> => ({
    ...(pair && origin === source.origin && { authorization: `Basic ${Buffer.from(pair).toString("base64")}` }),
    ...(origin === home && headers),
  });
  function advice(url: URL): string {
    if (Object.keys(headersFor(url)).length > 0) return "Check that the credential is right and has not expired.";
    if (home) return `--header goes only to ${home}. Check its value, or give the document's final address.`;
    return `If the document is behind a login, add one such as ${EXAMPLE}.`;
  }
  return { headersFor, advice };
}
