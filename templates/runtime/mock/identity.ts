import pluralize from "pluralize";
import { isObject, type JsonObject, own, toText } from "../../model/json.ts";
import { plainName } from "./values/names.ts";

const IDS = ["id", "uuid", "uid", "sid", "gid", "id_code", "identifier", "key"];
const NAMES = ["login", "username", "slug", "name", "sha", "code"];
const NUMBERS = ["number", "index", "iid"];

/** The fields by which a record of this noun can be asked for, those that a parameter most likely means first. */
export function identityFields(fields: Iterable<string>, noun: string, parameter = "id"): string[] {
  const wanted = plainName(parameter);
  const ending = wanted.replace(/.*_/, "");
  const likely = [NUMBERS, IDS].find((names) => names.includes(ending)) ?? NAMES;
  const thing = pluralize.singular(plainName(noun));
  const ranks = [wanted, ending, ...likely, `${thing}_id`, ...IDS, ...NUMBERS, ...NAMES, `${thing}_name`];
  const rankOf = (field: string): number => ranks.indexOf(plainName(field));
  return [...fields].filter((field) => rankOf(field) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
}

export function idOf(record: JsonObject, field: string): string | undefined {
  const value = own(record, field) ?? null;
  return value === null || isObject(value) || Array.isArray(value) ? undefined : toText(value);
}

/** The record that goes by an id, under the likeliest field that has it. */
export function findRecord(
  records: JsonObject[],
  id: string,
  noun: string,
  parameter?: string,
): JsonObject | undefined {
  for (const field of identityFields(new Set(records.flatMap(Object.keys)), noun, parameter)) {
    const found = records.find((record) => idOf(record, field) === id);
    if (found) return found;
  }
  return undefined;
}
