import { type Json, writeJson } from "../json.ts";
import { byWorth, type Field, type Role, seatsOf } from "./roles.ts";
import { fitted, isConstant, isCut } from "./table.ts";
import { estimateTokens } from "./tokens.ts";

/** A reply of at most this many tokens is shown whole. */
const SMALL_REPLY = 200;
/** An item of at most this many tokens loses only its noise and its spare links. */
const LIGHT_ITEM = 110;
/** A row may cost this share of its item's JSON, within these bounds. */
const ROW = { share: 1 / 14, least: 36, most: 60 };
/** Fields of this worth are shown whatever they cost. */
const ESSENTIAL = 80;
/** A column that is the same in every row tells nothing about them, so it must be worth this much. */
const WORTH_STATING = 50;
const WORTH_A_COLUMN = 26;
const CHARACTERS_A_TOKEN = 2.7;
const CHEAP = 10;
const WIDTH = 120;
const TEXT_WIDTH = 200;

export const isSmall = (json: Json): boolean => estimateTokens(writeJson(json), SMALL_REPLY) <= SMALL_REPLY;

export const isFilled = ({ cells }: Field): boolean => cells.some(Boolean);

/** Without a name, an item is known by its text, as a comment or a commit is; without an id, by what it refers to. */
function promoted(fields: Field[]): Field[] {
  const best = (role: Role): Field | undefined => fields.filter((field) => field.role === role).sort(byWorth)[0];
  const title = best("text")?.depth === 0 ? undefined : fields.find(({ name }) => name.endsWith(".title"));
  const text = best("name") ? undefined : (title ?? best("text"));
  const reference = best("id") || best("name") ? undefined : best("reference");
  const date = best("date");
  return fields.map((field) => {
    // However deep it lies, one date is worth having.
    if (field === date && field.depth > 0) return { ...field, worth: 60 };
    if (field === text) return { ...field, worth: 92, width: TEXT_WIDTH };
    // A body is read by fetching its item, but a short description helps to choose.
    const isBody =
      field.role === "text" && (!/description|summary/i.test(field.name) || isCut({ ...field, width: WIDTH }));
    return { ...field, worth: field === reference ? 93 : isBody ? 1 : field.worth, width: WIDTH };
  });
}

const sameAs = (a: Field, b: Field): boolean =>
  (a.role === b.role || a.cells.join("").length > 8 * a.cells.length) &&
  !/id|flag|state|amount/.test(a.role) &&
  (a.role !== "count" || a.cells.length > 2) &&
  a.cells.every((cell, row) => cell === b.cells[row] || (a.role === "name" && b.cells[row]?.endsWith(`/${cell}`)));

function rowCost(field: Field): number {
  const cells = isConstant(field) ? [field.name, field.cells[0] ?? ""] : field.cells;
  return estimateTokens(cells.map((cell) => `${fitted(cell, field.width)}|`).join("")) / field.cells.length;
}

/** The fields that are worth their tokens in a table of `items`, best first. Those named in `wanted` are among them. */
export function chooseColumns(fields: Field[], items: Json[], wanted: string[] = []): Field[] {
  const sample = items.slice(0, 3);
  const weight = writeJson(sample).length / sample.length / CHARACTERS_A_TOKEN;
  const filled = fields.filter((field) => isFilled(field) && field.role !== "noise");
  const link = filled.filter(({ role }) => role === "link").sort(byWorth)[0];
  if (weight <= LIGHT_ITEM) {
    const ids = filled.filter(({ role }) => role === "id");
    const tells = !ids.some(({ cells: [id] }) => link?.cells[0]?.endsWith(`/${id}`));
    const kept = filled.filter((field) => field.role !== "link" || (field === link && tells));
    const place = ({ role }: Field): number => (role === "id" ? 0 : role === "name" ? 1 : 2);
    return kept.sort((a, b) => place(a) - place(b)).map((field) => ({ ...field, width: TEXT_WIDTH }));
  }

  let allowance = Math.min(ROW.most, Math.max(ROW.least, weight * ROW.share));
  const candidates = promoted(filled.filter(({ standing }) => standing !== "aside"));
  const chosen: Field[] = [];
  for (const field of candidates.sort(byWorth)) {
    // A long id is no choice, so it should not crowd out what people read.
    const cost = field.role === "id" ? Math.min(CHEAP, rowCost(field)) : rowCost(field);
    const seated = field.name === "id" || chosen.filter(({ role }) => role === field.role).length < seatsOf(field.role);
    // What matters little must also cost little.
    const room = field.worth >= WORTH_STATING || field.role === "text" ? allowance : Math.min(allowance, CHEAP);
    const pays =
      field.worth >= ESSENTIAL || (cost <= room && field.worth >= (isConstant(field) ? WORTH_STATING : WORTH_A_COLUMN));
    if (!wanted.includes(field.name) && (!seated || !pays || chosen.some((other) => sameAs(field, other)))) continue;
    chosen.push(field);
    allowance -= cost;
  }
  // An item that is little more than a link, such as a download, needs it.

  return link &&
    chosen.length < 3 &&
    !wanted.includes(link.name) &&
    !chosen.some(({ role }) => role === "text" || role === "name")
    ? [...chosen, link]
    : chosen;
}
