import { readName } from "../../model/fields.ts";
import { isObject, type Json, type JsonObject, toText } from "../../model/json.ts";
import { resolve, type Schema, type SchemaLookup } from "../../model/plan/schema.ts";
import { byText, wordsOf } from "../../model/words.ts";
import type { Exchange } from "../http/message.ts";
import { type Bound, type Criterion, criteriaOf, keyOf, rangesOf, sortOf } from "./criteria.ts";
import { type ReplyShape, shown } from "./reply-shape.ts";
import { isTimeName, readTime } from "./values/clock.ts";
import { isNamed } from "./values/context.ts";
import { isIdentityHolder } from "./values/members.ts";
import { ORIGIN } from "./values/record.ts";

/** A record, and the values that a reply shows of it by their dotted names. */
interface Row {
  record: JsonObject;
  values: Map<string, Json>;
}

/** The fields of the rows, the shallowest first, with a value of each. */
type Fields = Map<string, Json>;
type Test = (row: Row) => boolean;

const isSearch = isNamed(/^(q|query|search|keywords?|term|search_(term|text|query|string))$/);
const isProse = isNamed(/^(description|summary|tags|email|snippet|text)$/);

function flattened(record: JsonObject): Map<string, Json> {
  const values = new Map(Object.entries(record).filter(([name]) => name !== ORIGIN));
  for (const [name, value] of values)
    if (isObject(value) && name.split(".").length < 3)
      for (const [inner, member] of Object.entries(value)) values.set(`${name}.${inner}`, member);
  return values;
}

/** The texts by which a value can be asked for. */
function textsOf(value: Json = null): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsOf(item));
  if (!isObject(value)) return value === null ? [] : [toText(value).toLowerCase()];
  return Object.entries(value).flatMap(([name, member]) => (readName(name) ? textsOf(member) : []));
}

/** The field that some words name, in full or by the end of its dotted name. */
function fieldNamed(words: string[], fields: Fields): string | undefined {
  const names = [...fields.keys()];
  const key = keyOf(words);
  return (
    names.find((name) => wordsOf(name).join() === words.join()) ??
    names.find((name) => key !== "" && keyOf(wordsOf(name)) === key) ??
    names.find((name) => key !== "" && keyOf(wordsOf(name.replace(/.*\./, ""))) === key)
  );
}

/** The time that a range or a sort means when it names none. */
function usualTime(fields: Fields, description = ""): string | undefined {
  const times = [...fields].filter(([name, value]) => readTime(value) && (isTimeName(name) || /time$/i.test(name)));
  const wanted = [/updat|modif/i, /start/i].filter((event) => event.test(description)).concat(/creat/i, /./);
  return wanted.map((event) => times.find(([name]) => event.test(name))?.[0]).find(Boolean);
}

/** Where a time or a number stands among others. */
function rankOf(value: Json = null): number | undefined {
  const text = toText(value);
  return readTime(text) ?? (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined);
}

function rangeTest({ words, bound, limit }: Bound, { description }: Schema, fields: Fields): Test | undefined {
  const isAboutId = keyOf(words) === "" && /\bids?\b/i.test(description ?? "") && !readTime(limit);
  const unnamed = isAboutId ? fieldNamed(["id"], fields) : usualTime(fields, description);
  const field = keyOf(words) === "" ? unnamed : fieldNamed(words, fields);
  const edge = rankOf(limit);
  if (field === undefined || edge === undefined || (fields.get(field) ?? 0) === "") return undefined;
  if (fields.get(field) !== null && rankOf(fields.get(field)) === undefined) return undefined;
  // A date stands for its whole day.
  const end = /^\d{4}-\d\d-\d\d$/.test(toText(limit)) ? edge + 86_399_999 : edge;
  return ({ values }) => {
    const rank = rankOf(values.get(field)) ?? Number.NaN;
    return { gt: rank > end, gte: rank >= edge, lt: rank < edge, lte: rank <= end }[bound];
  };
}

function searchTest(value: Json, fields: Fields): Test | undefined {
  const words = toText(value).toLowerCase().split(/\s+/);
  const searched = [...fields.keys()].filter((name) => {
    const last = name.replace(/.*\./, "");
    return (
      (name === last || isIdentityHolder(name.slice(0, -last.length - 1))) &&
      (readName(last)?.meaning === "name" || isProse(last))
    );
  });
  if (searched.length === 0) return undefined;
  return ({ values }) => {
    const text = searched.flatMap((name) => textsOf(values.get(name))).join(" ");
    return words.every((word) => isQualifier(word) || text.includes(word));
  };
}

