import { isObject, type Json, toText } from "../json.ts";
import { Refusal } from "../refusal.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

export const escapeMarkup = (text: string): string => text.replace(/[&<>"\r]/g, (found) => ENTITIES[found] ?? found);

/** OpenAPI's default mapping: a property is an element, and an array repeats its element. */
export function toXml(name: string, value: Json): string {
  if (value === null) return "";
  if (Array.isArray(value)) return value.map((item) => toXml(name, item)).join("");
  if (!/^[\p{L}_][\p{L}\p{N}_.:-]*$/u.test(name)) throw new Refusal(`${JSON.stringify(name)} is no valid XML name.`);
  const content = isObject(value)
    ? Object.entries(value).map(([key, member]) => toXml(key, member))
    : [escapeMarkup(toText(value))];
  return `<${name}>${content.join("")}</${name}>`;
}
