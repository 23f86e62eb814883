import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { Operation } from "../../model/plan/operation.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";

export interface Addresses {
  /** Where an operation's path begins, with no trailing slash. */
  baseOf(operation: Pick<Operation, "baseUrl" | "baseUrlSetting">): string;
  /** Where a token URL of the document leads. */
  tokenUrl(declared: string): string;
}

const originOf = (url: string): string => new URL(url).origin;
const trim = (url: string): string => url.replace(/\/$/, "");

/** The value is never echoed, since a mistyped URL may hold a secret. */
export function readUrl(env: Environment, variable: string): string | undefined {
  const value = readVariable(env, variable);
  if (value === undefined) return undefined;
  const url = /^https?:\/\//i.test(value) && URL.canParse(value) ? new URL(value) : undefined;
  if (!url || url.username || url.password || value.includes("#"))
    throw new Refusal(`${variable} must be an http:// or https:// URL without user, password or fragment.`);
  return url.href;
}

function readBase(env: Environment, variable: string): string | undefined {
  const url = readUrl(env, variable);
  if (url?.includes("?")) throw new Refusal(`${variable} cannot have a query.`);
  return url && trim(url);
}

/** Checks the settings now. A missing one is refused only when a live call needs it. */
export function readAddresses(index: PlanIndex, env: Environment, mock: boolean): Addresses {
  const variable = variableName(index.name, "base_url");
  const override = readBase(env, variable);
  for (const { needs } of Object.values(index.domains)) if (needs) readBase(env, needs);

  function unset(name: string, path = ""): string {
    if (mock) return `https://api.example.com${path}`;
    throw new Refusal(`The API's address is unknown. Set ${name}, as in https://HOST${path}.`);
  }
  const main = (): string => override ?? index.baseUrl ?? unset(variable, index.basePath);
  const absolute = (url: string): string =>
    URL.canParse(url) ? url : new URL(url, `${index.baseUrl ?? main()}/`).href;

  /** An address on the document's own origin follows the override. */
  function moved(url: string): string | undefined {
    if (!override) return url;
    const declared = index.baseUrl ?? override;
    if (`${url}/`.startsWith(`${declared}/`)) return override + url.slice(declared.length);
    const { origin, pathname, search } = new URL(url);
    return origin === originOf(declared) ? originOf(override) + pathname + search : undefined;
  }

  return {
    baseOf({ baseUrl, baseUrlSetting }) {
      if (baseUrlSetting) return readBase(env, baseUrlSetting) ?? unset(baseUrlSetting);
      if (!baseUrl) return main();
      // Once the API has moved, its other hosts belong to another deployment, which must get neither secret nor data.
      const stayed = index.baseUrl !== undefined && originOf(main()) === originOf(index.baseUrl);
      return trim(moved(absolute(baseUrl)) ?? (stayed ? baseUrl : main()));
    },
    tokenUrl: (declared) => moved(absolute(declared)) ?? declared,
  };
}
