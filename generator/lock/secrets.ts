import type { Operation } from "../../templates/model/plan/operation.ts";
import type { PlanIndex } from "../../templates/model/plan/plan.ts";
import type { Scheme } from "../../templates/model/plan/scheme.ts";
import { byText } from "../../templates/model/words.ts";

/** The origin of an absolute URL, and the rest. A template or a relative URL has no origin. */
export function splitOrigin(url: string): [origin: string, path: string] {
  const origin = /^[a-z][\w+.-]*:\/\/[^/]*/i.exec(url)?.[0] ?? "";
  return [origin, url.slice(origin.length)];
}

function placement(scheme: Scheme): string {
  if (scheme.type !== "apiKey") return scheme.type;
  const name = scheme.in === "header" ? scheme.name.toLowerCase() : scheme.name;
  return `${scheme.in} ${name}${scheme.prefix ? ` after "${scheme.prefix}"` : ""}`;
}

/** Everything that decides where a secret goes, by a name that reads well in a message. */
export function secretsOf(index: PlanIndex, operations: Operation[]): Record<string, string> {
  const secrets = new Map<string, string>();
  const [main] = splitOrigin(index.baseUrl ?? "");
  if (main) secrets.set("the server's origin", main);
  for (const [name, scheme] of Object.entries(index.schemes)) {
    secrets.set(`the placement of ${name}`, placement(scheme));
    if (scheme.type !== "oauth2") continue;
    if (scheme.tokenUrl) secrets.set(`the token URL of ${name}`, `${scheme.tokenMethod ?? "POST"} ${scheme.tokenUrl}`);
    if (scheme.refreshUrl) secrets.set(`the refresh URL of ${name}`, scheme.refreshUrl);
    if (scheme.userTokenUrl) secrets.set(`the users' token URL of ${name}`, scheme.userTokenUrl);
    if (scheme.deviceUrl) secrets.set(`the device URL of ${name}`, scheme.deviceUrl);
    if (scheme.discoveryUrl) secrets.set(`the discovery URL of ${name}`, scheme.discoveryUrl);
  }
  const others = new Map<string, Set<string>>();
  for (const { baseUrl, security } of operations) {
    const [origin] = splitOrigin(baseUrl ?? "");
    if (origin && origin !== main) others.set(origin, new Set([...(others.get(origin) ?? []), ...security.flat()]));
  }
  for (const [origin, names] of others)
    secrets.set(`the credential for ${origin}`, [...names].sort(byText).join(", ") || "none");
  return Object.fromEntries([...secrets].sort(([a], [b]) => byText(a, b)));
}
