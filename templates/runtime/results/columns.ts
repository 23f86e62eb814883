import { type Json, writeJson } from "../json.ts";
import { byWorth, type Field, type Role, seatsOf } from "./roles.ts";
import { fitted, isConstant, isCut } from "./table.ts";
import { estimateTokens } from "./tokens.ts";

/** A reply of at most this many tokens is shown whole. */
const SMALL_REPLY = 200;
/** An item of at most this many tokens loses only its noise. */
const LIGHT_ITEM = 110;
/** A row may cost this share of its item's JSON, within these bounds. */
const ROW = { share: 1 / 14, least: 36, most: 60 };
/** Fields of this worth are shown whatever they cost. */
const ESSENTIAL = 80;
/** A column that is the same in every row tells nothing about them, so it must be worth this much. */
const WORTH_STATING = 50;
const WORTH_A_COLUMN = 25;
const WIDTH = 120;
const TEXT_WIDTH = 200;

export const isSmall = (json: Json): boolean => estimateTokens(writeJson(json), SMALL_REPLY) <= SMALL_REPLY;

export const isFilled = ({ cells }: Field): boolean => cells.some(Boolean);

/** Without a name, an item is known by its text, as a comment or a commit is; without an id, by what it refers to. */
function promoted(fields: Field[]): Field[] {
  const best = (role: Role): Field | undefined => fields.filter((field) => field.role === role).sort(byWorth)[0];
  const title = best("name") ?? fields.find(({ name }) => name.endsWith(".title"));
  const text = title?.role === "name" ? undefined : (title ?? best("text"));
  const reference = best("id") || title ? undefined : best("reference");
  return fields.map((field) => {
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
  const weight = estimateTokens(writeJson(sample), 5000) / sample.length;
  const filled = fields.filter((field) => isFilled(field) && field.role !== "noise");
  if (weight <= LIGHT_ITEM) return filled.map((field) => ({ ...field, width: TEXT_WIDTH }));

  let allowance = Math.min(ROW.most, Math.max(ROW.least, weight * ROW.share));
  const dated = filled.some(({ role, standing }) => role === "date" && standing === "own");
  const candidates = promoted(
    filled.filter(({ standing, role }) => standing !== "aside" || (role === "date" && !dated)),
  );
  const chosen: Field[] = [];
  for (const field of candidates.sort(byWorth)) {
    const cost = rowCost(field);
    const seated = chosen.filter(({ role }) => role === field.role).length < seatsOf(field.role);
    const pays =
      field.worth >= ESSENTIAL ||
      (cost <= allowance && field.worth >= (isConstant(field) ? WORTH_STATING : WORTH_A_COLUMN));
    if (!wanted.includes(field.name) && (!seated || !pays || chosen.some((other) => sameAs(field, other)))) continue;
    chosen.push(field);
    allowance -= cost;
  }
  // An item that is little more than a link, such as a download, needs it.
  const link = candidates.find(({ role }) => role === "link");
  return link && chosen.length < 3 && !chosen.includes(link) ? [...chosen, link] : chosen;
}
