import { isObject, type Json, toText } from "../../model/json.ts";
import { singular } from "../../model/nouns.ts";
import { PAGING_INPUTS } from "../../model/plan/paging-names.ts";
import { resolve, type Schema, type SchemaLookup, schemaAt } from "../../model/plan/schema.ts";
import { secretKind } from "../../model/secret-names.ts";
import { wordSet } from "../../model/vocabulary.ts";
import { bareName, wordsOf } from "../../model/words.ts";
import type { Exchange } from "../http/message.ts";
import { isNamed } from "./values/context.ts";

/** One thing that a request asks of a list. */
export interface Criterion {
  /** The input's dotted name. */
  name: string;
  /** The words of the name that may tell a field and a comparison. */
  words: string[];
  value: Json;
  schema: Schema;
}

/** One end of a range over the field that `words` name. */
export interface Bound {
  words: string[];
  bound: "gt" | "gte" | "lt" | "lte";
  limit: Json;
}

/** Inputs that choose how records are shown, and not which. */
const isPresentation = isNamed(
  /^(expand|embed|include|select|view|format|alt|pretty(_print)?|locale|time_?zone|(api_)?version|token|(\w+_)?fields)$/,
);
const isSort = isNamed(/(^|_)(sort|sorting|ordering|orderby)(_|$)|^order(_(by|dir|direction))?$/);
const isDirection = isNamed(/(^|_)(direction|dir|asc|ascending|desc|descending|reversed?)$/);

const CONNECTING = wordSet("filter filters where by eq equal equals in any is or than");
const DATING = wordSet("at on date time datetime timestamp");
const BOUNDS = Object.entries({
  gt: wordSet("gt after greater newer above"),
  gte: wordSet("gte ge min minimum since from start starting begin oldest earliest"),
  lt: wordSet("lt before less older below"),
  lte: wordSet("lte le max maximum until till to end ending latest"),
}) as [Bound["bound"], Set<string>][];
const SIGNS: Record<string, string> = { ">": "gt", ">=": "gte", "<": "lt", "<=": "lte" };
const FALLING = wordSet("desc descending reverse reversed newest latest recent");
const RISING = wordSet("asc ascending oldest");

/** One spelling for the ways to name a field: `created`, `creation_date` and `createdAt` agree, and `noteIds` and `note`. */
export function keyOf(words: string[]): string {
  const telling = words.filter((word) => !DATING.has(word) && !CONNECTING.has(word)).map(singular);
  const named = telling.length > 1 ? telling.filter((word) => word !== "id" && word !== "count") : telling;
  return named.map((word) => word.replace(/^modif.*/, "update").replace(/(?<=...)(ed|ion|e)$/, "")).join("_");
}

/** What a request asks of a list: its query, and for a search by POST its body, down to the members of objects. */
export function criteriaOf(
  { step, values }: Exchange,
  lookup: SchemaLookup,
): { filters: Criterion[]; sorts: Criterion[] } {
  const { operation, paging } = step;
  const ofPaging = [paging?.position, paging?.size, paging?.before].map((target) => target?.slice(1).join("."));
  function within(path: string[], value: Json, schema: Schema = {}): Criterion[] {
    const name = path.join(".");
    const isSize = PAGING_INPUTS.size.test(bareName(name));
    if (ofPaging.includes(name) || isSize || isPresentation(name) || secretKind(name)) return [];
    if (isObject(value))
      return Object.entries(value).flatMap(([key, member]) =>
        within([...path, key], member, schemaAt(schema, [key], lookup)),
      );
    if (["null", "", "[]", "all", "any", "*"].includes(toText(value).toLowerCase())) return [];
    // A body may hold the filters on a kind of record under its name.
    const own = path.length > 1 && operation.path.includes(`/${path[0]}`) ? path.slice(1).join(".") : name;
    const spelled = own.replace(/[<>]=?/, (sign) => ` ${SIGNS[sign[0] === sign ? `${sign}=` : sign]}`);
    return [{ name, words: wordsOf(spelled), value, schema: resolve(schema, lookup) }];
  }
  const all = [
    ...Object.entries(values.query ?? {}).flatMap(([name, value]) =>
      within([name], value, operation.parameters.find((parameter) => parameter.name === name)?.schema),
    ),
    ...(isObject(values.body) ? within([], values.body, operation.body?.schema) : []),
  ];
  const sorts = all.filter(({ name, value }) => isSort(name) || (isDirection(name) && signOf(name, value)));
  const isRequired = (name: string): boolean =>
    operation.parameters.some((some) => some.name === name && some.required);
  // A flag that is off by default, and a required input with only one value, choose nothing.
  const isIdle = ({ name, value, schema }: Criterion): boolean =>
    (value === false && schema.default === false) || (schema.enum?.length === 1 && isRequired(name));
  return { filters: all.filter((criterion) => !sorts.includes(criterion) && !isIdle(criterion)), sorts };
}

