import { isId, nounOfId, readName, withoutNouns } from "../../model/fields.ts";
import type { Json } from "../../model/json.ts";
import type { MainFields } from "../../model/plan/operation.ts";
import { cellText } from "./cells.ts";
import { type FlatField, flatten, REPLIES } from "./flatten.ts";
import { rolesFromValues } from "./role-evidence.ts";
import { type Column, isConstant } from "./table.ts";
import { ROLES, type Role, readKey } from "./vocabulary.ts";

export interface Field extends FlatField, Column {
  role: Role;
  worth: number;
}

/** What is known of items beside their values. */
export interface Hints {
  /** What the operation's path and the envelope may call them, as single words in the singular. */
  nouns: string[];
  main?: MainFields;
  /** Whether the document lists the values of a field. */
  hasChoices(name: string): boolean;
}

const SETTING = /(^|_)(has|allow|can|enable)_|verification\./;
const BLANK = /^(0|false|(0001|1970)-01-01T.*)?$/;
/** What a setting loses in worth, or a field that is blank in every row. */
const PENALTY = 36;
/** What a field is worth at least if a create requires it or a list filters on it. */
const ASKED = 56;
const PICTURE = /(^|_)(image|photo|picture|logo)/;

/** The role that the rest of the document shows for a field. It ranks above any that a name suggests. */
function documentedRole({ name, path }: FlatField, cells: string[], main: MainFields = {}): [Role, number] | undefined {
  if (!cells.some(Boolean)) return undefined;
  const role = readKey(path.at(-1)).match?.role;
  const taken = main.ids?.indexOf(name) ?? -1;
  if (taken >= 0) return role === "name" ? ["name", -3] : ["id", taken - 2];
  // The document's best guess at a name may be a recipient, a path, or the name of something that all rows share.
  const isName = role === "name" || ((role === undefined || role === "text") && !isConstant({ name, cells }));
  if (name === main.name && isName) return ["name", -2];
  return name === main.state ? ["state", -1] : undefined;
}

/** A role, and the field's rank among those of that role. */
function roleOf(field: FlatField, cells: string[], hints: Hints): [Role, number] {
  const row = cells.findIndex(Boolean);
  const keys = field.path.map(readKey);
  if (row < 0 || keys.some(({ isNoise }) => isNoise)) return ["noise", 0];
  const { name, match, link, date, schedule, count } = readKey(field.path.at(field.relation === "label" ? -2 : -1));
  const [sample, text] = [field.values[row], cells[row]?.slice(0, 300) ?? ""];
  // An id may be an address.
  if (field.depth === 0 && !field.list && isId(name)) return ["id", match?.rank ?? 0];
  if (keys.some(({ isLink }) => isLink) || /^(https?|git|ssh):\/\/\S+$/.test(text))
    return PICTURE.test(name) || text.includes("{") ? ["noise", 0] : ["link", link];
  if (
    /^\d{4}-\d\d-\d\d([T ]\d|$)|^\w{3}, \d\d \w{3} \d{4} /.test(text) ||
    (/^\d{10,13}$/.test(text) && /(_at|time|created|updated)$/.test(name))
  )
    return schedule < 0 ? ["date", date] : ["schedule", schedule];

  if (field.relation === "label")
    return match && !/id|name|text/.test(match.role) ? [match.role, match.rank] : ["reference", 0];
  if (name === "path" && text.startsWith("/")) return ["link", 5];
  if (name.endsWith("state") && /address|location/i.test(field.name)) return ["other", 0];
  // The id of an order's line says less than the code of what it holds.
  if (field.list && isId(name)) return ["id", 9];
  if (match && (match.role !== "text" || typeof sample === "string")) return [match.role, match.rank];
  const meant = readName(withoutNouns(name, hints.nouns));
  if (meant) return [meant.meaning, 3 + meant.rank / 2];
  if (nounOfId(name)) return ["reference", 1];
  if (typeof sample === "boolean") return ["flag", 0];
  if (typeof sample === "string" ? cells.some((cell) => cell.length > 120) : field.list && REPLIES.test(name))
    return ["text", 9];
  if (typeof sample !== "string" && count >= 0 && /^-?[\d.]+$/.test(text)) return ["count", count];
  return name.endsWith("_type") || hints.hasChoices(field.name) ? ["kind", 9] : ["other", 0];
}

/** The fields of some items, in the order of the reply, rated by what a reader would do with them. */
export function fieldsOf(items: Json[], hints: Hints, whole: boolean): Field[] {
  const flat = flatten(items, whole).map((field) => {
    const cells = field.values.map(cellText);
    const documented = documentedRole(field, cells, hints.main);
    const [named, rank] = documented ?? roleOf(field, cells, hints);
    const depth = documented ? 0 : field.depth;
    const role: Role = depth > 0 && (named === "id" || named === "name") ? "reference" : named;
    return { ...field, depth, cells, role, rank };
  });
  const shown = rolesFromValues(flat);
  return flat.map((field): Field => {
    const { path, name, relation, depth, values, list, cells } = field;
    const [role, rank] = [shown.get(field) ?? field.role, shown.has(field) ? 0 : field.rank];
    const isAsked = ROLES[role].worth > ROLES.link.worth && role !== "text" && hints.main?.asked?.includes(name);
    const base = Math.max(ROLES[role].worth, isAsked ? ASKED : 0);
    const isBlank = (base < 70 || role === "schedule") && cells.every((cell) => BLANK.test(cell));
    // Even inside a wrapper a field yields to its namesake at the top.
    const distance = Math.max(0, depth - (relation === "label" ? 1 : 0)) * 20 + (relation === "own" && path[1] ? 4 : 0);
    // That there are no comments is an answer too.
    const blankness = role === "count" && rank < 2 ? 11 : PENALTY;
    const isSetting = base < 80 && SETTING.test(name);
    const penalty = Math.max(isSetting ? PENALTY : 0, isBlank ? blankness : 0);
    // Of the things in an inner list, only what names them fits in a cell.
    const crowding = list && depth > 0 && relation !== "label" ? PENALTY : 0;
    const worth = role === "noise" ? 0 : Math.max(1, base - rank / 2 - distance - penalty - crowding);
    return { path, name, relation, depth, values, list, cells, role, worth };
  });
}

/** Some APIs write a list as one text. */
export const withoutListSpaces = (text: string): string => text.replaceAll(", ", ",");

/** Whether `a` tells nothing beyond `b`. Values may agree by chance, so it takes like names or rows that vary alike. */
export function repeats(a: Field, b: Field): boolean {
  if (a.role === "name")
    return b.role === "name" && a.cells.every((cell, row) => `/${b.cells[row]}`.endsWith(`/${cell}`));
  const isTags = a.role === "tags" && b.role === "tags";
  const cellsOf = ({ cells }: Field): string[] => (isTags ? cells.map(withoutListSpaces) : cells);
  const others = cellsOf(b);
  if (cellsOf(a).some((cell, row) => cell !== others[row])) return false;
  const [one, two] = [a, b].map(({ path }) => [...path.slice(0, -1), readKey(path.at(-1)).subject].join("."));
  return one === two || (a.cells.length > 2 && !isConstant(a) && !/id|flag|state|amount|tags/.test(a.role));
}

export const byWorth = (a: Field, b: Field): number => b.worth - a.worth;
