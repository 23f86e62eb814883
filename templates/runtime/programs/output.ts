import {
  canonical,
  isEmpty,
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  toText,
  writeJson,
} from "../../model/json.ts";
import type { Visit } from "../call/call.ts";
import type { Entry } from "../catalog/catalog.ts";
import { projectionOf } from "../results/projection.ts";
import { valueText } from "../results/record.ts";
import { type Rendered, rowsText } from "../results/rows.ts";
import type { Output } from "../sandbox/guest/messages.ts";
import type { Journal } from "./journal.ts";
import { type Origin, recordFinder } from "./records.ts";

const DEEPEST = 3;
/** A longer array of objects is taken for rows. */
const FEW_ELEMENTS = 4;
const NAMING_COLUMNS = 3;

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

  function render(data: Json, { action: key, isInner }: Origin): Rendered {
    const entry = visit.catalog.find(key) as Entry;
    // An inner record has neither the action's columns nor its schema.
    const action = isInner ? { ...entry.action, columns: undefined, result: "@" } : entry.action;
    const sent = entry.risk === "read" || isInner ? undefined : {};
    const projection = projectionOf({ action, view: {}, lookup: visit.catalog.lookup }, undefined, sent);
    const shown = Array.isArray(data) ? rowsText(data, projection) : valueText(data, projection);
    for (const name of sent ? [] : shown.omitted) omitted.add(name);
    return shown;
  }

  /** Inner records, and any record in a row of the program's own making, keep just the fields that a list would show. */
  function reduced(data: Json, depth: number, inRow = false): Json {
    const origin = originOf(data);
    if (origin && (origin.isInner || inRow)) {
      const { text, omitted: left } = render([data], origin);
      // A table begins with what names its rows, and that is all that a row needs of another record.
      const naming = inRow && origin.isInner ? text.split("\n")[0]?.split("|").slice(0, NAMING_COLUMNS) : undefined;
      const filled = Object.entries(data as JsonObject).filter(([, member]) => !isEmpty(member));
      const kept = filled.filter(([key]) => !left.includes(key) && (naming?.includes(key) ?? true));
      for (const [key] of naming ? filled : []) if (!naming?.includes(key)) omitted.add(key);
      return kept.length > 0 ? Object.fromEntries(kept) : data;
    }
    if (origin || depth > DEEPEST) return data;
    if (Array.isArray(data))
      return data.map((item) => reduced(item, depth + 1, inRow || (!originOf(item) && data.length > FEW_ELEMENTS)));
    return isObject(data) ? members(data, depth, inRow) : data;
  }

  const members = (object: JsonObject, depth: number, inRow: boolean): Json =>
    Object.fromEntries(Object.entries(object).map(([key, member]) => [key, reduced(member, depth + 1, inRow)]));

  /** Undefined when the value holds no record that an action gave. */
  function projected(data: Json, depth: number): string | undefined {
    const items = Array.isArray(data) ? data : [data];
    const origin = originOf(items[0] ?? null);
    const isAlike = (item: Json): boolean =>
      originOf(item)?.isInner === false && originOf(item)?.action === origin?.action;
    if (origin && items.every(isAlike)) return render(data, origin).text;
    if (depth === DEEPEST || !(Array.isArray(data) || isObject(data))) return undefined;
    const parts = Object.entries(data).map(([key, member]) => ({ key, member, text: projected(member, depth + 1) }));
    if (parts.every(({ text }) => text === undefined)) return undefined;
    return parts
      .map(({ key, member, text }) =>
        text ? [`[${key}]`, ...headersBeside(member), text].join("\n") : `[${key}] ${writeJson(member)}`,
      )
      .join("\n");
  }

  const show = (data: Json): string => {
    const short = reduced(data, 0);
    return [...headersBeside(data), projected(short, 0) ?? toText(short)].join("\n");
  };
  const lines = logs.map((log) => (parseJson(log) as Json[]).map(show).join(" "));
  if (value !== undefined) lines.push(show(parseJson(value)) || '""');
  if (omitted.size > 0) lines.push(`Omitted: ${[...omitted].slice(0, 5).join(", ")}${omitted.size > 5 ? ", …" : ""}`);
  return lines.join("\n");
}
