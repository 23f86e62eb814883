import { isId, readName } from "../../model/fields.ts";
import { type Json, writeJson } from "../../model/json.ts";
import { KEY } from "../paging/maps.ts";
import { byWorth, type Field, repeats } from "./roles.ts";
import { fitted, isConstant, isCut } from "./table.ts";
import { estimateTokens } from "./tokens.ts";
import { ROLES, type Role, readKey } from "./vocabulary.ts";

/** A reply of at most this many tokens is shown whole. */
const SMALL_REPLY = 200;
/** An item of at most this many tokens loses only its noise and its spare links. */
const LIGHT_ITEM = 110;
/** So do a few entries of a map, which were likely asked for by key. */
const LIGHT_MAP = 1200;
/** A row may cost this share of its item's JSON, within these bounds. */
const ROW = { share: 1 / 14, least: 36, most: 60 };
/** A row may cost this much more for fields that are worth stating. */
const LEEWAY = 10;
/** Fields of this worth are shown whatever they cost. */
const ESSENTIAL = 80;
/** A column that is the same in every row tells nothing about them, so it must be worth this much. */
const WORTH_STATING = 50;
const WORTH_A_COLUMN = 26;
const CHARACTERS_A_TOKEN = 2.7;
const CHEAP = 10;
/** What a small number or a currency costs. */
const NEGLIGIBLE = 2.5;
/** A longer id is left out beside another, unless an operation takes it. */
const LONG_ID = 48;
const WIDTH = 120;
const TEXT_WIDTH = 200;

/** Whether a value is small enough to show whole. A list's first item is tried first, which is cheap. */
export const isSmall = (json: Json): boolean =>
  (Array.isArray(json) ? [json[0], json] : [json]).every(
    (part) => estimateTokens(writeJson(part), SMALL_REPLY) <= SMALL_REPLY,
  );

export const isFilled = ({ cells }: Field): boolean => cells.some(Boolean);

/** About what one item costs as JSON. */
export const weightOf = (items: Json[]): number =>
  writeJson(items.slice(0, 3)).length / Math.min(3, items.length) / CHARACTERS_A_TOKEN;

export const isLight = (items: Json[], weight: number): boolean =>
  weight <= Math.max(LIGHT_ITEM, Object.keys(items[0] ?? {}).includes(KEY) ? LIGHT_MAP / items.length : 0);

/** A day costs half the tokens of a timestamp. Where rows share days, the time stays if the row has room for it. */
function byDay(date: Field, hasRoomForTime: boolean): Field {
  const cells = date.cells.map((cell) => cell.replace(/^(\d{4}-\d\d-\d\d)[T ].*/, "$1"));
  const isCrowded = new Set(cells).size * 2 <= cells.length;
  const pays = cells.filter((cell, row) => cell !== date.cells[row]).length > 2 && !isConstant(date);
  return pays && !(isCrowded && hasRoomForTime) ? { ...date, cells, byDay: true } : date;
}

/** Without a name, an item is known by its own text, as a comment is, or by the one thing that it holds, as a membership is. */
function standInForName(fields: Field[], text?: Field): Field | undefined {
  if (text?.depth === 0) return text;
  const names = fields
    .filter(({ path, list, depth }) => depth > 0 && !list && readName(path.at(-1) ?? "")?.meaning === "name")
    .sort((a, b) => a.depth - b.depth);
  const distinct = names.find(({ cells }) => cells.length > 1 && new Set(cells.filter(Boolean)).size === cells.length);
  return names.find(({ name }) => name.endsWith(".title")) ?? text ?? distinct;
}

