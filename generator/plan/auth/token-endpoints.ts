import { operationKey } from "../../../templates/model/plan/operation.ts";
import { lookupIn, propertiesOf, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import type { Scheme } from "../../../templates/model/plan/scheme.ts";
import { snakeCase } from "../../../templates/model/words.ts";
import type { Project } from "../../annotations/project.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { operationFinder } from "../actions/selection.ts";

/** Each `METHOD URL` at which a scheme gets tokens or sends a person. The URL may be relative. */
function endpointsOf(scheme: Scheme): [method: string, url: string][] {
  if (scheme.type !== "oauth2") return [];
  const { tokenUrl, userTokenUrl, refreshUrl, deviceUrl, authorizationUrl, tokenMethod = "POST" } = scheme;
  const posted = [tokenUrl, userTokenUrl, refreshUrl, deviceUrl].map((url) => [tokenMethod, url]);
  return [...posted, ["GET", authorizationUrl]].filter((pair): pair is [string, string] => pair[1] !== undefined);
}

const GRANT_FIELD = /^(?:grant|client|code|refresh|name)/i;

/** Whether it takes what only a token request has (RFC 6749, 4): a grant type, or a client's secret with a code. */
function takesGrant({ parameters, body, method }: ApiOperation, lookup: SchemaLookup): boolean {
  const fields = body ? propertiesOf(body.schema, lookup).keys() : [];
  const names = new Set(
    [...parameters.map(({ name }) => name), ...fields].filter((name) => GRANT_FIELD.test(name)).map(snakeCase),
  );
  const grants = ["code", "refresh_token"].some((name) => names.has(name));
  // A client's settings name a grant type too, in a JSON body and beside its name.
  const isRequest =
    body?.kind === "form" || grants || (method === "POST" && !names.has("name") && names.has("client_secret"));
  return (
    (names.has("grant_type") && isRequest) || (names.has("client_secret") && names.has("code") && !names.has("name"))
  );
}

/**
 * Leaves out the operations that belong to logging in: the server calls those itself, with secrets that a model lacks.
 * One stays if the annotation file names it or the lock has it, and all stay in a document that has nothing else.
 */
export function withoutTokenEndpoints(
  operations: ApiOperation[],
  { api, annotations }: Project,
  schemes: Record<string, Scheme>,
  pinned: ReadonlyMap<string, unknown>,
): ApiOperation[] {
  const base = `${api.baseUrl ?? `https://host${api.basePath ?? ""}`}/`;
  const pathOf = (url: string): string =>
    URL.canParse(url, base) ? new URL(url, base).pathname.replace(/\/$/, "") : url;
  const named = new Set(
    Object.values(schemes)
      .flatMap(endpointsOf)
      .map(([method, url]) => `${method} ${pathOf(url)}`),
  );
  const isNamed = ({ method, path }: ApiOperation): boolean =>
    named.size > 0 && [`.${path}`, path].some((url) => named.has(`${method} ${pathOf(url)}`));
  const annotated = Object.values(annotations.tools ?? {})
    .flatMap(({ actions }) => Object.values(actions ?? {}))
    .flatMap((action) => [action, ...(action.steps ?? [])].flatMap(({ operation }) => operation ?? []));
  const find = operationFinder(operations);
  const isWanted = (operation: ApiOperation): boolean =>
    pinned.has(operationKey(operation)) || annotated.some((text) => find(text) === operation);
  const lookup = lookupIn(api.schemas);
  const kept = operations.filter((each) => !(isNamed(each) || takesGrant(each, lookup)) || isWanted(each));
  return kept.length > 0 ? kept : operations;
}
