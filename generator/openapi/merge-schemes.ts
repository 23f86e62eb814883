import { compact, writeJson } from "../../templates/model/json.ts";
import { snakeCase } from "../../templates/model/words.ts";
import type { Api, ApiOperation } from "./api.ts";

type Described = Api["schemes"][string];

/** With the relative URLs of an OAuth2 scheme made absolute. */
function anchored(scheme: Described, baseUrl: string): Described {
  const resolve = (url: string): string => (URL.canParse(url, `${baseUrl}/`) ? new URL(url, `${baseUrl}/`).href : url);
  const members = Object.entries(scheme).map(([key, value]) => [
    key,
    key.endsWith("Url") ? resolve(String(value)) : value,
  ]);
  return Object.fromEntries(members);
}

function withSchemeNames(operation: ApiOperation, names: Map<string, string>): ApiOperation {
  const rename = (name: string): string => names.get(name) ?? name;
  const scopes = Object.entries(operation.scopes ?? {}).map(([name, sets]) => [rename(name), sets]);
  return compact({
    ...operation,
    security: operation.security.map((login) => login.map(rename).sort()),
    scopes: operation.scopes && Object.fromEntries(scopes),
  });
}

/** Renames schemes so that in all the APIs one name, and so one setting, means one way to send one credential. */
export function separateSchemes(apis: Api[], mainUrl: string | undefined): Api[] {
  const known = new Map<string, { name: string; text: string }>();
  function nameFor(wanted: string, { description: _, ...scheme }: Described): string {
    const text = writeJson(
      scheme.type === "apiKey" && scheme.in === "header" ? { ...scheme, name: scheme.name.toLowerCase() } : scheme,
    );
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}_${count}`;
      const holder = known.get(snakeCase(name)) ?? { name, text };
      known.set(snakeCase(name), holder);
      if (holder.text === text) return holder.name;
    }
  }
  return apis.map((api) => {
    const { baseUrl = mainUrl } = api;
    const schemes = Object.entries(api.schemes).map(([old, declared]) => {
      const scheme = baseUrl && baseUrl !== mainUrl ? anchored(declared, baseUrl) : declared;
      return { old, name: nameFor(old, mainUrl ? anchored(scheme, mainUrl) : scheme), scheme };
    });
    const names = new Map(schemes.map(({ old, name }) => [old, name]));
    // A document that applies none of its schemes offers them to its own operations, and not to those of the others.
    const isUnapplied = api.operations.every(({ security }) => security.flat().length === 0);
    const offered = isUnapplied && schemes.length > 0 && [...schemes.map(({ old }) => [old]), []];
    return {
      ...api,
      schemes: Object.fromEntries(schemes.map(({ name, scheme }) => [name, scheme])),
      operations: api.operations.map((each) => withSchemeNames({ ...each, security: offered || each.security }, names)),
    };
  });
}
