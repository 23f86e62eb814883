import { compact, own } from "../../templates/model/json.ts";
import type { Parameter } from "../../templates/model/plan/operation.ts";
import type { SchemaLookup } from "../../templates/model/plan/schema.ts";
import type { Scheme } from "../../templates/model/plan/scheme.ts";
import { byText } from "../../templates/model/words.ts";
import type { Api, ApiOperation } from "./api.ts";
import { absorbCredentialInputs } from "./credential-inputs.ts";
import { type Document, quote } from "./document/document.ts";
import { elements, type Part, textsOf } from "./document/part.ts";
import { readSchemes } from "./schemes.ts";

export interface SecurityReader {
  /** The operation's own alternatives, or else the document's, and the scopes that they name. */
  read(operation: Part): Pick<ApiOperation, "security" | "scopes">;
  /** Turns parameters that carry a credential into security, and gives all the schemes. */
  settle(operations: ApiOperation[], lookup: SchemaLookup): Api["schemes"];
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
  const declared = readSchemes(document);
  const schemes = new Map(Object.entries(declared.schemes));

  function readAlternative(requirement: Part): string[][] {
    // A client certificate goes with the connection, and not with a request.
    const names = Object.keys(requirement.node).filter((name) => !declared.certified.includes(name));
    for (const name of names.filter((each) => !schemes.has(each)))
      document.warn("bad-scheme", `The security scheme ${quote(name)} is not defined or not usable.`, requirement);
    const known = names.filter((name) => schemes.has(name)).sort();
    return known.length > 0 || names.length === 0 ? [known] : [];
  }

  function read(operation: Part): Pick<ApiOperation, "security" | "scopes"> {
    const requirements = elements(Array.isArray(operation.node.security) ? operation : document.root, "security");
    const scopes = [...schemes].flatMap(([name, { type }]) => {
      const naming = requirements.filter(({ node }) => type === "oauth2" && Object.hasOwn(node, name));
      const sets = distinct(naming.map(({ node }) => [...new Set(textsOf(own(node, name)))].sort()));
      return sets.flat().length > 0 ? [[name, sets]] : [];
    });
    return {
      security: distinct(requirements.flatMap(readAlternative)),
      scopes:
        scopes.length > 0 ? Object.fromEntries(scopes.sort(([a], [b]) => byText(String(a), String(b)))) : undefined,
    };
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

  function settle(operations: ApiOperation[], lookup: SchemaLookup): Api["schemes"] {
    absorbCredentialInputs(operations, schemes, lookup);
    const unapplied = schemes.size > 0 && operations.every(({ security }) => security.flat().length === 0);
    for (const operation of operations)
      operation.parameters = operation.parameters.filter((parameter) => !absorb(operation, parameter, unapplied));
    return Object.fromEntries([...schemes].sort(([a], [b]) => byText(a, b)));
  }

  return { read, settle };
}
