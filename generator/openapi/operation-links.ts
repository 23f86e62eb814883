import { isObject } from "../../templates/model/json.ts";
import type { OperationLink } from "./api.ts";
import type { Document } from "./document/document.ts";
import { child, entries, keysOf, type Part, textOf } from "./document/part.ts";

function targetOf({ node }: Part): string | undefined {
  const [, path, method] = keysOf(textOf(node.operationRef)?.replace(/^[^#]*#/, "") ?? "");
  const route = path && method && `${method.toUpperCase()} ${path.replace(/%7B/gi, "{").replace(/%7D/gi, "}")}`;
  return textOf(node.operationId) ?? route;
}

/** The Link Objects of an operation's responses that give a field of the body to a parameter. Undefined if there are none. */
export function readOperationLinks(document: Document, operation: Part): OperationLink[] | undefined {
  const successes = entries(document.follow(child(operation, "responses"))).filter(([code]) => code.startsWith("2"));
  const written = successes.flatMap(([, response]) => entries(child(document.follow(response), "links")));
  const links = written.flatMap(([, part]) => {
    const link = document.follow(part);
    const target = link && targetOf(link);
    if (!target || !isObject(link.node.parameters)) return [];
    return Object.entries(link.node.parameters).flatMap(([name, value]) => {
      const pointer = /^\$response\.body#(\/.+)/.exec(textOf(value) ?? "")?.[1];
      if (pointer === undefined) return [];
      // In a list, the field is each item's.
      const field = keysOf(pointer.replace(/.*\/\d+(?=\/)/, "")).join(".");
      return [{ operation: target, parameter: name.replace(/^(path|query|header|cookie)\./, ""), field }];
    });
  });
  return links.length > 0 ? links : undefined;
}
