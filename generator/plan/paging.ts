import type { Json } from "../../templates/runtime/json.ts";
import { valueAt } from "../../templates/runtime/json.ts";
import { findList, plainPath } from "../../templates/runtime/paging/items.ts";
import { findSignals } from "../../templates/runtime/paging/signals.ts";
import type { Step } from "../../templates/runtime/plan/action.ts";
import { type Operation, operationKey } from "../../templates/runtime/plan/operation.ts";
import type { Paging, Source } from "../../templates/runtime/plan/paging.ts";
import { propertiesOf, type Schema, type SchemaLookup, variantsOf } from "../../templates/runtime/plan/schema.ts";
import { didYouMean } from "../../templates/runtime/suggest.ts";
import type { PagingAnnotation } from "../annotations/paging.ts";
import { problem } from "../problem.ts";
import { findSlot, firstOf, type Slot, sizeFacts, slotsOf } from "./paging-inputs.ts";

/** A reply of the documented shape, so that the document is judged by the same rules as a real reply. */
function outline(schema: Schema, lookup: SchemaLookup, depth = 0): Json {
  const variants = variantsOf(schema, lookup);
  const { type, items } = variants.find((variant) => variant.type) ?? {};
  if (type === "array") {
    const fields = items ? propertiesOf(items, lookup) : new Map();
    const plain = items && variantsOf(items, lookup).every((item) => item.type && item.type !== "object");
    return [plain ? "" : fields.has("id") ? { id: "" } : {}];
  }
  if (type === "boolean") return false;
  if (type === "integer" || type === "number") return 0;
  const properties = [...propertiesOf(schema, lookup)];
  if (type !== "object" && properties.length === 0) return "";
  // Only an object with few members can be an envelope or lead to one.
  const open = depth === 0 || (depth < 3 && properties.length <= 15);
  return Object.fromEntries(open ? properties.map(([name, inner]) => [name, outline(inner, lookup, depth + 1)]) : []);
}

function detect(slots: Slot[], reply: Json, path: string[] | undefined): Paging | undefined {
  const signals = findSignals(reply, path);
  const [size, page, offset, cursor, after, before] = (
    ["size", "page", "offset", "cursor", "after", "before"] as const
  ).map((part) => findSlot(slots, part));
  const common = { ...(size && sizeFacts(size)), more: signals.more, total: signals.total };
  const linked = /(url|uri|link|href)$/i.test(signals.next?.at(-1) ?? "") || /links/i.test(signals.next?.[1] ?? "");
  const next = linked ? undefined : (signals.next ?? signals.cursor);
  const numbered = page ?? offset;
  if (linked && (cursor || !numbered)) return { style: "link", next: signals.next, ...common };
  if (cursor && (signals.next || !numbered)) return { style: "cursor", position: cursor.target, next, ...common };
  if (numbered && numbered.schema.type === "string" && signals.next && !linked)
    return { style: "cursor", position: numbered.target, next, ...common };
  if (numbered)
    return { style: page ? "page" : "offset", position: numbered.target, first: firstOf(numbered), ...common };
  if (after && next) return { style: "cursor", position: after.target, next, ...common };

  const [item] = (path && (valueAt(reply, path) as Json[] | undefined)) ?? [];
  const byId =
    !/cursor|link header|date|time/i.test(after?.schema.description ?? "") ||
    /\bID\b/i.test(after?.schema.description ?? "");
  if (after && size && byId && valueAt(item, ["id"]) !== undefined) {
    // Beside an envelope's flag, `after` follows the list's order; on a bare array it compares ids.
    const back = signals.more ? undefined : before?.target;
    return { style: "cursor", position: after.target, last: ["id"], before: back, ...common };
  }
  return size || signals.next ? { style: "link", next: signals.next, ...common } : undefined;
}

const sourceOf = (name: string | undefined): Source | undefined =>
  name === undefined
    ? undefined
    : name.startsWith("header.")
      ? ["header", name.slice(7).toLowerCase()]
      : ["body", ...name.split(".")];

const defined = <T extends object>(object: T): T =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;

function annotated(
  given: Exclude<PagingAnnotation, false>,
  found: Paging | undefined,
  operation: Operation,
  slots: Slot[],
): Paging {
  function slotNamed(name: string): Slot {
    const names = slots.map(({ target }) => target.slice(1).join("."));
    const slot = slots.find(({ target }, at) => names[at] === name || target.join(".") === name);
    if (slot) return slot;
    // With its place, a name may be one that the document omits.
    const [place, ...path] = name.split(".");
    if (path.length > 0 && (place === "query" || place === "header"))
      return { target: [place, path.join(".")], schema: {} };
    if (path.length > 0 && place === "body") return { target: [place, ...path], schema: {} };
    const advice = didYouMean(name, names) || ` If the document omits it, write query.${name} or body.${name}.`;
    throw problem("unknown-paging-input", `paging names ${name}, which is no input.${advice}`, operationKey(operation));
  }
  const style = (["page", "offset", "cursor", "link"] as const).find((name) => given[name] !== undefined);
  const position = style && style !== "link" ? slotNamed(given[style] as string) : undefined;
  const { size, max, usual, more, total, next } = found ?? {};
  const way: Paging = style
    ? {
        style,
        size,
        max,
        usual,
        more,
        total,
        position: position?.target,
        next: style === found?.style && !given.last ? next : undefined,
      }
    : (found ?? { style: "link" });
  return {
    ...way,
    ...(position && style !== "cursor" && { first: firstOf(position) }),
    ...(given.size && sizeFacts(slotNamed(given.size))),
    ...defined({
      first: given.first,
      max: given.max,
      usual: given.default,
      base: given.base,
      last: given.last?.split("."),
      next: sourceOf(given.link ?? given.next),
      more: sourceOf(given.more),
      total: sourceOf(given.total),
    }),
  };
}

const expressionOf = (path: string[]): string =>
  path.map((key) => (/^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key))).join(".");

/** Where an operation's list is and how it pages. The annotation wins, key by key, over what the document suggests. */
export function planList(
  operation: Operation,
  lookup: SchemaLookup,
  annotation: { list?: string; paging?: PagingAnnotation } = {},
): Pick<Step, "list" | "paging"> {
  const slots = slotsOf(operation, lookup);
  const reply = outline(operation.reply.schema ?? {}, lookup);
  const steered = (["page", "offset", "cursor", "after"] as const).some((part) => findSlot(slots, part));
  const path = annotation.list === undefined ? findList(reply, steered) : plainPath(annotation.list);
  const list = annotation.list ?? (path?.length ? expressionOf(path) : undefined);
  if (annotation.paging === false) return defined({ list, paging: { style: "none" } });

  // A `limit` or a `page` in the body of a write is the record's own data.
  const mayPage = operation.method === "GET" || (operation.method === "POST" && (path !== undefined || steered));
  const found = mayPage ? detect(slots, reply, path) : undefined;
  if (annotation.paging)
    return defined({ list, paging: defined(annotated(annotation.paging, found, operation, slots)) });
  const isList = path !== undefined || list !== undefined || found?.position !== undefined || reply === "";
  return defined({ list, paging: isList && found ? defined(found) : undefined });
}