/** Such a word belongs to the API's own search language. */
const isQualifier = (word: string): boolean => /[:=~<>]/.test(word);

function equalityTest(field: string, value: Json, choices: Json[] | undefined): Test | undefined {
  const wanted = textsOf(value).flatMap((text) => [text, ...text.split(",").map((part) => part.trim())]);
  if (choices && !textsOf(choices).some((choice) => wanted.includes(choice))) return undefined;
  const day = /^\d{4}-\d\d-\d\d$/.test(wanted[0] ?? "") ? wanted[0] : undefined;
  return ({ values }) =>
    textsOf(values.get(field)).some((text) => wanted.includes(text) || (day !== undefined && text.startsWith(day)));
}

/** A missing test is a part of the criterion that the mock cannot apply. */
function testsOf(criterion: Criterion, fields: Fields, shape: ReplyShape, lookup: SchemaLookup): (Test | undefined)[] {
  const { name, words, value, schema } = criterion;
  if (isSearch(name)) return [searchTest(value, fields), ...(isQualifier(toText(value)) ? [undefined] : [])];
  const ranges = rangesOf(criterion);
  const field = fieldNamed(words, fields);
  // `from` may be a sender, and `start_date` the first day of a range.
  const isOwnField = field !== undefined && ranges[0]?.limit === value && !readTime(value);
  if (ranges.length > 0 && !isOwnField)
    return ranges.map((range) => rangeTest(field ? { ...range, words } : range, schema, fields));
  // A flag such as `assignee=true` asks something else than equality.
  const isOtherType = typeof value === "boolean" && typeof (fields.get(field ?? "") ?? true) !== "boolean";
  if (field === undefined || isOtherType) return [undefined];
  return [equalityTest(field, value, resolve(shape.fields.get(field) ?? {}, lookup).enum)];
}

/** Rows without the field come last, and ties keep their order. */
function sorted(rows: Row[], field: string, sign: number): Row[] {
  const keyed = rows.map((row) => ({
    row,
    rank: rankOf(row.values.get(field)),
    text: textsOf(row.values.get(field))[0],
  }));
  keyed.sort((a, b) => {
    if (a.text === undefined || b.text === undefined)
      return Number(a.text === undefined) - Number(b.text === undefined);
    return sign * (a.rank !== undefined && b.rank !== undefined ? a.rank - b.rank : byText(a.text, b.text));
  });
  return keyed.map(({ row }) => row);
}

/** The records that a request asks for, in its order, and the names of the inputs that could not be applied. */
export function filtered(
  records: JsonObject[],
  exchange: Exchange,
  shape: ReplyShape,
  lookup: SchemaLookup,
): { records: JsonObject[]; unapplied: string[] } {
  const { filters, sorts } = criteriaOf(exchange, lookup);
  if (records.length === 0 || filters.length + sorts.length === 0) return { records, unapplied: [] };
  let rows = records.map((record): Row => {
    const visible = shown(record, shape, lookup);
    return { record, values: flattened({ ...record, ...(isObject(visible) ? visible : {}) }) };
  });
  const fields: Fields = new Map([...shape.fields.keys()].map((name) => [name, null]));
  for (const { values } of rows) for (const [name, value] of values) fields.set(name, fields.get(name) ?? value);

  const unapplied: string[] = [];
  for (const criterion of filters) {
    const tests = testsOf(criterion, fields, shape, lookup);
    if (tests.includes(undefined)) unapplied.push(criterion.name);
    rows = rows.filter((row) => tests.every((test) => test?.(row) ?? true));
  }
  for (const { name, words, sign } of sortOf(sorts, exchange, lookup).toReversed()) {
    const field = keyOf(words) === "" ? usualTime(fields) : fieldNamed(words, fields);
    // Records are kept newest first, whether or not they show a time.
    const isByAge = ["", "creat"].includes(keyOf(words));
    if (field !== undefined) rows = sorted(rows, field, sign);
    else if (!isByAge) unapplied.push(name);
    else if (sign > 0) rows.reverse();
  }
  return { records: rows.map(({ record }) => record), unapplied: [...new Set(unapplied)] };
}
