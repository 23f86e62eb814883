import { type Json, own } from "../../model/json.ts";
import type { Encoding, Operation, ParameterPlace, Values } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import { escapeAll, escapePath, escapeQuery, readPair, splitQuery, withQuery } from "../http/percent.ts";
import { toPairs, toSegment } from "./styles.ts";

const PLACEHOLDER = /\{([^{}]+)\}/;

export const encodingOf = (operation: Operation, place: ParameterPlace, name: string): Encoding =>
  operation.parameters.find((parameter) => parameter.in === place && parameter.name === name) ?? {};

/** One value of a query or a form, as encoded `name=value` texts. */
export function queryPairs(name: string, value: Json, encoding: Encoding): string[] {
  if (encoding.style === "querystring" && value !== null) {
    if (encoding.mediaType) return [toSegment(name, value, encoding, escapeAll) ?? ""];
    // A form that comes as text has its own separators and escapes.
    if (typeof value === "string") return [value.replace(/^\?/, "").replace(/[^&+]+/g, escapeQuery)];
  }
  const pairs = toPairs(name, value, encoding, encoding.allowReserved ? escapeQuery : escapeAll);
  return pairs.map(([key, text]) => `${escapeAll(key)}=${text}`);
}

/** The path and query of a request. A `#fragment` only tells operations apart, and is never sent. */
export function encodeTarget(operation: Operation, values: Values): string {
  const [path, written] = splitQuery(operation.path.replace(/#.*/s, ""));
  const segments = path.replace(/^\//, "").split("/");
  const filled = segments.map((segment) => fillSegment(segment, operation, values));
  return withQuery(`/${filled.join("/")}`, encodeQuery(written, operation, values));
}

/** Between apostrophes a value is a string literal, in which OData writes an apostrophe twice. */
function quotedIn(pieces: string[], at: number, value: Json): Json {
  const isQuoted = pieces.slice(0, at).join("").split("'").length % 2 === 0 && pieces.slice(at).join("").includes("'");
  return isQuoted && typeof value === "string" ? value.replaceAll("'", "''") : value;
}

/** With other segments than its pattern has, as in `^shelves/[^/]+$`, a value would reach another route. */
function checkResourceName({ parameters }: Operation, name: string, value: Json): void {
  const { pattern = "" } = parameters.find((other) => other.in === "path" && other.name === name)?.schema ?? {};
  const wanted = pattern
    .replaceAll("\\/", "/")
    .replace(/^\^(.*)\$$/, "$1")
    .replaceAll("[^/]+", "*");
  if (!/^[\w*-]+(?:\/(?:[\w-]+|\*))+$/.test(wanted) || typeof value !== "string") return;
  const [parts, given] = [wanted.split("/"), value.split("/")];
  if (parts.length !== given.length || parts.some((part, at) => part !== "*" && part !== given[at]))
    throw new Refusal(`${name} must have the form ${wanted}.`);
}

function fillSegment(template: string, operation: Operation, values: Values): string {
  const names: string[] = [];
  let spans = false;
  const pieces = template.split(PLACEHOLDER).map((name, at, all) => {
    // Literal text and names alternate.
    if (at % 2 === 0) return escapePath(name);
    const value = own(values.path, name) ?? null;
    const encoding = encodingOf(operation, "path", name);
    const text = toSegment(name, quotedIn(all, at, value), encoding, encoding.allowReserved ? escapePath : escapeAll);
    if (encoding.allowReserved) checkResourceName(operation, name, value);
    if (!text || value === "") throw new Refusal(`${name} is part of the path and cannot be empty.`);
    names.push(name);
    spans ||= encoding.allowReserved === true;
    return text;
  });
  const segment = pieces.join("");
  // Servers drop or climb such segments, in any of these spellings, and so reach another route.
  const parts = segment.split(spans ? /\/|%2F|%5C/i : "/");
  if (names.length > 0 && parts.some((part) => /^(?:(?:\.|%2e){1,2}(?:;.*)?)?$/i.test(part)))
    throw new Refusal(`${names.join(", ")} would change the route: no path segment may be empty, "." or "..".`);
  return segment;
}

/** `written` is the query that the document wrote into the path. What it fixes belongs to the route. */
function encodeQuery(written: string[], operation: Operation, values: Values): string[] {
  let given = Object.entries(values.query ?? {}).flatMap(([name, value]) =>
    queryPairs(name, value, encodingOf(operation, "query", name)),
  );
  const fixed = written.flatMap((pair) => {
    const [name, value] = readPair(pair);
    const twins = given.map(readPair).filter(([key]) => key === name);
    if (twins.length > 0 && (value === "" || PLACEHOLDER.test(value))) return [];
    if (twins.some(([, text]) => text !== value)) throw new Refusal(`${name} is always ${value} in this action.`);
    given = given.filter((other) => readPair(other)[0] !== name);
    const pieces = pair.split(PLACEHOLDER).map((piece, at, all) => {
      if (at % 2 === 0) return escapeQuery(piece);
      const filling = own(values.path, piece) ?? own(values.query, piece) ?? null;
      return toSegment(piece, quotedIn(all, at, filling), {}, escapeAll);
    });
    return pieces.includes(undefined) ? [] : [pieces.join("")];
  });
  return [...fixed, ...given];
}
