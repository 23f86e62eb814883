import { nounOfId, readName } from "../../model/fields.ts";
import { isObject, type Json, type JsonObject, toText, valueAt } from "../../model/json.ts";
import { nounKey } from "../../model/nouns.ts";
import type { Parameter } from "../../model/plan/operation.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip, plainName, wordsOf } from "../../model/words.ts";

import { isIdentityHolder } from "./values/members.ts";

/** The fields by which a record of this noun can be asked for, those that a parameter most likely means first. */
export function identityFields(fields: Iterable<string>, noun: string, parameter?: Parameter): string[] {
  const wanted = plainName(parameter?.takes ?? parameter?.name ?? "id");
  const ending = wanted.replace(/.*_/, "");
  const meant = readName(ending) ?? { meaning: "name", sure: true };
  const thing = wordsOf(noun).map(nounKey).join("_");
  function rankOf(field: string): number {
    const name = plainName(field.replace(/.*\./, ""));
    const owner = (nounOfId(name) ?? /^(.+)_name$/.exec(name)?.[1])?.split("_").map(nounKey).join("_");
    const reading = readName(owner === thing ? name.replace(/.*_/, "") : name);
    if (name === wanted || name === ending) return name === wanted ? 0 : 1;
    if (!reading || reading.meaning === "state" || (reading.meaning === "name" && !reading.sure)) return -1;
    if (/title$/.test(name)) return -1;
    // A parameter called `index` means a `number` sooner than an `id`.
    const unlike = Number(reading.meaning !== meant.meaning) * 2 + Number(reading.sure !== meant.sure);
    return 2 + unlike * 100 + reading.rank + Number(owner === thing) / 2;
  }
  const ranked = [...fields].filter((field) => rankOf(field) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
  const atTop = ranked.filter((field) => !field.includes("."));
  return atTop.length > 0 ? atTop : ranked;
}

export function idOf(record: Json | undefined, field: string): string | undefined {
  const value = valueAt(record, field.split(".")) ?? null;
  return value === null || isObject(value) || Array.isArray(value) ? undefined : toText(value);
}

const keysOf = (record: JsonObject): string[] =>
  Object.entries(record).flatMap(([name, value]) =>
    isIdentityHolder(name) && isObject(value) ? Object.keys(value).map((inner) => `${name}.${inner}`) : [name],
  );

/** Words that stand for an id wherever an API takes one. Each means the oldest record. */
const isAlias = (id: string): boolean => /^[@~]?(me|self|current|primary)$/i.test(id);

/** The record that goes by an id, under the likeliest field that has it. */
export function findRecord(
  records: JsonObject[],
  id: string,
  noun: string,
  parameter?: Parameter,
): JsonObject | undefined {
  for (const field of identityFields(new Set(records.flatMap(keysOf)), noun, parameter)) {
    const found = records.find((record) => idOf(record, field) === id);
    if (found) return found;
  }
  return isAlias(id) ? records.at(-1) : undefined;
}

/** Whether the document offers an id for a parameter: as its example, its default, a choice, or quoted in its prose. */
export function isOffered(id: string, parameter: Parameter | undefined, lookup: SchemaLookup): boolean {
  const { example, default: usual, enum: choices = [], description = "" } = resolve(parameter?.schema ?? {}, lookup);
  const offered = [
    example,
    usual,
    ...choices,
    "default",
    ...(description.match(/(?<=[`"'*])[^\s`"'*]+(?=[`"'*])/g) ?? []),
  ];
  return isAlias(id) || offered.some((value) => value !== undefined && toText(value) === id);
}

/** Naming a few ids that do exist saves the turn that a list would cost. */
export function notFound(noun: string, id: string, others: string[] = []): Refusal {
  const hint = others.length > 0 ? ` Try ${others.slice(0, 3).join(", ")}.` : "";
  return new Refusal(`No ${clip(id, 80)} in ${noun}.${hint}`, { status: 404 });
}
