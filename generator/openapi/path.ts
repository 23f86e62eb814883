import type { Operation, Parameter } from "../../templates/model/plan/operation.ts";
import { quote } from "./document/document.ts";

type Warn = (message: string) => void;

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** `{+name}`, `{name+}`, `{*name}`, `{name*}`, `{name:path}` and `{name=a/*}` all span segments. */
const WILDCARD = /^[+*]{1,2}(.+)$|^(.+?)(?:[+*]|:path|:\.[*+]|=.*(?:\/|\*\*).*)$/;

/** Rewrites what routers and URI templates spell differently, so that every placeholder is a plain `{name}`. */
function withPlainPlaceholders(written: string, declared: Set<string>): { path: string; wildcards: Set<string> } {
  const wildcards = new Set<string>();
  const path = written
    .trim()
    .replace(/^(?![/#?])/, "/")
    .replace(/\{[?&][^{}]*\}/g, "")
    .replace(/(?<=\/):([\w-]+)/g, (whole, name) => (declared.has(name) ? `{${name}}` : whole))
    .replace(PLACEHOLDER, (whole, inner: string) => {
      const [, before, after] = WILDCARD.exec(inner.slice(0, 200)) ?? [];
      const wild = before ?? after;
      const name = declared.has(inner) ? inner : (wild ?? inner.replace(/[:=].*/s, ""));
      if (wild !== undefined) wildcards.add(name);
      return name ? `{${name}}` : whole;
    });
  return { path, wildcards };
}

/** The placeholders, but for those after a `?` that a query parameter fills. */
function placeholdersOf(path: string, parameters: Parameter[]): string[] {
  const [route = "", query = ""] = path.replace(/#.*/s, "").split(/\?(.*)/s);
  const namesIn = (text: string) => [...text.matchAll(PLACEHOLDER)].map((match) => match[1] as string);
  const isQuery = (name: string) => parameters.some((other) => other.in === "query" && other.name === name);
  return [...new Set([...namesIn(route), ...namesIn(query).filter((name) => !isQuery(name))])];
}

/** The declared parameter that was most likely meant for a placeholder that has none. */
function meantFor(name: string, spare: Parameter[], onlyGap: boolean): Parameter | undefined {
  const inPath = spare.filter((other) => other.in === "path");
  return (
    inPath.find((other) => (onlyGap && inPath.length === 1) || other.name.toLowerCase() === name.toLowerCase()) ??
    spare.find((other) => other.in === "query" && other.name === name)
  );
}

/** A resource name as the prose spells it: `projects/{project}` or `shelves/*`. */
const RESOURCE_NAME = /(?<![\w/}.*-])[a-z]\w*\/(?:\*|\{\w+\}|\[\w+\]|<\w+>)/i;

/** Whether every legal value has slashes that belong to the route. Those of a URL or a URN are the value's own. */
function spansSegments({ name, schema: { pattern, description = "" } }: Parameter, path: string): boolean {
  if (/(?:url|uri|percent)[- ]?(?:encod|escap)|%2f/i.test(description)) return false;
  if (pattern === undefined)
    return /\/v\d\w*\/\{([^{}]+)\}/.exec(path)?.[1] === name && RESOURCE_NAME.test(description);
  let certain = pattern
    .slice(0, 1000)
    .replace(/^\/(.*)\/[a-z]*$/s, "$1")
    .replace(/\\\//g, "/")
    .replace(/\\./g, "x")
    .replace(/\[[^\]]*\]/g, "x");
  // From the inside out, a group gives way to its content, or to nothing if that need not occur.
  const group = /\((\?<?[:=!])?([^()]*)\)([?*]|\{0)?/;
  while (group.test(certain))
    certain = certain.replace(group, (_, kind = "?:", inner: string, optional) =>
      optional || kind !== "?:" || inner.includes("|") ? "" : inner,
    );
  return !certain.includes(":") && certain.split("|").every((branch) => /\/(?![?*]|\{0)/.test(branch));
}

/** Makes the path's placeholders and the path parameters agree. The path is trusted, since it is what is sent. */
export function reconcilePath(
  written: string,
  declared: Parameter[],
  warn: Warn,
): { path: string; parameters: Parameter[] } {
  const { path, wildcards } = withPlainPlaceholders(written, new Set(declared.map(({ name }) => name)));
  const names = placeholdersOf(path, declared);
  const matched = names.map((name) => declared.find((other) => other.in === "path" && other.name === name));
  let spare = declared.filter((other) => !matched.includes(other));

  function fill(name: string): Parameter {
    const meant = meantFor(name, spare, matched.filter((match) => !match).length === 1);
    spare = spare.filter((other) => other !== meant);
    const reading = meant ? `the ${meant.in} parameter ${quote(meant.name)}` : "text";
    warn(`${quote(`{${name}}`)} is not declared in the path, and is taken to be ${reading}.`);
    return meant?.in === "path" ? meant : { name, in: "path", schema: meant?.schema ?? { type: "string" } };
  }

  const inPath = names.map((name, index) => {
    const parameter = { ...(matched[index] ?? fill(name)), name, required: true };
    return wildcards.has(name) || spansSegments(parameter, path) ? { ...parameter, allowReserved: true } : parameter;
  });
  for (const other of spare)
    if (other.in === "path") warn(`The path has no place for ${quote(other.name)}, which is left out.`);
  return { path, parameters: [...inPath, ...spare.filter((other) => other.in !== "path")] };
}

/** A placeholder at the start of a route, as in `/v1/{name}`, spans segments wherever one operation shows that it does. */
export function shareSpans(operations: Operation[]): void {
  const leadOf = ({ path }: Operation): string | undefined => /^\/v\d\w*\/\{[^{}]+\}/.exec(path)?.[0];
  const spanning = new Set(operations.filter(({ parameters }) => parameters[0]?.allowReserved).map(leadOf));
  for (const operation of operations) {
    const [first, ...rest] = operation.parameters;
    const lead = leadOf(operation);
    if (first && lead && spanning.has(lead)) operation.parameters = [{ ...first, allowReserved: true }, ...rest];
  }
}
