import { literal } from "../../model/definitions/notation.ts";
import { plainPath } from "../../model/expression.ts";
import { namesMeaning, readName } from "../../model/fields.ts";
import { nounKey } from "../../model/nouns.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { fieldsAt, resolve, type Schema, type SchemaLookup, schemaAt } from "../../model/plan/schema.ts";
import { wordsOf } from "../../model/words.ts";
import { promisedHeaders } from "../results/headers.ts";
import { resultFields } from "../results/result-fields.ts";
import { readKey } from "../results/vocabulary.ts";
import type { Catalog } from "./catalog.ts";

/** The schema of what a program gets: for a list, that of its array. Undefined where an expression makes the result. */
export function resultSchemaOf(action: Action, lookup: SchemaLookup): Schema | undefined {
  const { operation, list, risk } = lastStep(action);
  const path = list === undefined || risk !== "read" ? [] : plainPath(list);
  return path && operation.reply.schema && !action.result ? schemaAt(operation.reply.schema, path, lookup) : undefined;
}

/** The id, the name and the state. */
const LEADING = 3;
const MOST_OF_A_PART = 4;
const readers = new WeakMap<Catalog, Map<Schema, Action>>();

/** The most popular read that gives a shared schema. What the plan knows of its result holds wherever that schema stands. */
function readerOf(record: Schema, catalog: Catalog): Action | undefined {
  const { lookup } = catalog;
  if (!readers.has(catalog)) {
    const reads = catalog.entries().filter(({ risk }) => risk === "read");
    const pairs = reads
      .sort(
        (a, b) =>
          Number(!!lastStep(a.action).main) - Number(!!lastStep(b.action).main) ||
          a.action.popularity - b.action.popularity,
      )
      .map(({ action }): [Schema, Action] => [recordOf(resultSchemaOf(action, lookup) ?? {}, lookup), action]);
    readers.set(catalog, new Map(pairs));
  }
  return readers.get(catalog)?.get(record);
}

/** The schema of one value, or of one element if it is an array. A shared schema is always the same object. */
function recordOf(given: Schema, lookup: SchemaLookup): Schema {
  const schema = resolve(given, lookup).items ?? given;
  return (schema.ref === undefined ? undefined : lookup(schema.ref)) ?? schema;
}

const inBrackets = (text: string, schema: Schema, lookup: SchemaLookup): string =>
  resolve(schema, lookup).type === "array" ? `[${text}]` : text;

/** Of an inner record, what names it and what was asked for; of any other object, its first few fields. */
function innerText(schema: Schema, catalog: Catalog, isAsked: (name: string) => boolean): string {
  const { lookup } = catalog;
  const record = recordOf(schema, lookup);
  const fields = fieldsAt(record, [], lookup);
  const names = [...fields.keys()];
  if (names.length === 0) return inBrackets("", schema, lookup);
  const reader = readerOf(record, catalog);
  const { ids = [], name } = (reader && lastStep(reader).main) ?? {};
  const isCalledAName = (key: string): boolean =>
    wordsOf(fields.get(key)?.description?.slice(0, 60) ?? "").some(
      (word) => readName(word)?.meaning === "name" && readName(word)?.sure,
    );
  const plain = names.filter((key) => wordsOf(key).length === 1);
  const label = [
    plain.find((key) => key === name),
    ...namesMeaning("name", plain),
    plain.find(isCalledAName),
    name,
    ...namesMeaning("name", names),
  ].find(Boolean);
  const naming = [namesMeaning("id", names)[0], ...ids.slice(0, 1), label, ...plain.filter(isAsked)];
  const known = names.filter((key) => naming.includes(key));
  const shown = (known.length > 0 ? known : names).slice(0, MOST_OF_A_PART);
  return inBrackets(`{${shown.map(literal).join(",")}}`, schema, lookup);
}

/** `[{id,title,owner{id,name},…}]`: the `most` fields of a result that a program is likeliest to need. */
function fieldsText(action: Action, catalog: Catalog, most: number, asked: string[]): string {
  const { lookup } = catalog;
  const schema = resultSchemaOf(action, lookup);
  const columns = Object.keys(action.columns ?? {});
  if (!schema) return columns.length > 0 ? `${columns.map(literal).join(",")},…` : "";
  const nouns = new Set(asked.map(nounKey));
  const isAsked = (name: string): boolean => wordsOf(name).every((word) => nouns.has(nounKey(word)));
  const fields = resultFields(action, lookup);
  const rank = (name: string, at: number): number => {
    const key = name.replace(/.*\./, "");
    if (at < LEADING || isAsked(key)) return 0;
    if (readKey(key).isLink || readKey(key).isNoise) return 3;
    // A name of one word is a sign of a main field, in any API's words.
    return Math.min(2, wordsOf(key).length);
  };
  const shown = fields
    .map((field, at) => ({ ...field, rank: rank(field.name, at) }))
    .filter(({ rank }) => rank < 3 || fields.length <= most)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, most);
  const texts = shown.map(
    ({ name, schema: field }) => literal(name) + (most > MOST_OF_A_PART ? innerText(field, catalog, isAsked) : ""),
  );
  const curated = most > MOST_OF_A_PART ? columns.filter((name) => !shown.some((field) => field.name === name)) : [];
  const record =
    fields.length > 0
      ? `{${[...curated.map(literal), ...texts].join(",")}${shown.length < fields.length ? ",…" : ""}}`
      : "";
  const list = lastStep(action).list;
  const isInEnvelope = list !== undefined && lastStep(action).risk !== "read" && plainPath(list)?.length !== 0;
  return isInEnvelope ? `${list}:[${record}]` : inBrackets(record, schema, lookup);
}

/** What a program gets. Headers are members of an empty reply's value, and otherwise stand under `headers`. */
export function resultText(action: Action, catalog: Catalog, most: number, asked: string[] = []): string {
  const fields = fieldsText(action, catalog, most, asked);
  const headers = promisedHeaders(action).map(literal).join(",");
  if (!headers) return fields;
  const { method, reply } = lastStep(action).operation;
  return method === "HEAD" || !reply.mediaType ? `{status,${headers}}` : `${fields} .headers{${headers}}`.trim();
}
