import { compact } from "../../templates/model/json.ts";
import { byText } from "../../templates/model/words.ts";
import type { Api, ApiOperation } from "./api.ts";
import { elements, type Part, textOf, textsOf } from "./document/part.ts";

export interface TagReader {
  descriptions: Api["tags"];
  read(operation: Part): Pick<ApiOperation, "tags" | "labels">;
}

/** The kinds of tag that mark an operation, and do not say what it is about (OpenAPI 3.2, "Tag Object"). */
const MARKS = /^(?:badge|audience)$/i;

export function tagReader(root: Part): TagReader {
  const declared = new Map(elements(root, "tags").map(({ node }) => [textOf(node.name) ?? "", node]));
  const isMark = (name: string): boolean => MARKS.test(textOf(declared.get(name)?.kind) ?? "");

  function read(operation: Part): Pick<ApiOperation, "tags" | "labels"> {
    const names = new Set(textsOf(operation.node.tags));
    // The loop also visits what it adds, so it reaches every ancestor once.
    for (const name of names) for (const parent of textsOf(declared.get(name)?.parent)) names.add(parent);
    const labels = [...names].filter(isMark);
    return compact({ tags: [...names].filter((name) => !isMark(name)), labels: labels[0] ? labels : undefined });
  }

  const described = [...declared].flatMap(([name, node]): [string, string][] => {
    const description = textOf(node.description) ?? textOf(node.summary);
    return name && description ? [[name, description]] : [];
  });
  return { descriptions: Object.fromEntries(described.sort(([a], [b]) => byText(a, b))), read };
}
