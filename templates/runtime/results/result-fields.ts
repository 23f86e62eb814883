import { plainPath } from "../../model/expression.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { type DocumentedField, ownFields } from "../../model/plan/own-fields.ts";
import { type SchemaLookup, schemaAt } from "../../model/plan/schema.ts";
import { ROLES, type Role, readKey } from "./vocabulary.ts";

function roleOf({ name, schema }: DocumentedField): [Role, rank: number] {
  const { match, isNoise, isLink, isTime, date, count } = readKey(name.slice(name.lastIndexOf(".") + 1));
  if (isNoise || schema.deprecated) return ["noise", 0];
  if (isLink) return ["link", 0];
  if (match) return [match.role, match.rank];
  if (schema.type === "boolean") return ["flag", 0];
  if (isTime || schema.format?.startsWith("date")) return ["date", date];
  if (schema.enum) return ["kind", 9];
  return schema.type === "integer" && count >= 0 ? ["count", count] : [schema.properties ? "reference" : "other", 0];
}

/** A program may want the text that a list leaves out for its cost. */
const TEXT_WORTH = 66;
const ASKED_WORTH = 60;

/**
 * The documented fields of an action's result, or of each item if it is a list, under dotted names. First come the id
 * that other actions take, the name and the state, then the rest by their likely use.
 */
export function resultFields(action: Action, lookup: SchemaLookup): DocumentedField[] {
  const { operation, list, main = {} } = lastStep(action);
  const location = list === undefined ? [] : plainPath(list);
  const { schema } = operation.reply;
  const record = schema && location && !action.result ? schemaAt(schema, location, lookup) : undefined;
  const seen = new Map<Role, number>();
  const rated = ownFields(record, lookup)
    .map((field) => ({ field, rating: roleOf(field) }))
    .sort((a, b) => a.rating[1] - b.rating[1])
    .map(({ field, rating: [role] }) => {
      const before = seen.get(role) ?? 0;
      seen.set(role, before + 1);
      // Each further field of a role is wanted less.
      const worth = (role === "text" ? TEXT_WORTH : ROLES[role].worth) / (1 + before / 4);
      return { field, role, worth: Math.max(worth, main.asked?.includes(field.name) ? ASKED_WORTH : 0) };
    })
    .sort((a, b) => b.worth - a.worth);
  const first = (wanted: Role): string | undefined => rated.find(({ role }) => role === wanted)?.field.name;
  const leading = [...(main.ids ?? [first("id")]), main.name ?? first("name"), main.state ?? first("state")];
  const fields = rated.map(({ field }) => field);
  return [...new Set([...leading.flatMap((name) => fields.filter((field) => field.name === name)), ...fields])];
}
