import { findList, namedList, plainPath } from "../../templates/runtime/paging/items.ts";
import type { Step } from "../../templates/runtime/plan/action.ts";
import { type Operation, operationKey } from "../../templates/runtime/plan/operation.ts";
import type { Paging, Source } from "../../templates/runtime/plan/paging.ts";
import type { SchemaLookup } from "../../templates/runtime/plan/schema.ts";
import { didYouMean } from "../../templates/runtime/suggest.ts";
import type { PagingAnnotation } from "../annotations/paging.ts";
import { problem } from "../problem.ts";
import { detectPaging, idPath, outline } from "./paging-detection.ts";
import { findSlot, firstOf, type Slot, sizeFacts, slotsOf } from "./paging-inputs.ts";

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
    ...(given.size && { ...sizeFacts(slotNamed(given.size)), fills: true }),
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
  const evident = findList(reply, steered) ?? (steered ? namedList(operation, reply) : undefined);
  const path = annotation.list === undefined ? evident : plainPath(annotation.list);
  const list = annotation.list ?? (path?.length ? expressionOf(path) : undefined);
  if (annotation.paging === false) return defined({ list, paging: { style: "none" } });

  // A `limit` or a `page` in the body of a write is the record's own data.
  const searches = steered && (findSlot(slots, "size") ?? findSlot(slots, "cursor")) !== undefined;
  const mayPage = operation.method === "GET" || (operation.method === "POST" && (path !== undefined || searches));
  const found = mayPage ? detectPaging(slots, reply, path, path && idPath(operation, path, lookup)) : undefined;
  if (annotation.paging)
    return defined({ list, paging: defined(annotated(annotation.paging, found, operation, slots)) });
  const isList = path !== undefined || list !== undefined || found?.position !== undefined || reply === "";
  return defined({ list, paging: isList && found ? defined(found) : undefined });
}
