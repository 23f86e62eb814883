import { compact, own } from "../../templates/model/json.ts";
import type { Parameter } from "../../templates/model/plan/operation.ts";
import type { Scheme } from "../../templates/model/plan/scheme.ts";
import { byText } from "../../templates/model/words.ts";
import type { Api, ApiOperation } from "./api.ts";
import { type Document, quote } from "./document/document.ts";
import { elements, type Part, textsOf } from "./document/part.ts";
import { readSchemes } from "./schemes.ts";

export interface SecurityReader {
  /** The operation's own alternatives, or else the document's. */
  read(operation: Part): string[][];
  /** Turns parameters that carry a credential into security, and gives all the schemes. */
  settle(operations: ApiOperation[]): Api["schemes"];
}

const isAuthorization = ({ in: place, name }: Parameter): boolean =>
  place === "header" && /^authorization$/i.test(name);

function fills(scheme: Scheme, parameter: Parameter): boolean {
  if (scheme.type !== "apiKey") return isAuthorization(parameter);
  if (scheme.in !== parameter.in) return false;
  return scheme.in === "header"
    ? scheme.name.toLowerCase() === parameter.name.toLowerCase()
    : scheme.name === parameter.name;
}

const distinct = (alternatives: string[][]): string[][] => [
  ...new Map(alternatives.map((names) => [JSON.stringify(names), names])).values(),
];

export function securityReader(document: Document): SecurityReader {
  const schemes = new Map(Object.entries(readSchemes(document)));
  const scopes = new Map<string, Set<string>>();

  function readAlternative(requirement: Part): string[][] {
    const names = Object.keys(requirement.node).sort();
    const known = names.filter((name) => schemes.has(name));
    for (const name of names) {
      if (!schemes.has(name))
        document.warn("bad-scheme", `The security scheme ${quote(name)} is not defined or not usable.`, requirement);
      const asked = scopes.get(name) ?? new Set();
      for (const scope of textsOf(own(requirement.node, name))) asked.add(scope);
      scopes.set(name, asked);
    }
    return known.length > 0 || names.length === 0 ? [known] : [];
  }

  function read(operation: Part): string[][] {
    const holder = Array.isArray(operation.node.security) ? operation : document.root;
    return distinct(elements(holder, "security").flatMap(readAlternative));
  }

  /** Whether security now supplies the parameter. Schemes that no operation applies are planned for all of them. */
  function absorb(operation: ApiOperation, parameter: Parameter, unapplied: boolean): boolean {
    const offered = unapplied ? [...schemes.keys()] : operation.security.flat();
    if (offered.some((name) => fills(schemes.get(name) as Scheme, parameter))) return true;
    // A query parameter called `token` may be anything, where the operation does not ask for that scheme.
    if (parameter.in !== "header") return false;
    let name = [...schemes].find(([, scheme]) => fills(scheme, parameter))?.[0];
    if (name === undefined && !isAuthorization(parameter)) return false;
    if (name === undefined) {
      name = schemes.has("authorization") ? "authorization_header" : "authorization";
      schemes.set(
        name,
        compact({ type: "apiKey", in: "header", name: "Authorization", description: parameter.schema.description }),
      );
    }
    if (unapplied) return true;
    const before = operation.security.length > 0 ? operation.security : [[]];
    operation.security = [...before.map((names) => [...names, name].sort()), ...(parameter.required ? [] : before)];
    return true;
  }

  function settle(operations: ApiOperation[]): Api["schemes"] {
    const unapplied = schemes.size > 0 && operations.every(({ security }) => security.flat().length === 0);
    for (const operation of operations)
      operation.parameters = operation.parameters.filter((parameter) => !absorb(operation, parameter, unapplied));
    for (const [name, scheme] of schemes)
      if (scheme.type === "oauth2" && scopes.get(name)?.size) scheme.scopes = [...(scopes.get(name) ?? [])].sort();
    return Object.fromEntries([...schemes].sort(([a], [b]) => byText(a, b)));
  }

  return { read, settle };
}
