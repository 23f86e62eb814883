import type { Operation, Target } from "../../../templates/model/plan/operation.ts";
import type { Paging } from "../../../templates/model/plan/paging.ts";
import { PAGING_INPUTS } from "../../../templates/model/plan/paging-names.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { bareName, wordsOf } from "../../../templates/model/words.ts";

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

type Part = keyof typeof PAGING_INPUTS;

/** How a description says what an input with an unusual name is for. */
const DESCRIBED: Partial<Record<Part, RegExp>> = {
  size: /\bpage size|\b(items|results|records|entries|rows) per page|\bmax(imum)? number of \w+ (to return|returned)/i,
  page: /\bpage (number|index)|\b(number|index) of the page\b|^(the |which )?page (of results|to (return|fetch|get|retrieve))/i,
  offset: /\bnumber of \w+ to skip|\b(index|offset) of the first\b|\b(pagination|paging) offset/i,
  cursor:
    /\b(pagination|paging|continuation) (token|cursor|key)|\b(token|cursor|bookmark|marker)\b[^.]*\b(next|previous) (page|response|set)/i,
};

/** Names that tell by their end alone. An offset may also be one of time or place. */
const ENDINGS: Partial<Record<Part, RegExp>> = {
  cursor: /^(?!.*(before|prev)).*(cursor|continuation(token)?)$/,
  offset: /^(?!.*(time|zone|tz|utc|gmt|date|day|week|month|year|hour|minute|byte|line|char))\w{3,}offset$/,
};

const GROUP = /^(pag(e|ing|ination)(info|options|request)?|options|cursor)$/;

/** The input that plays a part in paging, judged by its type, and by its name or else its description. */
export function findInput(candidates: Candidate[], part: Part): Candidate | undefined {
  const possible = candidates.filter(({ target: [place, ...path], schema: { type, format, enum: choices } }) => {
    const name = bareName(path.at(-1) ?? "");
    const grouped = path.length === 1 || GROUP.test(bareName(path[0] ?? ""));
    if (place === "path" || place === "cookie" || !grouped || format?.startsWith("date")) return false;
    if (
      (type === "object" && !(part === "cursor" && name.endsWith("key"))) ||
      type === "array" ||
      type === "boolean" ||
      (choices && part !== "size")
    )
      return false;
    // As text, these are more often a date, a place or a dimension.
    return !/^(start(at)?|from|size|top|first|max|count)$/.test(name) || type === "integer" || type === "number";
  });
  const hasName = ({ target }: Candidate, names: RegExp): boolean =>
    names.test(bareName(target.at(-1) ?? "")) || names.test(bareName(target.slice(1).join("")));
  const fitting = possible.filter((candidate) => hasName(candidate, PAGING_INPUTS[part]));
  const unknown = possible.filter(
    (candidate) => !Object.values(PAGING_INPUTS).some((names) => hasName(candidate, names)),
  );
  const described = unknown.find(({ schema }) => DESCRIBED[part]?.test(schema.description ?? ""));
  // An API may give all its own inputs one prefix, as in `api_offset` and `api_limit`.
  const prefixed = (names: RegExp): Map<string, Candidate> =>
    new Map(
      unknown.flatMap((candidate): [string, Candidate][] => {
        const words = wordsOf(candidate.target.at(-1) ?? "");
        return [1, 2].flatMap((at): [string, Candidate][] =>
          names.test(words.slice(at).join("")) ? [[words.slice(0, at).join(), candidate]] : [],
        );
      }),
    );
  const partners = prefixed(part === "size" ? /^(offset|page|cursor)$/ : /^(limit|pagesize|perpage)$/);
  const paired = [...prefixed(PAGING_INPUTS[part])].find(([prefix]) => partners.has(prefix))?.[1];
  const ending = unknown.find(({ target }) => ENDINGS[part]?.test(bareName(target.at(-1) ?? "")));
  const isVague = ({ target }: Candidate): boolean =>
    /^(size|top|count|rows|first|max|start|from)$/.test(bareName(target.at(-1) ?? ""));
  return fitting.find((candidate) => !isVague(candidate)) ?? fitting[0] ?? described ?? paired ?? ending;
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
