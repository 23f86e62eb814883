import type { View } from "../../model/definitions/controls.ts";
import { isObject, type Json, own } from "../../model/json.ts";
import { singular } from "../../model/nouns.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import type { Values } from "../../model/plan/operation.ts";
import { fieldsAt, resolve, type Schema, type SchemaLookup, schemaAt } from "../../model/plan/schema.ts";
import { wordsOf } from "../../model/words.ts";
import { checkFields, readField } from "./fields.ts";
import type { Hints } from "./roles.ts";

/** How the items of one reply are read and which of their fields are wanted. */
export interface Projection {
  view: View;
  /** The fields that the caller or the annotation file named. When absent, the reply decides. */
  names?: string[];
  hints: Hints;
  /** The plan knows a way to page the reply. */
  paged: boolean;
  /** For a write: what it sent. */
  sent?: Values;
  read(name: string, item: Json): Json | undefined;
  /** What the document says of the field under a dotted name. */
  schemaOf(name: string): Schema;
  /** Refuses a view that names a field which these items cannot have. */
  check(items: Json[]): void;
}

/** `path` leads to the items in the reply; it is absent when an expression made them. */
export function projectionOf(
  { action, view, lookup }: { action: Action; view: View; lookup: SchemaLookup },
  path: string[] | undefined,
  sent?: Values,
): Projection {
  const { columns } = action;
  const { operation, paging, main } = lastStep(action);
  const properties = (under: string[]): Map<string, Schema> =>
    fieldsAt(path && !action.result ? operation.reply.schema : undefined, [...(path ?? []), ...under], lookup);
  // Earlier segments name what the items belong to.
  const segments = operation.path
    .split("/")
    .slice(-2)
    .filter((segment) => !segment.includes("{"));
  const nouns = [...(path ?? []), ...segments].flatMap(wordsOf).map(singular);
  // The note on what was left out writes `user.*` for the rest of an object.
  const fields = view.fields?.length ? view.fields.map((name) => name.replace(/\.\*$/, "")) : undefined;
  let top: Map<string, Schema> | undefined;
  function hasChoices(name: string): boolean {
    top ??= properties([]);
    return top.get(name)?.enum !== undefined;
  }
  return {
    view: { ...view, fields },
    names: fields ?? (columns && Object.keys(columns)),
    hints: { nouns, hasChoices, main: action.result ? undefined : main },
    paged: paging !== undefined && paging.style !== "none",
    sent,
    read: (name, item) => readField(columns, name, item),
    schemaOf(name) {
      const { schema = {} } = operation.reply;
      const field =
        path && !action.result && schemaAt(schema, [...path, ...(own(columns, name) ?? name).split(".")], lookup);
      return resolve(field || {}, lookup);
    },
    check(items) {
      checkFields("fields", fields ?? [], { items, columns, properties });
      checkFields("where", Object.keys(view.where ?? {}), { items, columns, properties });
    },
  };
}

/** An item as `full` shows it: whole, or only the fields that were asked for. */
export function fullItem({ view: { fields }, read }: Projection, item: Json): Json {
  if (!fields || !isObject(item)) return item;
  return Object.fromEntries(fields.map((name) => [name, read(name, item) ?? null]));
}
