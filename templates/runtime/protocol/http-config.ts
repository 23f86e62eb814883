import { isIPv4, isIPv6 } from "node:net";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { credentialVariables } from "../../model/settings/credentials.ts";
import { type SettingName, settingsIn } from "../../model/settings/settings.ts";

export interface Address {
  /** 0 takes any free port. */
  port: number;
  host?: string;
}

export interface HttpConfig extends Required<Address> {
  /** The server's name. */
  name: string;
  token?: string;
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
  const hosts = hostNames("ALLOWED_HOSTS");
  // A proxy in front opens a loopback server to others just as another address does.
  const outside = [host, ...hosts].find((name) => !isLoopback(name));

  const token = read("MCP_TOKEN").value;
  if (token === undefined && outside) refuse("MCP_TOKEN", `must be set to serve on ${outside}, which is not loopback`);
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
    hosts: [...localhostAllowedHostnames(), hostInUrl(host), ...hosts],
    origins: [...localhostAllowedHostnames(), ...hostNames("ALLOWED_ORIGINS")],
    credentialHeader,
    rateLimit: read("RATE_LIMIT").value ?? (outside ? 6000 : 600_000),
    maxRequestBytes: read("MAX_REQUEST_BYTES").value ?? 4 * 2 ** 20,
  };
}
