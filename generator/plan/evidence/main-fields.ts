import { isStateValue, type Meaning, nounOfId, readName } from "../../../templates/model/fields.ts";
import { compact } from "../../../templates/model/json.ts";
import type { MainFields } from "../../../templates/model/plan/operation.ts";
import type { Schema } from "../../../templates/model/plan/schema.ts";
import type { RecordField, RecordType } from "./record.ts";

/** What the rest of the document does with one kind of record. Inputs go by their key in snake case. */
export interface Uses {
  /** The fields that other operations take to find a record. */
  taken: string[];
  /** What they take beside it, to find the record's parent. */
  parents: string[];
  /** What a create accepts, and whether it requires it. */
  created: Map<string, boolean>;
  /** What a list filters on. */
  filters: Map<string, Schema>;
}

const ENOUGH = 3;
const MOST_ASKED = 5;
const CALLS_IT_A_NAME = /^(\W*\w+){0,3}?\W*\b(name|title|subject)\b|human[- ]readable|short (summary|description)/i;
const CALLS_IT_A_STATE = /^(\W*\w+){0,3}?\W*\b(state|status)\b|life ?cycle/i;
/** Text that is read, or kept from being read, and never names a thing. */
const NO_NAME = /(^|_)(body|content|description|message|text|notes?|url|uri|password|secret|token|type|currency)$/;

/** A sure word is enough alone, and a doubtful one needs a second sign. */
function wordScore({ stem }: RecordField, meaning: Meaning): number {
  const reading = readName(stem);
  return reading?.meaning === meaning ? (reading.sure ? 4 : 2.5) - reading.rank / 100 : 0;
}

const opening = ({ description = "" }: Schema): string => description.slice(0, 80);

function nameScore(field: RecordField, { created }: Uses): number {
  const { stem, key, schema } = field;
  const isText = schema.type === "string" && !schema.enum && (!schema.format || schema.format === "string");
  if (!isText || NO_NAME.test(stem) || nounOfId(stem) || readName(stem)?.meaning === "id") return 0;
  const given = created.has(key) ? 1 + 2 * Number(created.get(key)) : 0;
  return wordScore(field, "name") + given + 2 * Number(CALLS_IT_A_NAME.test(opening(schema)));
}

const listsStates = (choices: Schema["enum"] = []): boolean =>
  choices.filter((choice) => isStateValue(String(choice))).length >= Math.max(2, choices.length / 2);

function stateScore(field: RecordField, { filters }: Uses): number {
  const { key, schema } = field;
  const filter = filters.get(key);
  const hasStates = listsStates(schema.enum) || listsStates((filter?.items ?? filter)?.enum);
  const isCalled = CALLS_IT_A_STATE.test(opening(schema)) && !schema.format;
  // A plain `status` with signs of its own is the record's, whereas a `billing_status` is one part's.
  const word = wordScore(field, "state") * (hasStates || isCalled || filter ? 2 : 1);
  return word + 3 * Number(hasStates) + 2 * Number(isCalled) + Number(!!filter || !!schema.enum);
}

/** The field with the highest score, if it has enough and no equal. */
function best(fields: RecordField[], score: (field: RecordField) => number): string | undefined {
  const [first, second] = fields.map((field) => ({ field, score: score(field) })).sort((a, b) => b.score - a.score);
  return first && first.score >= ENOUGH && first.score !== second?.score ? first.field.name : undefined;
}

/** What the document shows of a record's fields. It leaves out what their names say anyway. */
export function mainFieldsOf({ fields }: RecordType, uses: Uses): MainFields | undefined {
  const { taken, parents, created, filters } = uses;
  const name = best(fields, (field) => nameScore(field, uses));
  const state = best(fields, (field) => stateScore(field, uses));
  const isAsked = ({ key, schema }: RecordField): boolean =>
    parents.includes(key) || created.get(key) || filters.has(key) || listsStates(schema.enum);
  const asked = fields
    .filter((field) => isAsked(field) && !readName(field.key)?.sure && !NO_NAME.test(field.key))
    .sort((a, b) => Number(parents.includes(b.key)) - Number(parents.includes(a.key)))
    .map((field) => field.name)
    .filter((field) => field !== name && field !== state && !taken.includes(field));
  const main = compact({
    ids: taken.length > 0 && taken.join() !== "id" ? taken : undefined,
    name: name === "title" || name === "name" ? undefined : name,
    state: state === "state" || state === "status" ? undefined : state,
    asked: asked.length > 0 ? asked.slice(0, MOST_ASKED) : undefined,
  });
  return Object.keys(main).length > 0 ? main : undefined;
}