/** Raises what stands in for a missing name or id, and one date. */
function reweighted(fields: Field[], hasRoomForTime: boolean, wanted: string[]): Field[] {
  const best = (role: Role): Field | undefined => fields.filter((field) => field.role === role).sort(byWorth)[0];
  const text = best("name") ? undefined : standInForName(fields, best("text"));
  const reference = best("id") || best("name") ? undefined : best("reference");
  const date = best("date");
  return fields.map((field) => {
    // However deep it lies, one date is worth having. For a thing with a name it is only context, unlike for an event.
    if (field === date) {
      const isContext = best("name") && /publish|creat|updat|modif/i.test(date.name) && !wanted.includes(date.name);
      return { ...(isContext ? byDay(date, hasRoomForTime) : date), worth: date.depth > 0 ? 60 : date.worth };
    }
    if (field === text) return { ...field, worth: 92, width: TEXT_WIDTH };
    // A body is read by fetching its item, but a short description helps to choose.
    const isBody =
      field.role === "text" && (!/description|summary/i.test(field.name) || isCut({ ...field, width: WIDTH }));
    if (field === reference) return { ...field, worth: 93, width: WIDTH };
    return { ...field, worth: isBody ? 1 : field.worth, width: WIDTH };
  });
}

/** Columns are few, so two equal counts of one thing take only one. */
const countKey = ({ role, path, cells }: Field): string | false =>
  role === "count" && `${readKey(path.at(-1)).subject.split("_").at(-1)} ${cells}`;

function rowCost(field: Field): number {
  const cells = isConstant(field) ? [field.name, field.cells[0] ?? ""] : field.cells;
  return estimateTokens(cells.map((cell) => `${fitted(cell, field.width)}|`).join("")) / field.cells.length;
}

/** The fields that are worth their tokens in a table of `items`, best first. Those named in `wanted` are among them. */
export function chooseColumns(fields: Field[], items: Json[], weight: number, wanted: string[] = []): Field[] {
  const filled = fields.filter((field) => isFilled(field) && field.role !== "noise");
  const link = filled.filter(({ role }) => role === "link").sort(byWorth)[0];
  if (isLight(items, weight)) {
    const ids = filled.filter(({ role }) => role === "id");
    const tells = !ids.some(({ cells: [id] }) => link?.cells[0]?.endsWith(`/${id}`));
    const kept = filled.filter((field) => field.role !== "link" || (field === link && tells));
    const lead = ({ role }: Field): number => ["name", "id"].indexOf(role);
    return kept.sort((a, b) => lead(b) - lead(a)).map((field) => ({ ...field, width: TEXT_WIDTH }));
  }

  const share = weight * ROW.share;
  let allowance = Math.min(ROW.most, Math.max(ROW.least, share));
  const own = filled.filter(({ relation }) => relation !== "foreign");
  const id = own.filter(({ role, path }) => role === "id" && isId(path.at(-1) ?? "")).sort(byWorth)[0];
  const chosen: Field[] = [];
  for (const field of reweighted(own, share > ROW.least + LEEWAY, wanted).sort(byWorth)) {
    const sameRole = chosen.filter(({ role }) => role === field.role);
    const isLongId = field.role === "id" && field.worth <= ROLES.id.worth && (field.cells[0] ?? "").length > LONG_ID;
    const hasRoom = field.name === id?.name || sameRole.length < (isLongId ? 1 : ROLES[field.role].most);
    const matters = field.worth >= (isConstant(field) ? WORTH_STATING : WORTH_A_COLUMN);
    const isWanted = wanted.includes(field.name);
    if (!isWanted && !(hasRoom && matters)) continue;
    // An id is shown whatever it costs, so a long one must not use up the allowance of other columns.
    const cost = field.role === "id" ? Math.min(CHEAP, rowCost(field)) : rowCost(field);
    // What matters little must also cost little.
    const smallAllowance = field.role === "text" ? allowance : Math.min(allowance, CHEAP);
    const pays =
      field.worth >= ESSENTIAL ||
      cost <= (field.worth >= WORTH_STATING ? Math.max(NEGLIGIBLE, allowance + LEEWAY) : smallAllowance);
    const isSameCount = (other: Field): boolean => countKey(field) !== false && countKey(field) === countKey(other);
    if (!isWanted && (!pays || sameRole.some(isSameCount) || chosen.some((other) => repeats(field, other)))) continue;
    chosen.push(field);
    allowance -= cost;
  }
  // An item that is little more than a link, such as a download, needs it.
  const isOnlyLink = chosen.length < 3 && !chosen.some(({ role }) => role === "text" || role === "name");
  return link && isOnlyLink && !wanted.includes(link.name) ? [...chosen, link] : chosen;
}
