import { isObject, type Json } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { MARK } from "../http/secrets.ts";

function markedPath(value: Json): string[] | undefined {
  if (typeof value === "string") return value.includes(MARK) ? [] : undefined;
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
