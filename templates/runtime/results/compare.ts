import { compareNumber, isNumber } from "lossless-json";
import { type Json, toText } from "../../model/json.ts";
import { readKey } from "./vocabulary.ts";

/** A point in time, or the year, month, day or minute that a text names. */
interface Time {
  /** As a clock at the place shows it, in the form `2026-01-31T09:30:00.000000000`, cut to the precision given. */
  local: string;
  /** Minutes ahead of UTC, when the text says. */
  offset?: number;
}

const ISO =
  /^(\d{4})(?:[-/](\d\d)(?:[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,](\d{1,9}))? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?)?)?$/i;
const MAIL =
  /^(?:[a-z]{3},? )?(\d\d?) ([a-z]{3}) (\d{4})(?: (\d\d:\d\d(?::\d\d)?) ?(Z|UTC?|GMT|[+-]\d{4})?)?(?: \(\w+\))?$/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const YEAR_START = "0000-01-01T00:00:00.000000000";
const VERSION = /^v?\d+(\.\d+)*$/i;
const CLOCK = /^\d\d?:\d\d(:\d\d)?$/;

const filled = (local: string): string => local + YEAR_START.slice(local.length);

function offsetOf(zone: string | undefined): number | undefined {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?/.exec(zone ?? "") ?? [];
  return zone === undefined ? undefined : (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** Reads ISO 8601 and the dates of HTTP and mail (RFC 1123). */
function writtenTime(text: string): Time | undefined {
  const mail = MAIL.exec(text);
  if (mail) {
    const [, day = "", name = "", year, clock, zone = ""] = mail;
    const month = `${MONTHS.indexOf(name.toLowerCase()) + 1}`.padStart(2, "0");
    const date = `${year}-${month}-${day.padStart(2, "0")}`;
    return writtenTime(clock ? `${date}T${clock}${zone.replace(/^UT$/i, "Z")}` : date);
  }
  const [, year, month, day, clock, fraction, zone] = ISO.exec(text) ?? [];
  if (year === undefined) return undefined;
  const local = [year, month && `-${month}`, day && `-${day}`, clock && `T${clock}`, fraction && `.${fraction}`].join(
    "",
  );
  return Number.isNaN(Date.parse(`${filled(local)}Z`)) ? undefined : { local, offset: offsetOf(zone) };
}

/** A count since 1970, in seconds or a thousandth, millionth or billionth of one; or the digits of a day. */
function countedTime(text: string): Time | undefined {
  if (/^(19|20)\d{6}$/.test(text)) return writtenTime(text.replace(/(....)(..)/, "$1-$2-"));
  if (!/^(0|\d{9,19})(\.\d+)?$/.test(text)) return undefined;
  let milliseconds = Number(text) * 1000;
  while (milliseconds >= 1e14) milliseconds /= 1000;
  return writtenTime(new Date(milliseconds).toISOString());
}

/** The same time on the clock of another zone. */
function movedTo(offset: number, time: Time): string {
  const local = filled(time.local);
  const moved = Date.parse(`${local.slice(0, 19)}Z`) + (offset - (time.offset ?? 0)) * 60_000;
  return new Date(moved).toISOString().slice(0, 19) + local.slice(19);
}

/** A date stands for its whole day, and a time without a zone is read on the value's own clock. */
function compareTimes(value: Time, wanted: Time): number {
  const [one, two] =
    wanted.offset === undefined
      ? [filled(value.local).slice(0, wanted.local.length > 10 ? undefined : wanted.local.length), wanted.local]
      : [movedTo(wanted.offset, value), wanted.local];
  return Number(filled(one) > filled(two)) - Number(filled(one) < filled(two));
}

/** The plain digits of a number, which may have a currency sign, grouped thousands or a decimal comma. */
function numberIn(text: string): string | undefined {
  const bare = text.replace(/^\+|\s?\p{Sc}\s?/gu, "").replace(/^(-?)\./, "$10.");
  if (isNumber(bare)) return bare;
  if (/^-?[1-9]\d{0,2}((,\d\d)*([, \u00a0\u202f'_]\d{3})+)(\.\d+)?$/.test(bare)) return bare.replace(/[^\d.-]/g, "");
  const hasDecimalComma = /^-?(0|[1-9]\d*|[1-9]\d{0,2}([. \u00a0\u202f]\d{3})+),\d\d?$/.test(bare);
  return hasDecimalComma ? bare.replace(/[^\d,-]/g, "").replace(",", ".") : undefined;
}

function compareParts(value: string, wanted: string): number {
  const [ones = [], twos = []] = [value, wanted].map((text) => text.match(/\d+/g)?.map(Number));
  const differences = [...ones, ...twos].map((_, at) => (ones[at] ?? 0) - (twos[at] ?? 0));
  return Math.sign(differences.find(Boolean) ?? 0);
}

/** Whether a text is a date and could not be a number. */
export const isTime = (text: string): boolean => !isNumber(text) && writtenTime(text) !== undefined;

export const isOrderable = (text: string): boolean =>
  isTime(text) || numberIn(text) !== undefined || VERSION.test(text) || CLOCK.test(text);

/** -1, 0 or 1 as the value of the field `key` is below, at or above `wanted`. Undefined when the two have no order. */
export function compare(key: string, value: Json, wanted: string): number | undefined {
  const text = toText(value).trim();
  const { isTime: isTimeField, isVersion } = readKey(key);
  const isYearOfCount = isTimeField && /^(19|20)\d\d$/.test(wanted) && /^\d{9}/.test(text);
  if (isTime(text) || isTime(wanted) || isYearOfCount) {
    const [one, two] = [text, wanted].map((time) => writtenTime(time) ?? countedTime(time));
    return one && two && compareTimes(one, two);
  }
  const areBoth = (pattern: RegExp): boolean => pattern.test(text) && pattern.test(wanted);
  const [one, two] = [numberIn(text), numberIn(wanted)];
  const isDotted = typeof value === "string" && (isVersion || !one || !two) && areBoth(VERSION) && !/^0\d/.test(text);
  if (isDotted || areBoth(CLOCK)) return compareParts(text, wanted);
  return one && two ? compareNumber(one, two) : undefined;
}
