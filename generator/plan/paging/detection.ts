import { type Json, valueAt } from "../../../templates/model/json.ts";
import type { Operation } from "../../../templates/model/plan/operation.ts";
import type { Paging } from "../../../templates/model/plan/paging.ts";
import { findSignals } from "../../../templates/model/plan/paging-names.ts";
import {
  fieldsAt,
  propertiesOf,
  type Schema,
  type SchemaLookup,
  variantsOf,
} from "../../../templates/model/plan/schema.ts";
import { bareName } from "../../../templates/model/words.ts";
import { type Candidate, findInput, firstOf, sizeFacts } from "./inputs.ts";

/** A reply of the documented shape, so that the document is judged by the same rules as a real reply. */
export function outline(schema: Schema, lookup: SchemaLookup, depth = 0): Json {
  const variants = variantsOf(schema, lookup);
  const { type, items } = variants.find((variant) => variant.type) ?? {};
  if (type === "array") {
    const plain = items && variantsOf(items, lookup).every((item) => item.type && item.type !== "object");
    return [plain ? "" : {}];
  }
  if (type === "boolean") return false;
  if (type === "integer" || type === "number") return 0;
  const properties = [...propertiesOf(schema, lookup)];
  if (type !== "object" && properties.length === 0) return "";
  // Only an object with few members can be an envelope or lead to one.
  const open = depth === 0 || (depth < 3 && properties.length <= 15);
  return Object.fromEntries(open ? properties.map(([name, inner]) => [name, outline(inner, lookup, depth + 1)]) : []);
}

/** The path to an item's id, which for a membership is that of the one thing it holds. */
export function idPath({ reply }: Operation, path: string[], lookup: SchemaLookup): string[] | undefined {
  const fields = fieldsAt(reply.schema, path, lookup);
  if (fields.has("id")) return ["id"];
  const holders = [...fields].filter(([, schema]) => propertiesOf(schema, lookup).has("id"));
  return holders.length === 1 ? [...holders.map(([name]) => name), "id"] : undefined;
}

export function detectPaging(
  candidates: Candidate[],
  reply: Json,
  path: string[] | undefined,
  last: string[] | undefined,
): Paging | undefined {
  const signals = findSignals(reply, path);
  const [size, page, offset, cursor, after, before] = (
    ["size", "page", "offset", "cursor", "after", "before"] as const
  ).map((part) => findInput(candidates, part));
  const common = { ...(size && sizeFacts(size)), more: signals.more, total: signals.total };
  const linked = /(url|uri|link|href)$/i.test(signals.next?.at(-1) ?? "") || /links/i.test(signals.next?.[1] ?? "");
  const next = linked ? undefined : (signals.next ?? signals.cursor);
  const numbered = page ?? offset;
  if (linked && (cursor || !numbered)) return { style: "link", next: signals.next, ...common };
  if (cursor && (signals.next || !numbered)) return { style: "cursor", position: cursor.target, next, ...common };
  if (numbered && numbered.schema.type === "string" && signals.next && !linked)
    return { style: "cursor", position: numbered.target, next, ...common };
  if (
    numbered?.schema.type === "string" &&
    signals.cursor &&
    valueAt(reply, signals.cursor.slice(1)) === "" &&
    /token|cursor|opaque/i.test(numbered.schema.description ?? "")
  )
    return { style: "cursor", position: numbered.target, next, ...common };
  if (numbered)
    return { style: page ? "page" : "offset", position: numbered.target, first: firstOf(numbered), ...common };
  if (after && next) return { style: "cursor", position: after.target, next, ...common };

  // A list that runs from new to old goes on below its last id.
  if (before && /id$/.test(bareName(before.target.at(-1) ?? "")) && (last || reply === ""))
    return {
      style: "cursor",
      position: (after ?? before).target,
      last: last ?? ["id"],
      before: before.target,
      ...common,
    };

  const byId =
    !/cursor|link header|date|time/i.test(after?.schema.description ?? "") ||
    /\bID\b/i.test(after?.schema.description ?? "");
  if (after && size && byId && last) {
    // Beside an envelope's flag, `after` follows the list's order; on a bare array it compares ids.
    const back = signals.more ? undefined : before?.target;
    return { style: "cursor", position: after.target, last, before: back, ...common };
  }
  // With no reply to judge by, only a name such as `since_id` says that an id is the cursor.
  if (after && reply === "") {
    const takesId = /id$|^starting/.test(bareName(after.target.at(-1) ?? ""));
    return { style: "cursor", position: after.target, last: takesId ? ["id"] : undefined, ...common };
  }
  return size || signals.next ? { style: "link", next: signals.next, ...common } : undefined;
}
