import type { Dispatcher } from "undici";
// These files load in a third of the time that all of undici takes, and keep the bundle small.
// @ts-expect-error: only the package's index has types.
import connect from "undici/lib/api/api-connect.js";
// @ts-expect-error: as above.
import EnvHttpProxyAgent from "undici/lib/dispatcher/env-http-proxy-agent.js";
// @ts-expect-error: as above.
import Pool from "undici/lib/dispatcher/pool.js";
import { type Environment, readVariable } from "../../model/environment.ts";
import { Refusal } from "../../model/refusal.ts";

/** A call's deadline is the only clock. */
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 65_536 };

/** What opens tunnels through a proxy. */
function clientFactory(proxy: URL, options: object): Dispatcher {
  const pool = new Pool(proxy, options);
  // Undici takes a socket error here for a reason to dial again at once, without end.
  pool.connect = (request: object) =>
    connect.call(pool, request).catch((error: Error) => Promise.reject(new Error(`proxy: ${error.message}`)));
  return pool;
}

/** Connections that are kept alive, direct or through the proxies that the usual variables name. */
export function openDispatcher(env: Environment): Dispatcher {
  const read = (name: string): string => readVariable(env, name) ?? readVariable(env, name.toUpperCase()) ?? "";
  const proxy = (name: string): string => read(name).replace(/^(?!\w+:\/\/)(?=.)/, "http://");
  const proxies = { httpProxy: proxy("http_proxy"), httpsProxy: proxy("https_proxy"), noProxy: read("no_proxy") };
  // The agent announces that it is experimental, which nobody who runs a server can act on.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return new EnvHttpProxyAgent({ ...OPTIONS, ...proxies, proxyTunnel: false, clientFactory });
  } catch {
    throw new Refusal("HTTP_PROXY or HTTPS_PROXY is no valid URL.");
  } finally {
    process.emitWarning = emitWarning;
  }
}
