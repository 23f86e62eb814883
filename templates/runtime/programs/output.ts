import { isId } from "../../model/fields.ts";
import { isObject, type Json, type JsonObject, parseJson, toText, writeJson } from "../../model/json.ts";
import type { Visit } from "../call/call.ts";
import { canonical } from "../call/changes.ts";
import type { Entry } from "../catalog/catalog.ts";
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
function recordsIn(reply: Json): JsonObject[] {
  const own = [reply].flat().filter(isObject);
  const inner = own.flatMap((record) => Object.values(record).flat().filter(isObject));
  return [...own, ...inner.filter((object) => Object.keys(object).length >= MANY_MEMBERS && Object.keys(object).some(isId))];
}

/** Finds the action that gave a record, if the program has left that record as it came. */
function recordFinder(journal: Journal, { catalog }: Visit): (value: Json) => Entry | undefined {
  let byShape: Map<string, { record: JsonObject; action: string }[]> | undefined;
  function index(): NonNullable<typeof byShape> {
    const records: NonNullable<typeof byShape> = new Map();
    for (const { action, value = "null" } of journal.entries.map(({ delivery }) => delivery))
      for (const record of action ? recordsIn(parseJson(value)) : []) {
        const alike = records.get(shapeOf(record)) ?? [];
        alike.push({ record, action: action as string });
        records.set(shapeOf(record), alike);
      }
    return records;
  }
  const texts = new Map<string, Map<string, string>>();
  return (value) => {
    if (!isObject(value) || Object.keys(value).length < FEW_MEMBERS) return undefined;
    byShape ??= index();
    const shape = shapeOf(value);
    if (!byShape.has(shape)) return undefined;
    if (!texts.has(shape))
      texts.set(shape, new Map(byShape.get(shape)?.map(({ record, action }) => [canonical(record), action])));
    return catalog.find(texts.get(shape)?.get(canonical(value)) ?? "");
  };
}

/** What a program logged and returned, as text. Records that it left untouched are shown by their action's projection. */
export function outputText({ logs, value }: Output, journal: Journal, visit: Visit): string {
  const actionOf = recordFinder(journal, visit);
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
    const entry = actionOf(items[0] ?? null);
    if (entry && items.every((item) => actionOf(item)?.key === entry.key)) {
      const sent = entry.risk === "read" ? undefined : {};
      const projection = projectionOf(
        { action: entry.action, view: {}, lookup: visit.catalog.lookup },
        undefined,
        sent,
      );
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
