import { parse as parseSlowly } from "lossless-json";
import { isExact, type Json, type JsonObject } from "../../../templates/model/json.ts";
import { type Problem, problem } from "../../base/problem.ts";
import { LIMITS, pastLimit } from "./limits.ts";

export interface Parsed {
  value: Json;
  /** The files that its `$ref`s name, as written. */
  links: string[];
}

const LITERALS = new Set(["enum", "const", "default"]);

/** Checks the limits that keep every later walk finite, and notes what takes more work to read. */
function survey(root: Json, characters: number, name: string): { links: Set<string>; rounded: boolean } {
  const found = { links: new Set<string>(), rounded: false };
  // Written out, a value takes a character at least. Any more come from aliases.
  let left = characters + LIMITS.aliased;
  function visit(value: Json | undefined, key: string, depth: number): void {
    if (--left < 0) throw pastLimit(`YAML aliases add more than ${LIMITS.aliased} values`, name);
    if (typeof value === "string") {
      if (key === "$ref" && !value.startsWith("#")) found.links.add(value.replace(/#.*/s, ""));
    } else if (typeof value === "number") found.rounded ||= Math.abs(value) >= 2 ** 53 && LITERALS.has(key);
    else if (typeof value === "object" && value !== null && !isExact(value)) {
      if (depth > LIMITS.depth) throw pastLimit(`Values nest more than ${LIMITS.depth} deep`, name);
      if (Array.isArray(value)) for (const item of value) visit(item, key, depth + 1);
      else for (const member in value) visit((value as JsonObject)[member], member, depth + 1);
    }
  }
  visit(root, "", 1);
  return found;
}

/** The links of a value that was changed after it was parsed. */
export const linksOf = (value: Json, name: string): string[] => [...survey(value, Infinity, name).links];

/** The native parser does not always say where it stopped, so a slower one is asked. */
function jsonProblem(text: string, name: string): Problem {
  let reason = "";
  try {
    parseSlowly(text, null, { onDuplicateKey: () => undefined });
  } catch (error) {
    if (error instanceof SyntaxError) reason = error.message;
  }
  const [, cause = "it cannot be read", position = text.length] = /^(.*) at position (\d+)$/s.exec(reason) ?? [];
  const place = `${name}:${text.slice(0, Number(position)).split("\n").length}`;
  const early = Number(position) >= text.trimEnd().length;
  const detail = early ? "it ends too early, so the file is probably cut off" : cause.replace(/\p{Cc}/gu, " ");
  return problem("syntax", `Invalid JSON: ${detail}.`, place);
}

function parseJson(text: string, name: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw jsonProblem(text, name);
  }
}

const parseYaml = async (text: string, name: string): Promise<Json | undefined> =>
  (await import("./yaml.ts")).parseYaml(text, name);

/** One file's text, as JSON or YAML by its looks and not by its name. With `exact`, every number keeps its digits. */
export async function parseText(text: string, name: string, { exact = false } = {}): Promise<Parsed> {
  const start = text.trimStart().slice(0, 1000);
  if (/^<(?!<)/.test(start)) {
    const message = /<(!doctype html|html|head|body)/i.test(start)
      ? "This is an HTML page, not an OpenAPI document. Give the JSON or YAML file behind it, often openapi.json."
      : "This is XML or HTML, not an OpenAPI document in JSON or YAML.";
    throw problem("not-openapi", message, name);
  }
  if (start.includes("\0")) throw problem("not-openapi", "This is not text in UTF-8 or marked UTF-16.", name);
  const json = /^\{\s*("|\/[/*]|$)/.test(start);
  const value = json ? parseJson(text, name) : await parseYaml(text, name);
  if (value === undefined) throw problem("not-openapi", "The file is empty.", name);
  const { links, rounded } = survey(value, text.length, name);
  // The YAML parser reads JSON too, and keeps every digit.
  return { value: json && (exact || rounded) ? ((await parseYaml(text, name)) ?? value) : value, links: [...links] };
}
