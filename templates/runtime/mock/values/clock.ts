import { type Json, toText } from "../../../model/json.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { type Context, draw, isNamed, matchName } from "./context.ts";

const HOUR = 3_600_000;
const NOW = Date.UTC(2026, 0, 15, 12);

export const timestamp = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

/** The mocks' clock stands still. */
export const now = timestamp(NOW);

/** How far along a record's life an event falls: 0 at its creation, 1 now, and beyond that in the future. */
const stageOf = matchName(
  [
    [/expir|due|deadline|expected|schedul|until|(^|_)(next|end|ends|to|by|before)(_|$)/, 2],
    [/updat|modif|edit|chang|push|last|seen/, 0.5],
    [/clos|finish|complet|resolv|merg|deliver|ended/, 0.3],
    [/publish|approv|sent|after/, 0.02],
  ],
  0 as number,
);

/** Milliseconds since 1970. Within a record, creation comes first, then its events, and deadlines lie ahead. */
export function timeAt(context: Context): number {
  const stage = stageOf(context.name);
  if (stage > 1) return NOW + (24 + draw(context, 96)) * HOUR;
  return NOW - Math.round((context.age * (1 - stage) * HOUR) / 1000) * 1000;
}

/** The milliseconds since 1970 of a date, or of a count of seconds or milliseconds that falls in our time. */
export function readTime(value: Json | undefined): number | undefined {
  const text = toText(value ?? null);
  if (/^1\d{9}(\d{3}|\.\d+)?$/.test(text)) return Number(text) * (Number(text) < 1e10 ? 1000 : 1);
  return (/^\d{4}-\d\d-\d\d|^\w{3}, \d\d \w{3} \d{4}/.test(text) && Date.parse(text)) || undefined;
}

export const isTimeName = isNamed(
  /(^|_)(at|ts|date|datetime|timestamp|created|updated|modified|expires|expiry|expiration|since)(_(ms|millis|utc))?$|^date_|ed_on$|^due(_on)?$/,
);
const mayBeTime = isNamed(/(^|_)time$/);
const isLength = isNamed(/(^|_)(total|elapsed|response|read|reading|wait|run|up|cpu|lead|processing|execution)_time$/);
const isNoTime = isNamed(/(^|_)(ids?|size|bytes|count|number|phone|amount|duration|interval|timeout|ttl)$/);
const CALLED_A_TIME =
  /^(the |an? )?(\w+ )?(date|timestamp|date ?(and |\/)?time)( \(|\.|$| (of|when|at|on|that|the)\b)/i;
const COUNTED = /\b(unix[ -](time|epoch|sec)|epoch\b(?!s))/i;

/** A time in the form that the example, the format, the prose or the name asks for. Undefined for any other value. */
export function inventTime({ type, format = "", description = "" }: Schema, context: Context): Json | undefined {
  const { name, example } = context;
  const sample = readTime(example) !== undefined && !isNoTime(name) ? toText(example ?? null) : undefined;
  const isCounted = /unix|epoch|timestamp/.test(format) || (COUNTED.test(description) && !isNoTime(name));
  const isCalledSo = type === "string" && !isNoTime(name) && CALLED_A_TIME.test(description);
  const isNamedSo = !example && (isTimeName(name) || (mayBeTime(name) && !isLength(name)) || isCalledSo);
  const isNumeric = type === "integer" || type === "number" || /int\d/.test(format);
  const isWritten = !isNumeric && /^date([-_ ]?time)?$/i.test(format);
  if (!sample && !isWritten && format && !isNumeric && !isCounted && !/date/i.test(format)) return undefined;
  if (!sample && !isCounted && !isWritten && !isNamedSo) return undefined;
  // A day without a time is a fact, such as a birthday, and no event in the record's life.
  if (context.literal && sample?.length === 10 && sample.includes("-") && !format.includes("time") && !isNumeric)
    return sample;
  const time = timeAt(context);
  if (!isWritten && (isNumeric || (sample ? !/[-,]/.test(sample) : isCounted))) {
    const inMilliseconds = sample ? /^\d{13}/.test(sample) : /milli|\bms\b/i.test(description) || /ms$/i.test(name);
    const count = inMilliseconds ? time : time / 1000;
    return type === "integer" || type === "number" ? count : `${count}${/\.\d+$/.exec(sample ?? "")?.[0] ?? ""}`;
  }
  if (format.endsWith("2822") || (!isWritten && sample?.includes(","))) return new Date(time).toUTCString();
  return timestamp(time).slice(0, format === "date" || (!isWritten && sample?.length === 10) ? 10 : undefined);
}
