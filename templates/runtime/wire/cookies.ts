import { LRUCache } from "lru-cache";
import type { CookieJar } from "tough-cookie";
import { fitsHeader } from "../../model/header.ts";
import type { Caller } from "../contract/caller.ts";
import type { HttpReply, HttpRequest } from "../http/message.ts";
import type { Secrets } from "../http/secrets.ts";

const CALLERS_REMEMBERED = 1000;
/** What RFC 6265 asks a client to keep at the least, and so all that an API can count on. */
const MOST = { cookies: 50, bytes: 4096 };

/** The cookies that the API has set for one caller. */
export interface Cookies {
  /** They replace a credential of their name, which the API has then renewed, but never one among the `given` inputs. */
  addTo(request: HttpRequest, given: string | undefined, secrets: Secrets): HttpRequest;
  keep(url: string, reply: HttpReply): Promise<void>;
}

const pairsOf = (header = ""): string[] => header.split(/; */).filter(Boolean);
const nameOf = (pair: string): string => pair.replace(/=.*/s, "");

/** Cookies are kept in memory only. The library is loaded by the first reply that sets one. */
export function keepCookies(): (caller: Caller) => Cookies {
  const jars = new LRUCache<string, CookieJar>({ max: CALLERS_REMEMBERED });
  return ({ id, credential, requestId }) => {
    const key = JSON.stringify([id, credential, requestId]);
    return {
      addTo(request, given, secrets) {
        const taken = pairsOf(given).map(nameOf);
        const kept = pairsOf(jars.get(key)?.getCookieStringSync(request.url)).filter(
          (pair) => !taken.includes(nameOf(pair)),
        );
        if (kept.length === 0) return request;
        const signed = pairsOf(request.headers.cookie);
        for (const pair of kept)
          if (signed.map(nameOf).includes(nameOf(pair))) secrets.addToken(pair.slice(pair.indexOf("=") + 1));
        const cookie = [...signed.filter((pair) => !kept.map(nameOf).includes(nameOf(pair))), ...kept].join("; ");
        return { ...request, headers: { ...request.headers, cookie } };
      },
      async keep(url, { status, cookies = [] }) {
        // A session that has ended must not stand in the way of a new login.
        if (status === 401) jars.delete(key);
        if (cookies.length === 0) return;
        const library = await import("tough-cookie");
        const jar = jars.get(key) ?? new library.CookieJar();
        jars.set(key, jar);
        for (const cookie of cookies.slice(0, MOST.cookies))
          if (cookie.length <= MOST.bytes && fitsHeader(cookie)) jar.setCookieSync(cookie, url, { ignoreError: true });
        const oldestFirst = (await jar.getCookies(url, { allPaths: true })).sort(
          (a, b) => a.creationIndex - b.creationIndex,
        );
        for (const { domain, path, key: name } of oldestFirst.slice(0, -MOST.cookies))
          await jar.store.removeCookie(domain, path, name);
      },
    };
  };
}
