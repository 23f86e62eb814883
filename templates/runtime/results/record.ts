import { base64Digits, base64Use, textInBase64 } from "../../model/base64.ts";
import { isObject, type Json, type JsonObject, writeJson } from "../../model/json.ts";
import { cellText, inline, namedText } from "./cells.ts";
import { chooseColumns, isFilled, isSmall, weightOf } from "./columns.ts";
import { ITSELF } from "./fields.ts";
import { REFERENCE } from "./flatten.ts";
import { omittedNames } from "./omitted.ts";
import type { Projection } from "./projection.ts";
import { byWorth, type Field, fieldsOf, type Hints, repeats, tight } from "./roles.ts";
import { automaticTable, type Rendered } from "./rows.ts";

/** From this many characters on, a value is a long text. */
const LONG = 200;
const MOST_LINKS = 3;
const MAIN_LINK = /^(url|link|href)$|html|web|download_|clone|homepage/;
export const INNER_ROWS = 10;
/** A write's reply with no more fields than this is terse already. */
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
  if (!isMarked && base64Use(schemaOf(name)) !== "always") return namedText(name, cell);
  // Such a text would pass for base64 if it were given back plain.
  return namedText(name, text, `base64, shown as text${base64Digits(text) ? '; give it as {"text":…}' : ""}`);
}

const isPerson = ({ relation, path }: Field): boolean =>
  relation === "label" && path.length === 2 && /^(login|username)$/.test(path[1] ?? "");

const textOf = (field: Field): string => field.cells[0] ?? "";

/** Another form of a text that is there already, as `body_html` is beside `body_markdown`. */
function isRendition({ name }: Field, fields: Field[]): boolean {
  const stem = /^(.+?)_?html$/i.exec(name)?.[1];
  return stem !== undefined && fields.some((other) => other.name !== name && other.name.startsWith(stem));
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
  const isKey = ({ path }: Field): boolean =>
    path.length === 2 && REFERENCE.test(path[1] ?? "") && !people.has(path[0]);
  const own = filled.filter((field) => (field.relation === "foreign" ? isKey(field) : !isRendition(field, filled)));
  const spare = new Set(spareLinks(own));
  const byText = new Map<string, Field>();
  for (const field of own.toSorted(byWorth)) {
    const text = tight(textOf(field));
    const first = byText.get(text);
    if (!first) byText.set(text, field);
    else if (field.role !== "name" && repeats(field, first)) spare.add(field);
  }
  return own.filter((field) => !spare.has(field));
}

/** What tells that a write worked: what a list would show of the record, its link, and the short values that were sent. */
function worthConfirming(fields: Field[], json: JsonObject, sent: string): Field[] {
  const named = fields.some(({ role }) => role === "name");
  const brief = fields.filter((field) => !named || field.role !== "text" || textOf(field).length < LONG);
  if (brief.length <= FEW_FIELDS) return brief;
  const listed = new Set(
    chooseColumns(brief, [json], weightOf([json])).flatMap(({ name, worth }) => (worth > 60 ? [name] : [])),
  );
  const link = brief.filter(({ role }) => role === "link").sort(byWorth)[0];
  return brief.filter(
    (field) =>
      listed.has(field.name) ||
      field === link ||
      (field.relation !== "foreign" && field.depth === 0 && /secret|token|password/i.test(field.name)) ||
      (field.relation !== "foreign" && sent.includes(`${JSON.stringify(field.path[0])}:`)),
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
    const { text, omitted } = automaticTable(items.slice(0, rows), { ...hints, hasChoices: () => false }, small);
    const count = items.length > rows ? `${rows} of ${items.length}` : "";
    tables.set(name, { text: `${count}\n${text}`, omitted: count || omitted.length > 0 ? [name] : [] });
  }
  return tables;
}

/** One object as `key: value` lines. It may be longer than the budget. */
function recordText(json: JsonObject, projection: Projection): Rendered {
  const { names, view, hints, sent, read } = projection;
  const request = sent && !view.fields ? writeJson(sent) : "";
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
  const shown = sent && !small ? worthConfirming(readable, json, request) : readable;
  const lines = shown.map((field) => lineOf(field.name, textOf(field), json, projection));
  const tableLines = [...tables].map(
    ([name, { text }]) => `${inline(name)}:${text.replace(/^\d/, " $&").replaceAll("\n", "\n ")}`,
  );
  const unsent = fields.filter((field) => !isEcho(textOf(field)));
  return {
    text: linesText([...lines, ...tableLines]),
    omitted: [...[...tables.values()].flatMap(({ omitted }) => omitted), ...omittedNames(unsent, shown)],
  };
}

const bareText = (text: string): string => (inline(text) === text ? text : namedText(ITSELF, text));

/** Any JSON value that is no list. */
export const valueText = (json: Json, projection: Projection): Rendered =>
  isObject(json) ? recordText(json, projection) : { text: bareText(cellText(json)), omitted: [] };
