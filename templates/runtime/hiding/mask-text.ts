import { parseJson, writeJson } from "../../model/json.ts";
import { MARK } from "../http/secrets.ts";
import { holdsSecret, mask } from "./mask.ts";
import type { Reason, Rules } from "./rules.ts";

/** Masks the elements and attributes of XML, by their own names and their parents'. */
function maskXml(xml: string, rules: Rules): string {
  const open: string[] = [];
  const reasonOf = (names: string[]): Reason | undefined => rules(names.at(-1) ?? "", names.join("."));
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  /** How many elements were open when a listed one began. All that it holds is hidden. */
  let listedAt = Infinity;
  const masked = (text: string, names: string[]): string => {
    const reason = open.length >= listedAt ? "listed" : reasonOf(names);
    return reason && text.trim() && holdsSecret(text.trim(), reason) ? MARK : text;
  };
  return xml.replace(/<!\[CDATA\[.*?(?:\]\]>|$)|<(\/?)([\w:.-]*)[^<>]*>|[^<]+/gs, (piece, closes, name) => {
    if (name === undefined) return masked(piece, open);
    if (name === "") return piece;
    if (!closes) open.push(local(name));
    if (!closes && open.length < listedAt && reasonOf(open) === "listed") listedAt = open.length;
    const tag = piece.replace(
      /(?<=\s)([\w:.-]+)=(["'])(.*?)\2/gs,
      (_, key, quote, text) => `${key}=${quote}${masked(text, [...open, local(key)])}${quote}`,
    );
    if (closes || piece.endsWith("/>")) open.pop();
    if (open.length < listedAt) listedAt = Infinity;
    return tag;
  });
}

function maskLine(line: string, rules: Rules): string {
  try {
    const json = parseJson(line);
    const masked = mask(json, { rules });
    return masked === json ? line : writeJson(masked);
  } catch {
    return line;
  }
}

/** Masks a text whose media type says that it has fields: XML, lines of JSON, or a form. Any other stays as it is. */
export function maskText(text: string, contentType: string, rules: Rules): string {
  const type = contentType.split(";")[0]?.trim().toLowerCase() ?? "";
  if (type.endsWith("xml")) return maskXml(text, rules);
  if (type.includes("json")) return text.replace(/[{[].*/g, (line) => maskLine(line, rules));
  if (!type.endsWith("urlencoded")) return text;
  return text.replace(/(?<=^|&)([^&=]+)=([^&]*)/g, (pair, name, value) => {
    const reason = rules(name, name);
    return reason && holdsSecret(value, reason) ? `${name}=${MARK}` : pair;
  });
}
