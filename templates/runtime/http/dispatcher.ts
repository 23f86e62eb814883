import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { type Environment, readVariable } from "../../model/environment.ts";
import { Refusal } from "../../model/refusal.ts";

/** Undici's own timeouts are off, because each call has one deadline. */
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 65_536 };

/** What opens tunnels through a proxy. */
function clientFactory(proxy: URL, options: object): Dispatcher {
  const pool = new Pool(proxy, options);
  const connect = pool.connect.bind(pool);
  // Undici takes a socket error here for a reason to dial again at once, without end.
  return Object.assign(pool, {
    connect: (request: Dispatcher.ConnectOptions) =>
      connect(request).catch((error: Error) => Promise.reject(new Error(`proxy: ${error.message}`))),
  });
}

/** Connections that are kept alive, direct or through the proxies that the usual variables name. */
export function openDispatcher(env: Environment, tls: object = {}): Dispatcher {
  const read = (name: string): string => readVariable(env, name) ?? readVariable(env, name.toUpperCase()) ?? "";
  const proxy = (name: string): string => read(name).replace(/^(?!\w+:\/\/)(?=.)/, "http://");
  const proxies = { httpProxy: proxy("http_proxy"), httpsProxy: proxy("https_proxy"), noProxy: read("no_proxy") };
  // The agent announces that it is experimental, which nobody who runs a server can act on.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return new EnvHttpProxyAgent({ ...OPTIONS, ...proxies, connect: tls, proxyTunnel: false, clientFactory });
  } catch {
    throw new Refusal("HTTP_PROXY or HTTPS_PROXY is no valid URL.");
  } finally {
    process.emitWarning = emitWarning;
  }
}
