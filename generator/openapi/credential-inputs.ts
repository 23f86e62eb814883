import { compact } from "../../templates/model/json.ts";
import { resolve, type Schema, type SchemaLookup } from "../../templates/model/plan/schema.ts";
import type { KeyScheme, Scheme } from "../../templates/model/plan/scheme.ts";
import { secretKind } from "../../templates/model/secret-names.ts";
import { snakeCase } from "../../templates/model/words.ts";
import { partition } from "../base/tally.ts";
import type { ApiOperation } from "./api.ts";

// Some documents list the caller's credential among each operation's inputs. It is a setting, which no model is given.

/** An input whose name says that it is a token or a key. */
interface Candidate {
  operation: ApiOperation;
  name: string;
  in: KeyScheme["in"];
  required: boolean;
  description: string;
}

const AUTHENTICATES = /\bauth(?:entica|ori[sz])|\b(?:access|api|auth|bearer|oauth\W?[\d.]*)[ _-](?:token|key)\b/i;

function candidatesOf(operation: ApiOperation, lookup: SchemaLookup): Candidate[] {
  const { body, parameters } = operation;
  const form: Schema = body?.kind === "form" || body?.kind === "multipart" ? resolve(body.schema, lookup) : {};
  const fields = Object.entries(form.properties ?? {}).map(([name, schema]) => {
    return { name, schema, in: "form" as const, required: form.required?.includes(name) };
  });
  return [...parameters, ...fields].flatMap(({ name, in: place, required = false, schema: { description = "" } }) => {
    const kind = secretKind(name);
    const fits = kind === "token" || kind === "key" || (/^key$/i.test(name) && AUTHENTICATES.test(description));
    return fits && place !== "path" && !/^authorization$/i.test(name)
      ? { operation, name, in: place, required, description }
      : [];
  });
}

/** A token that a few operations act on is their subject. A credential recurs, and is described as one or demanded. */
function isCredential(uses: Candidate[], operations: number): boolean {
  const share = new Set(uses.map(({ operation }) => operation)).size / operations;
  const described = uses.filter(({ description }) => AUTHENTICATES.test(description)).length >= uses.length / 2;
  if (described) return share >= 0.5 || (uses.length >= 5 && share >= 0.2);
  return uses.length >= 3 && share >= 0.8 && uses.some(({ name, required }) => required || secretKind(name) === "key");
}

function removeInput({ operation, name, in: place }: Candidate, lookup: SchemaLookup): void {
  operation.parameters = operation.parameters.filter((parameter) => parameter.name !== name || parameter.in !== place);
  if (place !== "form" || !operation.body) return;
  const { properties = {}, required, ...rest } = resolve(operation.body.schema, lookup);
  const kept = Object.fromEntries(Object.entries(properties).filter(([key]) => key !== name));
  const schema = compact({ ...rest, properties: kept, required: required?.filter((key) => key !== name) });
  operation.body = { ...operation.body, schema };
}

/** Turns such inputs into security, and adds a scheme to `schemes` for one that none of them supplies. */
export function absorbCredentialInputs(
  operations: ApiOperation[],
  schemes: Map<string, Scheme>,
  lookup: SchemaLookup,
): void {
  const all = operations.flatMap((operation) => candidatesOf(operation, lookup));
  const unapplied = schemes.size > 0 && operations.every(({ security }) => security.flat().length === 0);
  for (const [name, uses] of partition(all, (use) => snakeCase(use.name))) {
    if (!isCredential(uses, operations.length)) continue;
    const [first] = uses as [Candidate];
    const declared = [...schemes].find(([, scheme]) => scheme.type === "apiKey" && snakeCase(scheme.name) === name);
    const isBearer = ([, { type }]: [string, Scheme]): boolean => type === "oauth2" || type === "bearer";
    // Only a plain name is the bearer token itself: `app_token` or `x-csrf-token` goes beside it.
    const bearer = /^(?:(?:access|auth|oauth|bearer)_?)?token$/.test(name) ? [...schemes].find(isBearer) : undefined;
    const key: KeyScheme = { type: "apiKey", in: first.in, name: first.name };
    const [schemeName, scheme] = declared ?? bearer ?? [schemes.has(name) ? `${name}_input` : name, key];
    for (const use of uses) {
      const { operation } = use;
      const secured = operation.security.flat().includes(schemeName);
      // A key cannot be added to a multipart body once that is written.
      const stuck = scheme.type === "apiKey" && use.in === "form" && operation.body?.kind === "multipart";
      if (stuck && !secured) continue;
      removeInput(use, lookup);
      schemes.set(schemeName, scheme);
      if (scheme.type === "apiKey" && scheme.in !== use.in && !secured)
        operation.keyPlaces = { ...operation.keyPlaces, [snakeCase(scheme.name)]: use.in };
      if (secured || unapplied) continue;
      const before = operation.security.length > 0 ? operation.security : [[]];
      operation.security = [...before.map((names) => [...names, schemeName].sort()), ...(use.required ? [] : before)];
    }
  }
}
