import { isObject, type Json, type JsonObject, toText } from "../../model/json.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import type { Exchange } from "../http/message.ts";
import { fieldOf, type ReplyShape } from "./reply-shape.ts";
import { isNamed, plainName } from "./values/names.ts";

const isSearch = isNamed(/^(q|query|search|keywords?|term|search_term)$/);
const isSearched = isNamed(/^(title|name|full_name|display_name|login|username|subject|description|summary|tags)$/);
const isNoFilter = isNamed(/^(sort|order|page|limit|size|count|offset|fields|format|version|api_version)$/);

/** `noteIds` filters on `note_id`. */
const stem = (name: string): string => plainName(name).replace(/s$/, "");

/** The texts by which a value can be asked for. */
function textsOf(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  if (isObject(value)) return [value.id, value.name, value.login].flatMap((member) => textsOf(member ?? null));
  return value === null ? [] : [toText(value).toLowerCase()];
}

/** What a request asks of a list: its query, and for a search by POST, its body and the filter within. */
function criteriaOf({ step, values }: Exchange): [string, Json][] {
  const body = isObject(values.body) ? values.body : {};
  const paging = [step.paging?.position?.at(-1), step.paging?.size?.at(-1)];
  return [values.query, body, body.filter, body.filters]
    .flatMap((part) => (isObject(part) ? Object.entries(part) : []))
    .filter(([name, value]) => !paging.includes(name) && !isNoFilter(name) && !isObject(value));
}

/** Keeps the records that equal each input named like one of their fields, and that hold the words of a search. */
export function filtered(
  records: JsonObject[],
  exchange: Exchange,
  shape: ReplyShape,
  lookup: SchemaLookup,
): JsonObject[] {
  const names = [...new Set([...shape.fields.keys(), ...Object.keys(records.at(-1) ?? {})])];
  const texts = (record: JsonObject, name: string): string[] => textsOf(fieldOf(record, name, shape, lookup));
  return criteriaOf(exchange).reduce((kept, [input, value]) => {
    const wanted = textsOf(value).flatMap((text) => [text, ...text.split(",").map((part) => part.trim())]);
    if (isSearch(input)) {
      // A word with a colon is a qualifier in the API's own search language.
      const words = (wanted[0] ?? "").split(/\s+/).filter((word) => !word.includes(":"));
      return kept.filter((record) => {
        const text = names.flatMap((name) => (isSearched(name) ? texts(record, name) : [])).join(" ");
        return text === "" || words.every((word) => text.includes(word));
      });
    }
    const field = names.includes(input) ? input : names.find((name) => stem(name) === stem(input));
    if (field === undefined || wanted.length === 0 || wanted.includes("all")) return kept;
    const choices = resolve(shape.fields.get(field) ?? {}, lookup).enum;
    if (choices && !textsOf(choices).some((choice) => wanted.includes(choice))) return kept;
    return kept.filter((record) => texts(record, field).some((text) => wanted.includes(text)));
  }, records);
}
