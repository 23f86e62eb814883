import type { Parameter } from "../../templates/runtime/plan/operation.ts";
import { quote } from "./document.ts";

type Warn = (message: string) => void;

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** `{+name}`, `{name+}`, `{*name}`, `{name*}`, `{name:path}` and `{name=a/*}` all span segments. */
const WILDCARD = /^[+*]{1,2}(.+)$|^(.+?)(?:[+*]|:path|:\.[*+]|=.*(?:\/|\*\*).*)$/;

/** Rewrites what routers and URI templates spell differently, so that every placeholder is a plain `{name}`. */
function plainPath(written: string, declared: Set<string>): { path: string; wildcards: Set<string> } {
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

/** Makes the path's placeholders and the path parameters agree. The path is trusted, since it is what is sent. */
export function reconcilePath(
  written: string,
  parameters: Parameter[],
  warn: Warn,
): { path: string; parameters: Parameter[] } {
  const rest = new Set(parameters);
  const { path, wildcards } = plainPath(written, new Set(parameters.map(({ name }) => name)));
  const names = [...new Set([...path.replace(/#.*/s, "").matchAll(PLACEHOLDER)].map((match) => match[1] as string))];
  const take = (fits: (parameter: Parameter) => boolean) => {
    const found = [...rest].find(fits);
    if (found) rest.delete(found);
    return found;
  };
  const matched = names.map((name) => take((parameter) => parameter.in === "path" && parameter.name === name));
  const inPath = names.map((name, index): Parameter => {
    let found = matched[index];
    if (!found) {
      const onlyOne =
        matched.filter((match) => !match).length === 1 && [...rest].filter((other) => other.in === "path").length === 1;
      const misnamed = take(
        (other) => other.in === "path" && (onlyOne || other.name.toLowerCase() === name.toLowerCase()),
      );
      const meant = misnamed ?? take((other) => other.in === "query" && other.name === name);
      const placeholder = quote(`{${name}}`);
      warn(
        meant
          ? `${placeholder} is taken to be the ${meant.in} parameter ${quote(meant.name)}.`
          : `${placeholder} is not declared, and is taken to be text.`,
      );
      found = misnamed ?? { name, in: "path", schema: meant?.schema ?? { type: "string" } };
    }
    return { ...found, name, required: true, ...(wildcards.has(name) && { allowReserved: true }) };
  });
  for (const { name, in: place } of rest)
    if (place === "path") warn(`The path has no place for ${quote(name)}, which is left out.`);
  return { path, parameters: [...inPath, ...[...rest].filter((parameter) => parameter.in !== "path")] };
}
