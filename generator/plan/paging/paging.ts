import { plainPath } from "../../../templates/model/expression.ts";
import { compact } from "../../../templates/model/json.ts";
import type { Step } from "../../../templates/model/plan/action.ts";
import { findList, namedList } from "../../../templates/model/plan/lists.ts";
import { type Operation, operationKey } from "../../../templates/model/plan/operation.ts";
import type { Paging, Source } from "../../../templates/model/plan/paging.ts";
import type { SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { didYouMean } from "../../../templates/model/suggest.ts";
import type { PagingAnnotation } from "../../annotations/paging.ts";
import { problem } from "../../base/problem.ts";
import { detectPaging, idPath, outline } from "./detection.ts";
import { type Candidate, candidatesOf, findInput, firstOf, sizeFacts } from "./inputs.ts";

function sourceOf(name: string | undefined): Source | undefined {
  if (name === undefined) return undefined;
  if (name.startsWith("header.")) return ["header", name.slice("header.".length).toLowerCase()];
  return ["body", ...name.split(".")];
}

function annotated(
  given: Exclude<PagingAnnotation, false>,
  found: Paging | undefined,
  operation: Operation,
  candidates: Candidate[],
): Paging {
  function inputNamed(name: string): Candidate {
    const names = candidates.map(({ target }) => target.slice(1).join("."));
    const candidate = candidates.find(({ target }, at) => names[at] === name || target.join(".") === name);
    if (candidate) return candidate;
    // With its place, a name may be one that the document omits.
    const [place, ...path] = name.split(".");
    if (path.length > 0 && (place === "query" || place === "header"))
      return { target: [place, path.join(".")], schema: {} };
    if (path.length > 0 && place === "body") return { target: [place, ...path], schema: {} };
    const advice = didYouMean(name, names) || ` If the document omits it, write query.${name} or body.${name}.`;
    throw problem("unknown-paging-input", `paging names ${name}, which is no input.${advice}`, operationKey(operation));
  }
  const style = (["page", "offset", "cursor", "link"] as const).find((name) => given[name] !== undefined);
  const position = style && style !== "link" ? inputNamed(given[style] as string) : undefined;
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
    ...(given.size && { ...sizeFacts(inputNamed(given.size)), fills: true }),
    ...compact({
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
  const candidates = candidatesOf(operation, lookup);
  const reply = outline(operation.reply.schema ?? {}, lookup);
  const steered = (["page", "offset", "cursor", "after"] as const).some((part) => findInput(candidates, part));
  const evident = findList(reply, steered) ?? (steered ? namedList(operation, reply) : undefined);
  const path = annotation.list === undefined ? evident : plainPath(annotation.list);
  const list = annotation.list ?? (path?.length ? expressionOf(path) : undefined);
  if (annotation.paging === false) return compact({ list, paging: { style: "none" } });

  // A `limit` or a `page` in the body of a write is the record's own data.
  const searches = steered && (findInput(candidates, "size") ?? findInput(candidates, "cursor")) !== undefined;
  const mayPage =
    operation.method === "GET" ||
    operation.method === "QUERY" ||
    (operation.method === "POST" && (path !== undefined || searches));
  const found = mayPage ? detectPaging(candidates, reply, path, path && idPath(operation, path, lookup)) : undefined;
  if (annotation.paging)
    return compact({ list, paging: compact(annotated(annotation.paging, found, operation, candidates)) });
  const isList = path !== undefined || list !== undefined || found?.position !== undefined || reply === "";
  return compact({ list, paging: isList && found ? compact(found) : undefined });
}