/** The bounds that a criterion sets by its name (`min_price`, `created[gte]`) or its value (`gte.5`, `>=5`, `1..5`). */
export function rangesOf({ words, value }: Criterion): Bound[] {
  const text = toText(value);
  const [, low, high] = /^(\d[^.]*)\.\.(\d.*)$/.exec(text) ?? [];
  if (low && high)
    return [
      { words, bound: "gte", limit: low },
      { words, bound: "lte", limit: high },
    ];
  const [, sign = "", short, limit] = /^(?:([<>]=?)|([gl]te?)[.:])\s*(.+)$/.exec(text) ?? [];
  if (limit) return [{ words, bound: (short ?? SIGNS[sign]) as Bound["bound"], limit }];
  // The last such word compares: `start_time_before`.
  const at = words.findLastIndex((word) => BOUNDS.some(([, names]) => names.has(word)));
  const [bound] = BOUNDS.find(([, names]) => names.has(words[at] ?? "")) ?? [];
  if (!bound) return [];
  const orEqual = words.includes("equal") && bound.length === 2;
  return [{ words: words.toSpliced(at, 1), bound: orEqual ? (`${bound}e` as Bound["bound"]) : bound, limit: value }];
}

/** 1 for rising and -1 for falling, where a value says: `desc`, `-created`, or `reverse=true`. */
function signOf(name: string, value: Json): number | undefined {
  if (typeof value === "boolean") return (signOf("", name) ?? 1) * (value ? 1 : -1);
  const words = wordsOf(toText(value));
  if (toText(value).startsWith("-") || words.some((word) => FALLING.has(word))) return -1;
  return words.some((word) => RISING.has(word)) ? 1 : undefined;
}

/** The keys to sort by, the weightiest first. The document's defaults supply a field or a direction that is not given. */
export function sortOf(
  sorts: Criterion[],
  { step }: Exchange,
  lookup: SchemaLookup,
): { name: string; words: string[]; sign: number }[] {
  const keysOf = ({ name, value }: Pick<Criterion, "name" | "value">) =>
    (Array.isArray(value) ? value : [value])
      .flatMap((part): Json[] => (typeof part === "string" ? part.split(/,(?!\s*(?:asc|desc))/i) : [part]))
      .map((part) => ({
        name,
        words: wordsOf(typeof part === "boolean" ? "" : toText(part)).filter(
          (word) => !FALLING.has(word) && !RISING.has(word),
        ),
        sign: signOf(name, typeof part === "string" ? part.trim() : part),
      }));
  const given = sorts.flatMap(keysOf);
  const usual = step.operation.parameters.flatMap(({ name, schema }) => {
    const value = resolve(schema, lookup).default;
    return value !== undefined && (isSort(name) || isDirection(name)) ? keysOf({ name, value }) : [];
  });
  const sign = [...given, ...usual].find((key) => key.words.length === 0)?.sign ?? 1;
  const named = [given, usual]
    .map((keys) => keys.filter((key) => key.words.length > 0))
    .find((keys) => keys.length > 0);
  if (given.length === 0) return [];
  const chosen = named ?? given.slice(0, 1);
  return chosen.map((key) => ({ ...key, sign: (given.includes(key) && key.sign) || sign }));
}
