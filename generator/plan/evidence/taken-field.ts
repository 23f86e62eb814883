import { isId, nounOfId, readName, withoutNouns } from "../../../templates/model/fields.ts";
import type { Schema } from "../../../templates/model/plan/schema.ts";
import { plainName, wordsOf } from "../../../templates/model/words.ts";
import type { RecordField, RecordType } from "./record.ts";

/** The field of a record that an input takes. */
export interface Taken {
  field: string;
  /** The input's name does not show it, but its description or its type does. */
  isNews?: boolean;
}

/** Words for how much or which in order, so that a number named by one identifies nothing. */
const MEASURE = /s$|(^|_)(count|size|total|amount|length|order|position|priority|weight|version|time|at)(_|$)/;
const HANDLES = ["login", "username", "slug"];

/** The field that the start of a description names, as "The number that identifies the issue" does. */
function describedField(description: string, fields: RecordField[], nouns: string[]): RecordField | undefined {
  const sentence = description.slice(0, 200).split(/\.\s|\n/)[0] ?? "";
  const words = wordsOf(sentence.replace(/identifier/gi, "id").replace(/\bIDs\b/g, "id")).slice(0, 10);
  const named = words.flatMap((word, at) => {
    const isSubject = readName(word) !== undefined || words[at + 1] === "of";
    if (nouns.includes(word) || !isSubject) return [];
    return (
      fields.find(({ stem }) => stem === word) ?? (word === "id" ? (fields.find(({ stem }) => isId(stem)) ?? []) : [])
    );
  });
  // A name in a path is the one made for paths, where a record has both.
  const isName = named[0]?.stem === "name" || (named.length === 0 && words.some((word) => HANDLES.includes(word)));
  const handle = fields.find(({ stem, schema }) => HANDLES.includes(stem) && !schema.deprecated);
  return (isName ? handle : undefined) ?? named[0];
}

/** The one whole number of a record that is neither an id by name nor a measure. */
function serialField(fields: RecordField[]): RecordField | undefined {
  const numbers = fields.filter(
    ({ stem, schema }) =>
      schema.type === "integer" && !schema.enum && !isId(stem) && !nounOfId(stem) && !MEASURE.test(stem),
  );
  const [only, ...others] =
    numbers.length > 1 ? numbers.filter(({ stem }) => readName(stem)?.meaning === "id") : numbers;
  return others.length === 0 ? only : undefined;
}

/** Judges by the names, then by the input's description, then by its type. */
export function takenField(name: string, schema: Schema, { fields, nouns }: RecordType): Taken | undefined {
  const key = plainName(name);
  const stem = withoutNouns(key, nouns);
  const isNoun = wordsOf(key).every((word) => nouns.some((noun) => noun.startsWith(word)));
  const id = fields.find((field) => field.stem === "id") ?? fields.find((field) => isId(field.stem));
  // Of an id and another choice, the other is the one that a list might not show.
  const choices = stem.split("_or_");
  const namesake =
    fields.find((field) => field.key === key) ??
    fields.find((field) => choices.includes(field.stem) && field !== id) ??
    fields.find((field) => choices.includes(field.stem)) ??
    fields.find((field) => readName(field.stem) && key.endsWith(`_${field.stem}`));
  if (namesake) return { field: namesake.name };

  const isNumber = schema.type === "integer" || schema.type === "number";
  const fitting = fields.filter(
    (field) => (isNumber ? field.schema.type !== "string" : true) && field.schema.type !== "boolean",
  );
  const described = describedField(schema.description ?? "", fitting, nouns);
  const saysId = wordsOf(key).some(isId);
  if (described) return { field: described.name, isNews: !(saysId && described === id) };
  // An API that meant the id would have called the input so, or after the thing.
  const serial = isNumber && !saysId && !isNoun ? serialField(fitting) : undefined;
  if (serial) return { field: serial.name, isNews: true };
  return id && (saysId || isNoun) ? { field: id.name } : undefined;
}
