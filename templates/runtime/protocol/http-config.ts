import { isIPv4, isIPv6 } from "node:net";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { credentialVariables, hasClientId, takesToken } from "../../model/settings/credentials.ts";
import { type SettingName, settingsIn } from "../../model/settings/settings.ts";
import { readUrl } from "../http/base-url.ts";

export interface Address {
  /** 0 takes any free port. */
  port: number;
  host?: string;
}

/** The settings of an OAuth resource server. */
export interface Protection {
  issuer: string;
  publicUrl: string;
  /** Any one of them allows writes. */
  writeScopes: string[];
}

export interface HttpConfig extends Required<Address> {
  /** The server's name. */
  name: string;
  token?: string;
  protection?: Protection;
  /** Host names as a URL writes them. */
  hosts: string[];
  origins: string[];
  /** In lower case. */
  credentialHeader?: string;
  /** Requests a minute; 0 for no limit. */
  rateLimit: number;
  maxRequestBytes: number;
}

export const hostInUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

const isLoopback = (host: string): boolean =>
  isIPv4(host) ? host.startsWith("127.") : localhostAllowedHostnames().includes(hostInUrl(host));

function readProtection(index: PlanIndex, env: Environment): Protection | undefined {
  const read = settingsIn(index.name, env);
  const [issuer, publicUrl] = [read("OAUTH_ISSUER"), read("PUBLIC_URL")];
  if (issuer.value === undefined && publicUrl.value === undefined) return undefined;
  if (issuer.value === undefined || publicUrl.value === undefined)
    throw new Refusal(`${issuer.variable} and ${publicUrl.variable} must be set together.`);
  for (const { variable } of [issuer, publicUrl]) {
    const { protocol, hostname, href } = new URL(readUrl(env, variable) as string);
    if (href.includes("?")) throw new Refusal(`${variable} cannot have a query.`);
    if (protocol === "http:" && !isLoopback(hostname))
      throw new Refusal(`${variable} must be an https:// URL, unless it is on loopback.`);
  }
  const [token, exchange] = [read("MCP_TOKEN"), read("TOKEN_EXCHANGE")];
  if (token.value) throw new Refusal(`Set only one of ${token.variable} and ${issuer.variable}.`);
  const usual = ["write", "mcp:write", `${index.name}:write`, `${index.name.toUpperCase()}:write`];
  const exchanges = exchange.value ?? hasClientId(index, env);
  if (exchanges && !Object.values(index.schemes).some(takesToken))
    throw new Refusal("Token exchange needs an API that takes bearer tokens. Generating with --auth bearer adds that.");
  return { issuer: issuer.value, publicUrl: publicUrl.value, writeScopes: read("WRITE_SCOPE").value ?? usual };
}

/** Reads `HTTP_SETTINGS`, and refuses any mix of them that would leave the server open or leak its token. */
export function readHttpConfig(index: PlanIndex, env: Environment, address: Address): HttpConfig {
  const read = settingsIn(index.name, env);
  function refuse(setting: SettingName, why: string): never {
    throw new Refusal(`${variableName(index.name, setting)} ${why}.`);
  }
  const hostNames = (setting: "ALLOWED_HOSTS" | "ALLOWED_ORIGINS"): string[] =>
    (read(setting).value ?? []).map((entry) => {
      const url = entry.includes("://") ? entry : `http://${hostInUrl(entry)}`;
      if (entry.includes("*") || !URL.canParse(url)) refuse(setting, "must list whole host names, as in a.test,b.test");
      return new URL(url).hostname;
    });

  const { port } = address;
  if (!Number.isInteger(port) || port < 0 || port > 65_535) throw new Refusal("--http takes a port from 0 to 65535.");
  const host = (address.host || read("HOST").value || "127.0.0.1").toLowerCase().replace(/^\[(.*)]$/, "$1");
  const protection = readProtection(index, env);
  const hosts = [...hostNames("ALLOWED_HOSTS"), ...(protection ? [new URL(protection.publicUrl).hostname] : [])];
  // A proxy in front opens a loopback server to others just as another address does.
  const outside = [host, ...hosts].find((name) => !isLoopback(name));

  const token = read("MCP_TOKEN").value;
  if (token === undefined && outside && !protection)
    refuse("MCP_TOKEN", `must be set to serve on ${outside}, which is not loopback`);
  if (token !== undefined) {
    if (!/^[!-~]+$/.test(token)) refuse("MCP_TOKEN", "must be printable ASCII without spaces");
    const twin = credentialVariables(index).find((credential) => readVariable(env, credential.variable) === token);
    if (twin) refuse("MCP_TOKEN", `must differ from ${twin.variable}, which is sent to the API`);
  }

  const credentialHeader = read("CREDENTIAL_HEADER").value?.toLowerCase();
  if (credentialHeader !== undefined && !/^[\w-]+$/.test(credentialHeader))
    refuse("CREDENTIAL_HEADER", "must be a header's name, such as X-Api-Key");
  if (credentialHeader === "authorization")
    refuse("CREDENTIAL_HEADER", "cannot be Authorization: that carries the MCP token, which never goes to the API");

  return {
    name: index.name,
    port,
    host,
    token,
    protection,
    hosts: [...localhostAllowedHostnames(), hostInUrl(host), ...hosts],
    origins: [...localhostAllowedHostnames(), ...hostNames("ALLOWED_ORIGINS")],
    credentialHeader,
    rateLimit: read("RATE_LIMIT").value ?? (outside ? 6000 : 600_000),
    maxRequestBytes: read("MAX_REQUEST_BYTES").value ?? 4 * 2 ** 20,
  };
}
