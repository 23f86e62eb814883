import { isObject, type Json, type JsonObject, writeJson } from "../../model/json.ts";
import { base64Digits, base64Use, textInBase64 } from "../../model/plan/base64.ts";
import { cellText, inline, namedText } from "./cells.ts";
import { isFilled, isSmall } from "./columns.ts";
import { ITSELF } from "./fields.ts";
import { isReference, USERNAME } from "./flatten.ts";
import { omittedNames } from "./omitted.ts";
import type { Projection } from "./projection.ts";
import { byWorth, type Field, fieldsOf, type Hints, repeats, withoutListSpaces } from "./roles.ts";
import { automaticTable, type Rendered } from "./rows.ts";
import type { Role } from "./vocabulary.ts";

/** From this many characters on, a value is a long text. */
const LONG = 200;
const MOST_LINKS = 3;
const MAIN_LINK = /^(url|link|href)$|html|web|download_|clone|homepage/;
export const INNER_ROWS = 10;
/** A write's reply with no name and no more fields than this is terse already. */
const FEW_FIELDS = 12;

/** Long texts go last, so that a cut takes nothing else. */
function linesText(lines: string[]): string {
  const long = lines.filter((line) => line.length >= LONG).sort((a, b) => a.length - b.length);
  return [...lines.filter((line) => line.length < LONG), ...long].join("\n");
}

/** A field's line. Base64 is shown as the text that it holds, where the document or an `encoding` beside it says what it is. */
function lineOf(name: string, cell: string, json: JsonObject, { read, schemaOf }: Projection): string {
  const text = textInBase64(cell);
  if (text === undefined) return namedText(name, cell);
  const encoding = read(name.replace(/[^.]*$/, "encoding"), json);
  const isMarked = encoding === "base64" && /(^|\.)(contents?|data|body|value)$/i.test(name);
  const use = base64Use(schemaOf(name));
  if (!isMarked && !use) return namedText(name, cell);
  // Given back plain, such a text would be sent without being encoded.
  const needsForm = use === "perhaps" || base64Digits(text) !== undefined;
  return namedText(name, text, `base64, shown as text${needsForm ? '; give it as {"text":…}' : ""}`);
}

const isPerson = ({ relation, path }: Field): boolean =>
  relation === "label" && path.length === 2 && USERNAME.test(path[1] ?? "");

const textOf = (field: Field): string => field.cells[0] ?? "";

/** Other forms of texts that are there already, as `body_html` is beside `body` or `body_markdown`. */
function renditions(fields: Field[]): Field[] {
  const plain = fields.filter(({ name }) => !/html$/i.test(name));
  const stems = new Set(plain.flatMap(({ name }) => [name, name.replace(/(_[a-z]+|[A-Z][a-z]+)$/, "")]));
  return fields.filter(({ name }) => /html$/i.test(name) && stems.has(name.replace(/_?html$/i, "")));
}

/** Among many links, most lead back into the API. The page for people and a download are the ones to keep. */
function spareLinks(fields: Field[]): Field[] {
  const links = fields.filter(({ role }) => role === "link").sort(byWorth);
  if (fields.length - links.length < 2) return [];
  const hasPage = links.some(({ name }) => /^(html|web)_url$/.test(name));
  const wanted = links.filter(({ name }) => !hasPage || (name !== "url" && MAIN_LINK.test(name)));
  const kept =
    wanted.length > MOST_LINKS ? wanted.filter(({ name }) => MAIN_LINK.test(name)).slice(0, MOST_LINKS) : wanted;
  return links.filter(
    (link, at) => at > 0 && (!kept.includes(link) || kept.find((one) => textOf(one) === textOf(link)) !== link),
  );
}

function worthReading(fields: Field[]): Field[] {
  const filled = fields.filter((field) => isFilled(field) && field.role !== "noise");
  const people = new Set(filled.filter(isPerson).map(({ path }) => path[0]));
  // The next call may need the id of a thing referred to; people go by their name.
  const isKey = ({ path }: Field): boolean => path.length === 2 && isReference(path[1] ?? "") && !people.has(path[0]);
  const repeated = new Set(renditions(filled));
  const own = filled.filter((field) => (field.relation === "foreign" ? isKey(field) : !repeated.has(field)));
  const spare = new Set(spareLinks(own));
  const byText = new Map<string, Field>();
  for (const field of own.toSorted(byWorth)) {
    const text = withoutListSpaces(textOf(field));
    const first = byText.get(text);
    if (!first) byText.set(text, field);
    else if (field.role !== "name" && repeats(field, first)) spare.add(field);
  }
  return own.filter((field) => !spare.has(field));
}

