import { isExact, isObject, type Json, type JsonObject, own, writeJson } from "../../model/json.ts";
import { byText, clip } from "../../model/words.ts";
import { shortJson } from "../wire/shorten.ts";

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonical(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (isExact(value)) return value.value.replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");
  if (!isObject(value)) return writeJson(value ?? null);
  const entries = Object.entries(value).sort(([a], [b]) => byText(a, b));
  return `{${entries.map(([key, child]) => `${JSON.stringify(key)}:${canonical(child)}`).join(",")}}`;
}

export const differs = (a: Json | undefined, b: Json | undefined): boolean => canonical(a) !== canonical(b);

export const brief = (value: Json | undefined): string => shortJson(value ?? null, 100);

/** One line for each field of `after` that is not what it was. */
export function changeLines(before: JsonObject, after: JsonObject, prefix = ""): string[] {
  return Object.entries(after).flatMap(([key, now]) => {
    const was = own(before, key);
    if (isObject(was) && isObject(now)) return changeLines(was, now, `${prefix}${key}.`);
    return differs(was, now) ? [`${clip(prefix + key, 80)}: ${brief(was)} → ${brief(now)}`] : [];
  });
}
