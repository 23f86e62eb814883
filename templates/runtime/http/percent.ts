/** Percent-encodes the UTF-8 bytes of whatever `unsafe` matches. */
const escaper =
  (unsafe: RegExp) =>
  (text: string): string =>
    text.replace(unsafe, (found) => Buffer.from(found).toString("hex").toUpperCase().replace(/../g, "%$&"));

/** RFC 6570 simple expansion: only unreserved characters stay. */
export const escapeAll = escaper(/[^\w.~-]+/g);

/** RFC 6570 reserved expansion, short of what would end a path. */
export const escapePath = escaper(/[^\w.~:/@!$&'()*+,;=%-]+|%(?![\da-fA-F]{2})/g);

/** RFC 6570 reserved expansion, short of what would end a query value or be read as a space. */
export const escapeQuery = escaper(/[^\w.~:/?[\]@!$'()*,;=%-]+|%(?![\da-fA-F]{2})/g);

/** Only what RFC 6265 forbids, since many servers never decode a cookie. */
export const escapeCookie = escaper(/[^!-~]+|[",;\\]/g);

/** The name and value of one `name=value` of a query. */
export const readPair = (pair: string): [string, string] => [...new URLSearchParams(`&${pair}`)][0] ?? ["", ""];

export const withQuery = (address: string, pairs: string[]): string =>
  pairs.length > 0 ? `${address}?${pairs.join("&")}` : address;

/** A URL up to its query, and the query's pairs, still encoded. */
export function splitQuery(url: string): [address: string, pairs: string[]] {
  const [address = "", query = ""] = url.split(/\?(.*)/s);
  return [address, query.split("&").filter(Boolean)];
}
