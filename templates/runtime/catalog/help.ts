import { notation } from "../../model/definitions/notation.ts";
import { byProminence } from "../../model/definitions/prominence.ts";
import { inputText, signatureOf } from "../../model/definitions/signature.ts";
import type { Tool } from "../../model/definitions/tools.ts";
import { type JsonObject, toText, writeJson } from "../../model/json.ts";
import { type Input, lastStep, operationsOf } from "../../model/plan/action.ts";
import { bodiesOf, typeMatters } from "../../model/plan/bodies.ts";
import { inputsOf } from "../../model/plan/inputs.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import { takenFields } from "./action-line.ts";
import type { Catalog, Entry } from "./catalog.ts";
import { resultText } from "./result-fields.ts";

// In characters. A listing costs about what a summary does, and five matches stay within 500 tokens.
const LISTING_ROOM = 5000;
const MATCH_ROOM = 200;
const DETAILS_ROOM = 12_000;
const CONTROLS_GUIDE = 'params also takes limit, fields, where:{"x":"<5"}, detail_level:"full" and preview:true.';

/** The `help` action: this tool's signatures, the best matches for `query`, or all about one `action`. */
export async function help(tool: Tool, given: JsonObject, catalog: Catalog): Promise<string> {
  const { query, action, name = action, ...others } = given;
  const [unknown] = Object.keys(others).filter((key) => others[key] !== null);
  if (unknown !== undefined) throw new Refusal(`help takes query or action inside params, not ${clip(unknown, 60)}.`);
  if (name) return actionPage(entryNamed(toText(name), tool, catalog), toText(name), catalog);
  if (!query) return listing(tool, catalog);
  const words = toText(query).trim();
  const exact = catalog.find(`${tool.domain}.${words}`) ?? catalog.find(words);
  if (exact) return actionPage(exact, exact.tool === tool.name ? exact.name : `${exact.tool} ${exact.name}`, catalog);
  return (await matches(words, 5, catalog)) || "No action matches. Try other words, or help without query.";
}

export async function matches(query: string, limit: number, catalog: Catalog): Promise<string> {
  const found = await catalog.search(query.slice(0, 500), limit);
  const lines = found.matches.map(({ entry }) => `${entry.tool} ${line(entry, catalog)}`);
  const takes = new Set(found.matches.flatMap(({ entry }) => takenFields(entry.action)));
  return [
    ...lines,
    ...takes,
    ...(found.nouns.length > 0 ? [`The API's own nouns: ${found.nouns.join(" ")}`] : []),
  ].join("\n");
}

function line({ name, action }: Entry, { lookup, commonInputs }: Catalog): string {
  const signature = signatureOf(name, action, lookup, MATCH_ROOM, commonInputs);
  return `${signature} ${clip(action.description ?? "", MATCH_ROOM / 3)}`.trim();
}

function entryNamed(name: string, tool: Tool, catalog: Catalog): Entry {
  const entry = catalog.find(`${tool.domain}.${name}`);
  if (!entry) throw new Refusal(`No action ${clip(name, 60)} here.${didYouMean(name, tool.actions)}`);
  return entry;
}

function listing(tool: Tool, catalog: Catalog): string {
  const entries = tool.actions.map((name) => entryNamed(name, tool, catalog));
  const lines: string[] = [];
  const names: string[] = [];
  let left = 2 * LISTING_ROOM;
  for (const entry of entries.sort((a, b) => b.action.popularity - a.action.popularity)) {
    if (left <= 0) break;
    const inFull = left > LISTING_ROOM;
    const text = inFull ? line(entry, catalog) : entry.name;
    (inFull ? lines : names).push(text);
    left -= text.length + 1;
  }
  const unseen = entries.length - lines.length - names.length;
  if (names.length > 0) {
    lines.push(`Also: ${names.sort().join(" ")}${unseen > 0 ? `, and ${unseen} more` : ""}`);
    lines.push('Find one with params={"query":"…"}');
  }
  return [...lines, ...new Set(entries.flatMap(({ action }) => takenFields(action))), CONTROLS_GUIDE].join("\n");
}

/** All about one action, under the `name` by which its reader calls it. */
export function actionPage({ action, risk }: Entry, name: string, catalog: Catalog): string {
  const { lookup } = catalog;
  const inputs = byProminence(inputsOf(action, lookup), action, lookup);
  const room = Math.min(DETAILS_ROOM / inputs.length, 3000);
  const lines = inputs.map((input) => inputDetails(input, lookup, room));
  const result = resultText(action, catalog, 80);
  const { operation } = lastStep(action);
  const types = action.arguments ? [] : bodiesOf(operation).map(({ mediaType }) => mediaType);
  const hasFile = lines.some((text) => /:\[?file\b/.test(text));
  return [
    `${signatureOf(name, action, lookup, MATCH_ROOM)} ${risk}: ${clip(operationsOf(action).join(", "), 400)}`,
    [action.description, action.details].filter(Boolean).join(" — "),
    ...lines,
    ...takenFields(action, true),
    types.length > 1 && !typeMatters(operation) && `Content-Type: ${types.join(" | ")}`,
    result && `→ ${result}`,
    hasFile && 'A file is its text, or {"name","type", and "text", "base64" or "path"}.',
  ]
    .filter(Boolean)
    .join("\n");
}

function inputDetails(input: Input, lookup: SchemaLookup, room: number): string {
  const schema = resolve(input.schema, lookup);
  const notes = [
    schema.description && clip(schema.description, Math.min(room, 300)),
    schema.default !== undefined && `Default ${clip(writeJson(schema.default), 60)}.`,
    schema.nullable && "Null clears it.",
    schema.deprecated && "Deprecated.",
  ];
  return [`- ${inputText(input, notation(schema, lookup, room))}`, ...notes].filter(Boolean).join(" ");
}
