import type { Operation, Target } from "../../../templates/model/plan/operation.ts";
import type { Paging } from "../../../templates/model/plan/paging.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { bare } from "../../../templates/runtime/paging/signals.ts";

/** An input that could steer the paging. */
export interface Candidate {
  target: Target;
  schema: Schema;
}

/** Query and header parameters, then a body's properties, each followed by those of an object that it holds. */
export function candidatesOf({ parameters, body }: Operation, lookup: SchemaLookup): Candidate[] {
  const within = (target: Target, schema: Schema): Candidate[] =>
    [...propertiesOf(schema, lookup)].map(([name, inner]) => ({
      target: [...target, name],
      schema: resolve(inner, lookup),
    }));
  const top = [
    ...parameters.map(
      ({ in: place, name, schema }): Candidate => ({ target: [place, name], schema: resolve(schema, lookup) }),
    ),
    ...(body ? within(["body"], body.schema) : []),
  ].map((candidate) => ({
    ...candidate,
    schema: { ...candidate.schema.variants?.find(({ type }) => type), ...candidate.schema },
  }));
  return [...top, ...top.flatMap(({ target, schema }) => within(target, schema))];
}

/** The usual names of each input, best first. */
const NAMES = {
  size: /^(perpage|page(size|limit|len)|(items|results|records)perpage|limit|max(imum)?(results?|items|records|pagesize|count)|size|top|take|count|rows|first|max)$/,
  page: /^(page(number|num|no|index)?|currentpage)$/,
  offset: /^((page)?offset|skip|start(index|at|position|row)?|from)$/,
  cursor:
    /^((next|page|start)?cursor|(next|page|nextpage|pagination|continuation|skip)token|next(page)?|pageid|marker|continu(e|ation)|scrollid)$/,
  after: /^(after|(page|starting|start)after|(after|since)id)$/,
  before: /^before$/,
};

const GROUP = /^(pag(e|ing|ination)(info|options|request)?|options|cursor)$/;

/** The input that plays a part in paging, judged by its name and type. */
export function findInput(candidates: Candidate[], part: keyof typeof NAMES): Candidate | undefined {
  const fitting = candidates.filter(({ target: [place, ...path], schema: { type, format, enum: choices } }) => {
    const name = bare(path.at(-1) ?? "");
    const grouped = path.length === 1 || GROUP.test(bare(path[0] ?? ""));
    if (place === "path" || place === "cookie" || !grouped || format?.startsWith("date")) return false;
    if (type === "object" || type === "array" || type === "boolean" || (choices && part !== "size")) return false;
    // As text, these are more often a date, a place or a dimension.
    if (/^(start(at)?|from|size|top|first|max|count)$/.test(name) && type !== "integer" && type !== "number")
      return false;
    return NAMES[part].test(name) || (path.length > 1 && NAMES[part].test(bare(path.join(""))));
  });
  const isVague = ({ target }: Candidate): boolean =>
    /^(size|top|count|rows|first|max|start|from)$/.test(bare(target.at(-1) ?? ""));
  return fitting.find((candidate) => !isVague(candidate)) ?? fitting[0];
}

function statedNumber(value: unknown, description: string | undefined, pattern: RegExp): number | undefined {
  const number = Number(value ?? pattern.exec(description ?? "")?.[1]?.replace(",", ""));
  return Number.isSafeInteger(number) ? number : undefined;
}

const DEFAULT = /\bdefaults?(?: value)?(?: is| to|:)? `?(\d+)/i;

/** What the document says of the page size, in the schema or in prose. */
export function sizeFacts({ target, schema }: Candidate): Pick<Paging, "size" | "max" | "usual"> {
  const most = /\b(?:max(?:imum)?(?: value)?(?: is| of|:)?|between 1 and|up to) `?(\d[\d,]*\d|\d)/i;
  const max = statedNumber(schema.maximum, schema.description, most);
  const usual = statedNumber(schema.default, schema.description, DEFAULT);
  // Only some sizes are allowed, so none is sent unasked.
  if (schema.enum) return { size: target, max: usual || 1, usual: usual || undefined };
  return { size: target, max: max || undefined, usual: usual && usual > 0 ? usual : undefined };
}

/** The number of the first page or item, if the document tells. */
export function firstOf({ schema: { default: usual, minimum, description = "" } }: Candidate): number | undefined {
  if (/\b(zero|0)[- ](based|indexed)|start(s|ing)? (at|from|with) (0|zero)/i.test(description)) return 0;
  if (/\b(one|1)[- ](based|indexed)|start(s|ing)? (at|from|with) (1|one)\b/i.test(description)) return 1;
  return [statedNumber(usual, description, DEFAULT), minimum].find((number) => number === 0 || number === 1);
}
