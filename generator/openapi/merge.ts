// Several documents of one API. Each is read by itself, and then they are made one.
import { compact, writeJson } from "../../templates/model/json.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { byText } from "../../templates/model/words.ts";
import { type Diagnostic, Problem } from "../base/problem.ts";
import { type Api, type ApiOperation, byRoute } from "./api.ts";
import { quote } from "./document/document.ts";
import { separateSchemas } from "./merge-schemas.ts";
import { separateSchemes } from "./merge-schemes.ts";

/** The API of one document. */
export interface Source {
  /** What messages call the document. */
  name: string;
  api: Api;
}

const CONFLICTS_SHOWN = 20;

/** What a message calls the members of an operation. */
const WORDS: Record<string, string> = { id: "operationId", baseUrl: "server", reply: "response", path: "path names" };

const serverOf = ({ baseUrl, basePath }: Api): string => baseUrl ?? basePath ?? "";

/** Gives each operation its document's server, where that is not the main one. */
function onOwnServer(api: Api, main: Api): Api {
  const [own, usual] = [serverOf(api), serverOf(main)];
  const origin = main.baseUrl ? new URL(main.baseUrl).origin : "";
  const absolute = URL.canParse(own) ? own : origin + own;
  if (absolute === usual) return api;
  // A path alone follows the main server, wherever a setting or the annotation file puts that.
  const baseUrl = `${absolute}/`.startsWith(`${origin}/`) ? absolute.slice(origin.length) || "/" : absolute;
  const placed = (operation: ApiOperation): ApiOperation =>
    compact({ ...operation, baseUrl: operation.baseUrl === usual ? undefined : (operation.baseUrl ?? baseUrl) });
  return { ...api, operations: api.operations.map(placed) };
}

/** Tags only sort operations, so each document may have its own. */
function differences(a: ApiOperation, b: ApiOperation): string[] {
  const keys = Object.keys({ ...a, ...b }) as (keyof ApiOperation)[];
  const differing = keys.filter((key) => key !== "tags" && key !== "labels" && writeJson(a[key]) !== writeJson(b[key]));
  return differing.map((key) => WORDS[key] ?? key);
}

function mergeOperations(apis: Api[], names: string[]): ApiOperation[] {
  const byShape = new Map<string, { operation: ApiOperation; home: number }>();
  const merged = new Set<ApiOperation>();
  const conflicts: Diagnostic[] = [];
  for (const [home, { operations }] of apis.entries())
    for (const operation of operations) {
      // `/pets/{id}` and `/pets/{name}` are one route.
      const shape = operationKey(operation).replace(/\{[^{}]*\}/g, "{}");
      const first = byShape.get(shape);
      if (!first || first.home === home) {
        byShape.set(shape, { operation, home });
        merged.add(operation);
        continue;
      }
      first.operation.tags = [...new Set([...first.operation.tags, ...operation.tags])];
      const differing = differences(first.operation, operation);
      if (differing.length === 0) continue;
      const message = `${quote(operationKey(operation))} is also in ${names[first.home]}, and they differ in ${differing.join(", ")}. Remove one with an overlay whose \`extends\` names its document.`;
      conflicts.push({ code: "conflicting-operations", message, place: names[home] });
    }
  if (conflicts.length > 0) throw new Problem(conflicts.slice(0, CONFLICTS_SHOWN));
  return [...merged].sort(byRoute);
}

/** In name order. Of two members with one name, the first document's counts. */
const united = <T>(maps: Record<string, T>[]): Record<string, T> =>
  Object.fromEntries(
    [...new Map(maps.toReversed().flatMap((map) => Object.entries(map)))].sort(([a], [b]) => byText(a, b)),
  );

/** The first document gives the title and version, and the first that has a server gives the main one. */
export function mergeApis(sources: Source[]): { api: Api; warnings: Diagnostic[] } {
  const given = sources.map(({ api }) => api);
  const [first] = given as [Api];
  if (given.length === 1) return { api: first, warnings: [] };
  const main = given.find(({ baseUrl }) => baseUrl) ?? first;
  const apis = separateSchemes(separateSchemas(given), main.baseUrl).map((api) => onOwnServer(api, main));
  const hasPath = serverOf(main).replace(/^\w+:\/\/[^/]*/, "") !== "";
  const message = `It names no server, so its paths begin at the root of the host, and not at ${quote(serverOf(main))}.`;
  const api = compact({
    title: first.title,
    version: first.version,
    baseUrl: main.baseUrl,
    basePath: main.basePath,
    schemes: united(apis.map(({ schemes }) => schemes)),
    tags: united(apis.map(({ tags }) => tags)),
    operations: mergeOperations(
      apis,
      sources.map(({ name }) => name),
    ),
    schemas: united(apis.map(({ schemas }) => schemas)),
  });
  const serverless = hasPath ? sources.filter((source) => serverOf(source.api) === "") : [];
  return { api, warnings: serverless.map(({ name }) => ({ code: "bad-server", message, place: name })) };
}
