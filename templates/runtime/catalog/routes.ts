import { type Json, type JsonObject, own, toText } from "../../model/json.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import type { Operation, Parameter } from "../../model/plan/operation.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip, wordsOf } from "../../model/words.ts";

/** The actions that a route names, and the values that are written into it. */
export interface Routed {
  /** Those that end in its operation, as `domain.action`. */
  keys: string[];
  path: JsonObject;
  query: JsonObject;
}

interface Route extends Pick<Operation, "method" | "path">, Pick<Routed, "keys"> {
  segments: string[];
  /** The pairs of a query that the document makes part of the path. */
  fixed: [string, string][];
  /** Reads the action's domain, so it is asked only of a route that otherwise fits. */
  parameters(): Parameter[];
}

const PLACEHOLDER = /\{([^{}]*)\}/;
const tables = new WeakMap<PlanSource, Route[]>();

const segmentsOf = (path: string): string[] => (path.split(/[?#]/)[0] ?? "").split("/").filter(Boolean);
const queryOf = (route: string): [string, string][] => [...new URLSearchParams(/\?(.*)/s.exec(route)?.[1])];

/** Forbidden actions are in it too, so that the route of one is never taken for a wider route that is allowed. */
function tableOf(plan: PlanSource): Route[] {
  const known = tables.get(plan);
  if (known) return known;
  const routes = new Map<string, Route>();
  for (const [key, text] of Object.entries(plan.routes())) {
    const [[method = "", path = ""], [domain = "", name = ""]] = [text.split(/ (.*)/s), key.split(/\.(.*)/s)];
    const fixed = path.includes("?")
      ? queryOf(path.replace(/#.*/, "")).filter(([, value]) => !PLACEHOLDER.test(value))
      : [];
    const parameters = (): Parameter[] => lastStep(plan.actions(domain)[name] as Action).operation.parameters;
    const route = routes.get(text) ?? { method, path, keys: [], segments: segmentsOf(path), fixed, parameters };
    route.keys.push(key);
    routes.set(text, route);
  }
  tables.set(plan, [...routes.values()]);
  return tableOf(plan);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Refusal(`The route has a % that starts no escape, in ${text}. Write it as %25.`);
  }
}

/** The values in one segment. One that is spelt `{name}` holds none: its value is among the inputs. */
function matchSegment(template: string, given: string): [string, string][] | undefined {
  if (!PLACEHOLDER.test(template)) return template === given || template === decode(given) ? [] : undefined;
  const parts = template.split(PLACEHOLDER);
  const source = parts.map((part, at) => (at % 2 ? "(.+?)" : part.replace(/[^\w]/g, "\\$&"))).join("");
  const values = new RegExp(`^${source}$`, "s").exec(given)?.slice(1);
  return values?.flatMap((value, at): [string, string][] =>
    /^\{.*\}$/.test(value) ? [] : [[parts[at * 2 + 1] as string, decode(value)]],
  );
}

/** Whether the value that ends a route is a path or a name of the kind that people write with slashes. */
function takesSlashes({ parameters, segments }: Route): boolean {
  const name = PLACEHOLDER.exec(segments.at(-1) ?? "")?.[1];
  const parameter = name && parameters().find((candidate) => candidate.in === "path" && candidate.name === name);
  if (!parameter || parameter.schema.type === "integer") return false;
  return (
    !!parameter.allowReserved || wordsOf(parameter.name).some((word) => /^(.*path|ref|branch|key|file)$/.test(word))
  );
}

function matchRoute(route: Route, given: string[]): JsonObject | undefined {
  const { segments } = route;
  if (given.length < segments.length) return undefined;
  const path: [string, string][] = [];
  for (const [at, template] of segments.entries()) {
    const values = matchSegment(
      template,
      at === segments.length - 1 ? given.slice(at).join("/") : (given[at] as string),
    );
    if (!values) return undefined;
    path.push(...values);
  }
  return given.length === segments.length || takesSlashes(route) ? Object.fromEntries(path) : undefined;
}

/** Greater for the route that leaves less to its parameters, from left to right. */
const precision = ({ segments, fixed }: Route): string =>
  [
    String(segments.length).padStart(3),
    ...segments.map((segment) => (PLACEHOLDER.test(segment) ? String(Number(!/^\{[^{}]*\}$/.test(segment))) : "2")),
    fixed.length,
  ].join("");

/** The ways to read a path that may repeat the end of the base URL, as `/api/v1/users` does. */
function readings(target: string, { index }: PlanSource): string[][] {
  const base = index.baseUrl ?? index.basePath ?? "";
  const origin = /^https?:\/\/[^/]+/.exec(base)?.[0] ?? "";
  const given = segmentsOf(origin && target.startsWith(`${origin}/`) ? target.slice(origin.length) : target);
  const prefix = segmentsOf(base.slice(origin.length));
  const repeated = prefix.map((_, at) => prefix.slice(at)).filter((tail) => tail.every((one, at) => one === given[at]));
  return [...repeated.map((tail) => given.slice(tail.length)), given];
}

/** Of a route that was given with a slash at its end. With an empty id, `DELETE /notes/ID` must not delete all notes. */
function mayLackValue(route: Route, given: string[], routes: Route[]): boolean {
  if (route.method === "GET" || route.path.endsWith("/")) return false;
  return routes.some((other) => matchRoute(other, [...given, "{}"]));
}

/** Finds `METHOD /path`, spelt as in the document or filled in, with or without a query. */
export function findRoute(text: string, plan: PlanSource): Routed | undefined {
  const [, verb = "GET", target] = /^\s*(?:([A-Za-z]+)\s+)?((?:\/|https?:).*?)\s*$/s.exec(text) ?? [];
  if (target === undefined) return undefined;
  const routes = tableOf(plan).filter(({ method }) => method === verb.toUpperCase());
  const exact = routes.find(({ path }) => path === target);
  if (exact) return { keys: exact.keys, path: {}, query: {} };
  if (target.includes("#"))
    throw new Refusal("A # would cut the route short. Write it as %23, or give it as an input.");

  const [path = ""] = target.split("?");
  if (/[^:]\/\/|\/(undefined|NaN|\[object \w+\])(\/|$)/.test(path))
    throw new Refusal(`Not sent: a value is missing in the route ${clip(path, 200)}.`);

  const pairs = queryOf(target);
  const isFixed = ({ fixed }: Route, [name, value]: [string, string]): boolean =>
    fixed.some((pair) => pair[0] === name && pair[1] === value);
  const open = routes.filter((route) => pairs.filter((pair) => isFixed(route, pair)).length >= route.fixed.length);
  for (const given of readings(target, plan)) {
    const found = open.flatMap((route) => {
      const path = matchRoute(route, given);
      return path ? [{ route, path, rank: precision(route) }] : [];
    });
    const [best, next] = found.sort((a, b) => (a.rank < b.rank ? 1 : a.rank > b.rank ? -1 : 0));
    if (!best) continue;
    if (best.rank === next?.rank)
      throw new Refusal(`That route could be ${best.route.keys[0]} or ${next.route.keys[0]}. Call it by its name.`);
    if (path.endsWith("/") && mayLackValue(best.route, given, open))
      throw new Refusal(`Not sent: the route ${clip(path, 200)} ends in a slash, so a value may be missing.`);
    const query: Record<string, Json> = Object.create(null);
    for (const [name, value] of pairs.filter((pair) => !isFixed(best.route, pair)))
      query[name] = own(query, name) === undefined ? value : [query[name] as Json, value].flat();
    return { keys: best.route.keys, path: best.path, query };
  }
  return undefined;
}

/** The actions that a request's path means to the API, if that is not the operation's own: `/users/{name}` with `me`. */
export function actionsSpelt({ method, path }: Operation, values: JsonObject, plan: PlanSource): string[] {
  if (/[?#]/.test(path)) return [];
  const filled = path.replace(new RegExp(PLACEHOLDER, "g"), (_, name) => toText(own(values, name) ?? ""));
  // Some APIs decode a slash before they route, so each counts as one.
  const given = filled
    .split("/")
    .filter(Boolean)
    .map((segment) => segment.replaceAll("%", "%25"));
  const routes = tableOf(plan).filter(
    (route) => route.method === method && route.fixed.length === 0 && matchRoute(route, given),
  );
  const best = routes.map(precision).sort().at(-1);
  const meant = routes.filter((route) => precision(route) === best);
  return meant.some((route) => route.path === path) ? [] : meant.flatMap(({ keys }) => keys);
}

/** The actions whose routes share the most with one that does not exist. */
export function nearestRoutes(text: string, plan: PlanSource): string[] {
  const [, verb = "GET", target = ""] = /^\s*(?:([A-Za-z]+)\s+)?(\S*)/.exec(text) ?? [];
  const given = readings(target, plan)[0] as string[];
  const scored = tableOf(plan).map(({ keys, method, segments }) => {
    const words = segments.filter((segment) => !PLACEHOLDER.test(segment));
    const shared = words.filter((word) => given.includes(word)).length;
    const apart = words.length - shared + Math.abs(segments.length - given.length) / 2;
    return { keys, shared, score: shared * 2 - apart + Number(method === verb.toUpperCase()) };
  });
  return scored
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.score - a.score)
    .flatMap(({ keys }) => keys);
}
