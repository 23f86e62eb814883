import { literal } from "../../model/definitions/notation.ts";
import { plainPath } from "../../model/expression.ts";
import { namesMeaning, readName } from "../../model/fields.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { fieldsAt, resolve, type Schema, type SchemaLookup, schemaAt } from "../../model/plan/schema.ts";
import { wordsOf } from "../../model/words.ts";

/** The schema of what a program gets: for a list, that of its array. Undefined where an expression makes the result. */
export function resultSchemaOf(action: Action, lookup: SchemaLookup): Schema | undefined {
  const { operation, list, risk } = lastStep(action);
  const path = list === undefined || risk !== "read" ? [] : plainPath(list);
  return path && operation.reply.schema && !action.result ? schemaAt(operation.reply.schema, path, lookup) : undefined;
}

const isLink = (name: string): boolean => /^(url|uri|href|link)s?$/.test(wordsOf(name).at(-1) ?? "");

/** How much a program is likely to need a field. `asked` are the words of the request. */
function need(name: string, schema: Schema, asked: string[]): number {
  const words = wordsOf(name);
  if (isLink(name) || schema.deprecated) return 0;
  if (readName(name)?.sure || readName(name) || schema.enum) return 4;
  if (words.some((word) => asked.includes(word))) return 3;
  return words.length === 1 ? 2 : schema.type === "boolean" ? 0.5 : 1;
}

/** `[{id,title,owner{id,name},…}]`: the `most` fields that a program is likeliest to need, and what names inner records. */
export function fieldsText(given: Schema, lookup: SchemaLookup, most: number, asked: string[] = [], depth = 0): string {
  const schema = resolve(given, lookup);
  if (schema.type === "array") return `[${fieldsText(schema.items ?? {}, lookup, most, asked, depth)}]`;
  const fields = [...fieldsAt(schema, [], lookup)].map(([name, field]) => ({ name, field: resolve(field, lookup) }));
  if (fields.length === 0) return "";
  const names = fields.map(({ name }) => name);
  const naming = [namesMeaning("id", names)[0], namesMeaning("name", names)[0]];
  const ranked = fields.toSorted((a, b) => need(b.name, b.field, asked) - need(a.name, a.field, asked));
  const wanted = depth > 0 && naming.some(Boolean) ? fields.filter(({ name }) => naming.includes(name)) : ranked;
  const shown = wanted
    .filter(({ name, field }) => fields.length <= most || need(name, field, asked) > 0)
    .slice(0, most);
  const texts = shown.map(
    ({ name, field }) => literal(name) + (depth < 1 ? fieldsText(field, lookup, 4, asked, depth + 1) : ""),
  );
  return `{${texts.join(",")}${depth === 0 && shown.length < fields.length ? ",…" : ""}}`;
}