/** Whether a field holds just what the request gave under its name, so that showing it tells nothing. */
function isAsSent({ path, values: [value] }: Field, request: string): boolean {
  const member = `${JSON.stringify(path.at(-1))}:${writeJson(value)}`;
  return request.includes(`${member},`) || request.includes(`${member}}`);
}

/**
 * What tells that a write worked: the record's id, name and state, a secret that it issued, and what came out other than
 * it was sent. A reply with no name may be the very answer, so it keeps its text, its sums and its link.
 */
function worthConfirming(fields: Field[], request: string): Field[] {
  const own = fields.filter(({ relation, depth }) => relation !== "foreign" && depth === 0).sort(byWorth);
  const best = (wanted: Role, most: number): Field[] => own.filter(({ role }) => role === wanted).slice(0, most);
  const isNamed = best("name", 1).length > 0;
  if (!isNamed && (fields.length <= FEW_FIELDS || best("id", 1).length === 0)) return fields;
  const states = best("state", 2).filter((field, at) => at === 0 || textOf(field) !== "false");
  const answer = isNamed ? [] : [...best("text", 1), ...best("amount", 3), ...best("link", 1)];
  const kept = new Set([...best("id", 2), ...best("name", 1), ...states, ...best("error", 3), ...answer]);
  const wasSent = ({ path, relation }: Field): boolean =>
    request.includes(`${JSON.stringify(path.at(relation === "label" ? -2 : -1))}:`);
  const isChanged = (field: Field): boolean =>
    field.depth <= Number(field.relation === "label") &&
    wasSent(field) &&
    !isAsSent(field, request) &&
    textOf(field).length < LONG;
  return fields.filter(
    (field) =>
      kept.has(field) ||
      (field.depth === 0 && /secret|token|password|key$/i.test(field.name)) ||
      (field.relation !== "foreign" && isChanged(field)),
  );
}

/** An array or a map of things with data of their own, such as an order's lines, reads best as a table. Labels and people need only names. */
function innerTables(fields: Field[], hints: Hints, small: boolean): Map<string, Rendered> {
  const tables = new Map<string, Rendered>();
  const labels = new Set(fields.filter((field) => field.role === "tags" || isPerson(field)).map(({ path }) => path[0]));
  for (const { list, role } of fields) {
    if (!list || tables.has(list.name) || labels.has(list.name) || (role === "noise" && !small)) continue;
    const { name, items } = list;
    const rows = small ? items.length : INNER_ROWS;
    const { text, omitted } = automaticTable(
      items.slice(0, rows),
      { nouns: hints.nouns, hasChoices: () => false },
      small,
    );
    const count = items.length > rows ? ` ${rows} of ${items.length}` : "";
    tables.set(name, { text: `${count}\n${text}`, omitted: count || omitted.length > 0 ? [name] : [] });
  }
  return tables;
}

/** One object as `key: value` lines. It may be longer than the budget. */
function recordText(json: JsonObject, projection: Projection): Rendered {
  const { names, view, hints, sent, read } = projection;
  const request = sent && !view.fields ? writeJson(Object.values(sent)) : "";
  const isEcho = (text: string): boolean => text.length > 80 && request.includes(JSON.stringify(text).slice(1, -1));
  if (names) {
    const cells = names.map((name) => ({ name, cell: cellText(read(name, json)) })).filter(({ cell }) => !isEcho(cell));
    return { text: linesText(cells.map(({ name, cell }) => lineOf(name, cell, json, projection))), omitted: [] };
  }

  const small = isSmall(json);
  const all = fieldsOf([json], hints, small);
  const tables = innerTables(all, hints, small);
  const fields = all.filter(({ list }) => !list || !tables.has(list.name));
  const readable = (small ? fields : worthReading(fields)).filter((field) => !isEcho(textOf(field)));
  const shown = sent && !small ? worthConfirming(readable, request) : readable;
  const lines = shown.map((field) => lineOf(field.name, textOf(field), json, projection));
  // A write that has named its record has said enough.
  const isConfirmed = sent && !small && shown.some(({ role }) => role === "name");
  const tableLines = isConfirmed
    ? []
    : [...tables].map(([name, { text }]) => `${inline(name)}:${text.replaceAll("\n", "\n ")}`);
  const cutTables = [...tables].flatMap(([name, { omitted }]) => (isConfirmed ? name : omitted));
  const unsent = fields.filter((field) => !isEcho(textOf(field)));
  return {
    text: linesText([...lines, ...tableLines]),
    omitted: [...cutTables, ...omittedNames(unsent, shown)],
  };
}

const bareText = (text: string): string => (inline(text) === text ? text : namedText(ITSELF, text));

/** Any JSON value that is no list. */
export const valueText = (json: Json, projection: Projection): Rendered =>
  isObject(json) ? recordText(json, projection) : { text: bareText(cellText(json)), omitted: [] };
