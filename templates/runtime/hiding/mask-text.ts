import { bareName, plainName } from "../../model/words.ts";
import { MARK } from "../http/secrets.ts";
import { holdsSecret } from "./mask.ts";
import { maskLines } from "./mask-lines.ts";
import { maskTable } from "./mask-table.ts";
import type { Reason, Rules } from "./rules.ts";

/** Masks the elements and attributes of XML, by their own names and their parents'. */
function maskXml(xml: string, rules: Rules, sparesProse: boolean): string {
  const open: string[] = [];
  const reasonOf = (names: string[]): Reason | undefined => rules(names.at(-1) ?? "", names.join("."));
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  /** How many elements were open when a listed one began. All that it holds is hidden. */
  let listedAt = Infinity;
  const masked = (text: string, names: string[]): string => {
    const reason = open.length >= listedAt ? "listed" : reasonOf(names);
    return reason && text.trim() && holdsSecret(text.trim(), reason, sparesProse) ? MARK : text;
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

/** In text, `Tax ID` may spell the field `tax_id`, and `billing.street` is part of `billing`. */
function forText(rules: Rules): Rules {
  const known = new Map<string, Reason | undefined>();
  return (name, path) => {
    if (!known.has(path)) {
      const steps = path.split(".").slice(-20);
      const paths = steps.map((_, at) => steps.slice(0, at + 1));
      const spellings = paths.flatMap((each) => [each, each.map(plainName), each.map(bareName)]);
      const isListed = spellings.some((each) => rules(each.at(-1) ?? "", each.join(".")) === "listed");
      known.set(path, isListed ? "listed" : rules(name, path));
    }
    return known.get(path);
  };
}

/** An event's data may be one JSON value, written over several lines. */
const withWholeData = (events: string): string =>
  events.replace(/^data: ?[{[].*(?:\r?\ndata:.*)+/gm, (lines) => lines.replace(/\r?\ndata:/g, ""));

/** Masks the fields of a reply that is no JSON. `sparesProse` is for a refusal, as in `mask`. */
export function maskText(text: string, contentType: string, rules: Rules, sparesProse = false): string {
  const type = contentType.split(";")[0]?.trim().toLowerCase() ?? "";
  if (type.endsWith("xml") || text.startsWith("<?xml")) return maskXml(text, rules, sparesProse);
  const inText = forText(rules);
  if (type.endsWith("event-stream")) {
    const whole = withWholeData(text);
    const masked = maskLines(whole, inText, sparesProse);
    return masked === whole ? text : masked;
  }
  if (type.endsWith("urlencoded"))
    return text.replace(/(?<=^|&)([^&=]+)=([^&]*)/g, (pair, name, value) => {
      const reason = inText(name, name);
      return reason && holdsSecret(value, reason) ? `${name}=${MARK}` : pair;
    });
  const isTable = /[ct]sv$|separated-values$/.test(type);
  const mayBeTable = isTable || !/json|yaml/.test(type);
  return maskLines(mayBeTable ? maskTable(text, inText, isTable) : text, inText, sparesProse);
}
