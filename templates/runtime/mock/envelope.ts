import { type Json, type JsonObject, withValueAt } from "../../model/json.ts";
import { resolve, type Schema, type SchemaLookup } from "../../model/plan/schema.ts";
import type { ReplyShape } from "./reply-shape.ts";
import { invent } from "./values/invent.ts";
import { matchName } from "./values/names.ts";
import { NO_RECORD } from "./values/record.ts";

type Role = "next" | "link" | "previous" | "more" | "last" | "total" | "pages" | "count" | "size" | "page" | "offset";

const roleOf = matchName<Role | "other">(
  [
    [/^(has|is)_(more|next)|^more|truncated$/, "more"],
    [/^(is_)?last(_page)?$/, "last"],
    [/next.*(url|uri|link|href)$/, "link"],
    [/(^|_)next|continuation|^(end_|page_)?(cursor|marker|after)$|^page_token$/, "next"],
    [/(^|_)prev|^before$/, "previous"],
    [/^(total_pages|page_count|pages)$/, "pages"],
    [/^total|_total$|^(odata_)?count$/, "total"],
    [/^number_of_elements$/, "count"],
    [/^(limit|size|per_page|page_size|max_results)$/, "size"],
    [/^(page|page_number|current_page|number)$/, "page"],
    [/^(offset|start|start_at|start_index|skip)$/, "offset"],
  ],
  "other",
);

/** The members around a list that tell of paging, so that none is invented and leads the reader astray. */
export function envelope(schema: Schema, facts: Record<Role, Json>, lookup: SchemaLookup, depth = 0): JsonObject {
  const { properties = {}, required = [] } = resolve(schema, lookup);
  const members = Object.entries(properties).flatMap(([name, declared]): [string, Json][] => {
    const { type, format, nullable, properties: inner } = resolve(declared, lookup);
    const role = roleOf(name);
    if (role === "other" || (inner && facts[role] !== null))
      return inner && depth < 2 ? [[name, envelope(declared, facts, lookup, depth + 1)]] : [];
    const fact = facts[role === "next" && format?.startsWith("ur") ? "link" : role];
    return [[name, fact === null && type === "string" && !nullable && required.includes(name) ? "" : fact]];
  });
  return Object.fromEntries(members);
}

/** Puts a record or a page of them where the shape says, with all else that the reply's schema has around it. */
export function wrapped(
  content: Json,
  { schema, path, list }: ReplyShape,
  lookup: SchemaLookup,
  around: Json = {},
): Json {
  if (path.length === 0) return content;
  return withValueAt(invent(schema, withValueAt(around, path, list ? [] : null), NO_RECORD, lookup), path, content);
}
