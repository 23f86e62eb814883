import { isId } from "../../model/fields.ts";
import { isObject, type Json, type JsonObject, parseJson, toText, writeJson } from "../../model/json.ts";
import type { Visit } from "../call/call.ts";
import { canonical } from "../call/changes.ts";
import { projectionOf } from "../results/projection.ts";
import { valueText } from "../results/record.ts";
import { rowsText } from "../results/rows.ts";
import type { Output } from "../sandbox/messages.ts";
import type { Journal } from "./journal.ts";

/** An object with fewer members is as cheap whole as projected. */
const FEW_MEMBERS = 4;
const MANY_MEMBERS = 7;
const DEEPEST = 3;

const shapeOf = (object: JsonObject): string => `${Object.keys(object).length} ${writeJson(Object.entries(object)[0])}`;

/** A reply's own records, and the large ones that they hold, such as an issue's author. */
function recordsIn(reply: Json): { record: JsonObject; isInner: boolean }[] {
  const own = [reply].flat().filter(isObject);
  const inner = own.flatMap((record) => Object.values(record).flat().filter(isObject));
  const large = inner.filter((object) => Object.keys(object).length >= MANY_MEMBERS && Object.keys(object).some(isId));
  return [...large.map((record) => ({ record, isInner: true })), ...own.map((record) => ({ record, isInner: false }))];
}

interface Origin {
  action: string;
  /** The record stands inside one of that action's, whose columns are not meant for it. */
  isInner: boolean;
}

/** Finds the action that gave a record, if the program has left that record as it came. */
function recordFinder(journal: Journal): (value: Json) => Origin | undefined {
  let byShape: Map<string, (Origin & { record: JsonObject })[]> | undefined;
  function index(): NonNullable<typeof byShape> {
    const records: NonNullable<typeof byShape> = new Map();
    for (const { action, value = "null" } of journal.entries.map(({ delivery }) => delivery))
      for (const found of action ? recordsIn(parseJson(value)) : []) {
        const shape = shapeOf(found.record);
        if (!records.has(shape)) records.set(shape, []);
        records.get(shape)?.push({ ...found, action: action as string });
      }
    return records;
  }
  const texts = new Map<string, Map<string, Origin>>();
  return (value) => {
    if (!isObject(value) || Object.keys(value).length < FEW_MEMBERS) return undefined;
    byShape ??= index();
    const shape = shapeOf(value);
    if (!byShape.has(shape)) return undefined;
    if (!texts.has(shape)) texts.set(shape, new Map(byShape.get(shape)?.map((one) => [canonical(one.record), one])));
    return texts.get(shape)?.get(canonical(value));
  };
}

/** What a program logged and returned, as text. Records that it left untouched are shown by their action's projection. */
export function outputText({ logs, value }: Output, journal: Journal, visit: Visit): string {
  const originOf = recordFinder(journal);
  const omitted = new Set<string>();

  const withHeaders = journal.entries.map(({ delivery }) => delivery).filter(({ headerLines }) => headerLines?.length);
  const headersOf = new Map(
    withHeaders.map(({ value = "null", headerLines }) => [canonical(parseJson(value)), headerLines]),
  );
  const headersBeside = (data: Json): string[] =>
    (headersOf.size > 0 && isObject(data) && headersOf.get(canonical(data))) || [];

  /** Undefined when the value holds no such record. */
  function projected(data: Json, depth: number): string | undefined {
    const items = Array.isArray(data) ? data : [data];
    const origin = originOf(items[0] ?? null);
    const entry = origin && visit.catalog.find(origin.action);
    const isAlike = (item: Json): boolean =>
      originOf(item)?.isInner === origin?.isInner && originOf(item)?.action === origin?.action;
    if (origin && entry && items.every(isAlike)) {
      const sent = entry.risk === "read" ? undefined : {};
      const action = origin.isInner ? { ...entry.action, columns: undefined, result: "@" } : entry.action;
      const projection = projectionOf({ action, view: {}, lookup: visit.catalog.lookup }, undefined, sent);
      const shown = Array.isArray(data) ? rowsText(data, projection) : valueText(data, projection);
      for (const name of sent ? [] : shown.omitted) omitted.add(name);
      return shown.text;
    }
    if (depth === DEEPEST || !(Array.isArray(data) || isObject(data))) return undefined;
    const members = Object.entries(data).map(([key, member]) => ({ key, member, text: projected(member, depth + 1) }));
    if (members.every(({ text }) => text === undefined)) return undefined;
    return members
      .map(({ key, member, text }) =>
        text ? [`[${key}]`, ...headersBeside(member), text].join("\n") : `[${key}] ${writeJson(member)}`,
      )
      .join("\n");
  }

  const show = (data: Json): string => [...headersBeside(data), projected(data, 0) ?? toText(data)].join("\n");
  const lines = logs.map((log) => (parseJson(log) as Json[]).map(show).join(" "));
  if (value !== undefined) lines.push(show(parseJson(value)) || '""');
  if (omitted.size > 0) lines.push(`Omitted: ${[...omitted].slice(0, 5).join(", ")}${omitted.size > 5 ? ", …" : ""}`);
  return lines.join("\n");
}
