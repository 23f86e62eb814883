import { isObject, type Json, own, toText } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { base64Spellings, MARK } from "../http/secrets.ts";
import { withMembers } from "./mask.ts";

/** A file's text may be given in base64. */
const SPELLINGS = [MARK, ...base64Spellings(MARK)];

function markedPath(value: Json): string[] | undefined {
  if (typeof value === "string") return SPELLINGS.some((mark) => value.includes(mark)) ? [] : undefined;
  if (!Array.isArray(value) && !isObject(value)) return undefined;
  for (const [key, member] of Object.entries(value)) {
    const path = key.includes(MARK) ? [] : markedPath(member);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** A write that holds our mark would store it in place of the value that it stands for. */
export function refuseMarks(values: Json): void {
  const path = markedPath(values);
  if (!path) return;
  throw new Refusal(
    `Not sent: ${clip(path.join("."), 80)} holds ${MARK}, which would replace a hidden value. ` +
      "Leave that field out, or ask the person for the value. For the word itself, write [REDACTED].",
  );
}

export const holdsMark = (value: Json | undefined): boolean => markedPath(value ?? null) !== undefined;

/** The texts and numbers inside a value. */
export const scalarsIn = (value: Json): string[] =>
  Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(scalarsIn) : [toText(value)];

/** The value with a mark for each scalar that is among `hidden`. */
export function withMarksFor(value: Json, hidden: string[]): Json {
  if (Array.isArray(value) || isObject(value)) return withMembers(value, (member) => withMarksFor(member, hidden));
  return hidden.includes(toText(value)) ? MARK : value;
}

/**
 * `real` and `shown` come from one expression: over the API's replies, and over the replies as they may be shown.
 * This gives `real` with a mark wherever the two differ, so that it neither leaks a value nor misstates one.
 */
export function markedWhereDifferent(real: Json, shown: Json | undefined): Json {
  if (typeof shown === "string" && shown.includes(MARK)) return shown;
  if (Array.isArray(real))
    return real.map((element, at) => markedWhereDifferent(element, Array.isArray(shown) ? shown[at] : undefined));
  if (isObject(real))
    return withMembers(real, (member, key = "") =>
      markedWhereDifferent(member, isObject(shown) ? own(shown, key) : undefined),
    );
  return real === null || (shown !== undefined && toText(real) === toText(shown)) ? real : MARK;
}
