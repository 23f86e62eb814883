import { plainPath } from "../../../templates/model/expression.ts";
import { withoutNouns } from "../../../templates/model/fields.ts";
import { singular } from "../../../templates/model/nouns.ts";
import type { Operation } from "../../../templates/model/plan/operation.ts";
import { ownFields } from "../../../templates/model/plan/own-fields.ts";
import { resolve, type Schema, type SchemaLookup, schemaAt } from "../../../templates/model/plan/schema.ts";
import { plainName, wordsOf } from "../../../templates/model/words.ts";

/** A documented field that holds one value. */
export interface RecordField {
  /** Dotted, from the record. */
  name: string;
  /** Its own key in snake case. */
  key: string;
  /** The key without the record's noun: `id` for an invoice's `InvoiceID`. */
  stem: string;
  schema: Schema;
}

/** The kind of thing that an operation gives, alone or in a list. */
export interface RecordType {
  /** The name of its shared schema. */
  ref?: string;
  /** The words by which the path and the schema call it, in the singular. */
  nouns: string[];
  fields: RecordField[];
}

/** A path without its parameters' names, its extension or its `:verb`, so that the paths of one collection agree. */
export const routeOf = (path: string): string =>
  path.replace(/\{[^}]*\}/g, "{}").replace(/[?#].*|(\.\w{3,4}|:\w+|\/)$/g, "");

/** The route of the collection that a path lists, or names one member of. */
export const collectionOf = (path: string): string => routeOf(path).replace(/\/\{\}$/, "");

/** The scalar fields of a record or a request's body. */
function scalarFields(schema: Schema | undefined, nouns: string[], lookup: SchemaLookup): RecordField[] {
  return ownFields(schema, lookup).flatMap(({ name, schema: field }) => {
    const key = plainName(name.slice(name.lastIndexOf(".") + 1));
    const isScalar = field.type !== undefined && field.type !== "object" && field.type !== "array";
    return isScalar ? [{ name, key, stem: withoutNouns(key, nouns), schema: field }] : [];
  });
}

/** `list` is the expression that leads to the reply's items, if they are in an envelope. */
export function recordOf({ path, reply }: Operation, list: string | undefined, lookup: SchemaLookup): RecordType {
  const location = list === undefined ? [] : plainPath(list);
  const holder = reply.schema && location && schemaAt(reply.schema, location, lookup);
  const schema = holder && (resolve(holder, lookup).items ?? holder);
  const segment =
    routeOf(path)
      .split("/")
      .findLast((part) => part !== "{}") ?? "";
  const names = [segment, schema?.ref?.replace(/.*\./, "") ?? "", location?.at(-1) ?? ""];
  const nouns = [...new Set(names.flatMap(wordsOf).map(singular))];
  return { ref: schema?.ref, nouns, fields: scalarFields(schema, nouns, lookup) };
}
