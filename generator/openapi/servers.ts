import { operationKey } from "../../templates/model/plan/operation.ts";
import type { Api, ApiOperation } from "./api.ts";
import { type Document, quote } from "./document/document.ts";
import { isFile, publicUrl } from "./document/location.ts";
import { child, elements, type Part, textOf, textsOf } from "./document/part.ts";

type Base = Pick<Api, "baseUrl" | "basePath">;

const trimmed = (url: string): string => url.replace(/(?<!\/)\/+$/, "");
const HOST_FIRST = /^(localhost|[\w-]+(\.[\w-]+)*\.[a-z]{2,}|\d+(\.\d+){3}|[\w-]+(?=:\d))(:\d+)?(\/|$)/i;
const schemeFor = (host: string): string => (/^(localhost|127\.)/.test(host) ? "http" : "https");

/** An absolute URL, or a bare path when `written` is relative to an unknown origin. */
function toAddress(written: string, base: string | undefined): string | undefined {
  const bare = written.startsWith("//") && !base ? written.slice(2) : written;
  const url = HOST_FIRST.test(bare) ? `${schemeFor(bare)}://${bare}` : bare;
  const unknown = "http://relative.invalid";
  if (/[{}]/.test(url) || !URL.canParse(url, base ?? unknown)) return undefined;
  const parsed = new URL(url, base ?? unknown);
  if (!/^https?:$/.test(parsed.protocol)) return undefined;
  return trimmed(parsed.origin === unknown ? parsed.pathname : publicUrl(parsed));
}

const withDefaults = (server: Part): string | undefined =>
  (server.node.url === "" ? "/" : textOf(server.node.url))?.replace(/\{([^{}]+)\}/g, (whole, name) => {
    const variable = child(server, "variables", name)?.node;
    return variable?.default === "" ? "" : (textOf(variable?.default) ?? textsOf(variable?.enum)[0] ?? whole);
  });

const webAddress = ({ url }: Document): string | undefined => (isFile(url) ? undefined : url.href);

/** The first of a part's servers that has an origin, else the first that has a path. */
export function serverOf(document: Document, holder: Part, fallback?: string): string | undefined {
  const servers = elements(holder, "servers");
  const addresses = servers.flatMap((server) => {
    const written = withDefaults(server);
    return (written === undefined ? undefined : toAddress(written, webAddress(document) ?? fallback)) ?? [];
  });
  if (servers[0] && addresses.length === 0)
    document.warn(
      "bad-server",
      "No server has a usable URL: each is malformed or has a variable without a default.",
      servers[0],
    );
  return addresses.find((address) => URL.canParse(address)) ?? addresses[0];
}

/** The address that paths are appended to, unless they have a server of their own. */
export function mainServer(document: Document): string | undefined {
  const { root } = document;
  const web = webAddress(document);
  if (elements(root, "servers").length > 0) return serverOf(document, root);
  const path = `/${textOf(root.node.basePath) ?? ""}`.replace(/^\/+/, "/");
  const host = textOf(root.node.host)?.replace(/^\w+:\/\//, "");
  if (host === undefined) return toAddress(path, web);
  const offered = textsOf(root.node.schemes).map((scheme) => scheme.toLowerCase());
  const scheme =
    ["https", "http"].find((known) => offered.includes(known)) ??
    (web && document.url.host === host ? document.url.protocol.slice(0, -1) : schemeFor(host));
  const address = toAddress(`${scheme}://${trimmed(host)}${path}`, undefined);
  if (address === undefined) document.warn("bad-server", "`host` and `basePath` do not make a usable URL.", root);
  return address;
}

/** Drops the end of a server's path if every operation's path begins with it again. */
function withoutDoubling(document: Document, address: string, paths: string[]): string {
  const segments = address
    .replace(/^\w+:\/\/[^/]*/, "")
    .split("/")
    .slice(1);
  for (let start = Math.max(0, segments.length - 8); start < segments.length; start++) {
    const end = `/${segments.slice(start).join("/")}`;
    if (paths.length === 0 || !paths.every((path) => `${path}/`.startsWith(`${end}/`))) continue;
    const repaired = address.slice(0, -end.length);
    const message = `Every path repeats the end of the server URL, as in ${quote(address + paths[0])}. The server is taken to be ${quote(repaired || "/")}.`;
    document.warn("doubled-path", message, child(document.root, "servers", "0") ?? document.root);
    return repaired;
  }
  return address;
}

/** Settles the API's base, and leaves a `baseUrl` only on the operations that differ from it. */
export function settleBase(document: Document, main: string | undefined, operations: ApiOperation[]): Base {
  const first = operations[0]?.baseUrl;
  // A server that every operation names is the API's, so that one setting can replace it.
  const shared = first !== undefined && operations.every(({ baseUrl }) => baseUrl === first) ? first : main;
  for (const operation of operations) {
    const own = operation.baseUrl ?? shared;
    if (own !== shared && URL.canParse(own ?? "")) continue;
    if (own !== shared)
      document.warn(
        "bad-server",
        `The server of ${quote(operationKey(operation))} has no origin, so the API's is used.`,
        document.root,
      );
    delete operation.baseUrl;
  }
  const paths = operations.filter(({ baseUrl }) => baseUrl === undefined).map(({ path }) => path);
  const address = shared && withoutDoubling(document, shared, paths);
  if (!address) return {};
  return URL.canParse(address) ? { baseUrl: address } : { basePath: address };
}
