import { isStateValue } from "../../model/fields.ts";
import type { FlatField } from "./flatten.ts";
import type { Role } from "./vocabulary.ts";

interface Candidate extends FlatField {
  cells: string[];
  role: Role;
}

/** A longer text is read, and not known at a glance. */
const LONGEST_NAME = 160;

const filledOf = ({ cells }: Candidate): string[] => cells.filter(Boolean);
const isText = ({ values }: Candidate): boolean => values.every((value) => typeof (value ?? "") === "string");
const lengthOf = ({ cells }: Candidate): number => cells.join("").length;

/** Whether a field has another value in at least this share of the rows. */
const varies = (field: Candidate, share: number): boolean =>
  new Set(filledOf(field)).size >= field.cells.length * share;

/** Whether each item's link ends in the field's value, as an address made from an id does. */
const endsLink = (field: Candidate, link: Candidate): boolean =>
  field.cells.every((cell, row) => cell !== "" && link.cells[row]?.endsWith(`/${cell}`));

function idAmong(open: Candidate[], own: Candidate[]): Candidate | undefined {
  const known = own.filter(({ role }) => role === "id" || role === "name");
  const links = own.filter((link) => link.role === "link" && !known.some((field) => endsLink(field, link)));
  const unique = open.filter((field) => varies(field, 1));
  const linked = unique.find((field) => links.some((link) => endsLink(field, link)));
  if (linked || known.some(({ role }) => role === "id")) return linked;
  return unique.find(
    (field) =>
      field.cells.length > 1 && field.cells.every((cell) => /^\S{6,}$/.test(cell) && /\d/.test(cell)) && isText(field),
  );
}

/** A short text that tells the rows apart. Beside a body it must read as a phrase, or else the body says more. */
function nameAmong(open: Candidate[], hasBody: boolean): Candidate | undefined {
  const isShort = (cell: string): boolean =>
    cell.length <= LONGEST_NAME && /\p{L}{2}/u.test(cell) && !cell.includes("\n");
  const texts = open.filter((field) => isText(field) && varies(field, 0.7) && filledOf(field).every(isShort));
  const isPhrase = (cell: string): boolean => /\p{L} +\S|\p{Lo}/u.test(cell);
  const phrases = texts.filter((field) => filledOf(field).filter(isPhrase).length * 2 >= field.cells.length);
  if (phrases.length > 0 || hasBody) return phrases.sort((a, b) => lengthOf(a) - lengthOf(b))[0];
  return texts.find((field) => field.cells.length > 2 && filledOf(field).every((cell) => !/\d\D+\d/.test(cell)));
}

/** The id, state and name that the values show, where neither the document nor the fields' names do. */
export function rolesFromValues(fields: Candidate[]): Map<Candidate, Role> {
  const own = fields.filter(
    (field) => field.depth === 0 && field.relation === "own" && !field.list && field.cells.some(Boolean),
  );
  const has = (wanted: Role): boolean => own.some(({ role }) => role === wanted);
  const roles = new Map<Candidate, Role>();
  const open = (): Candidate[] =>
    own.filter((field) => !roles.has(field) && (field.role === "other" || field.name.endsWith("summary")));
  const give = (role: Role, field: Candidate | undefined) => field && roles.set(field, role);

  give("id", idAmong(open(), own));
  // A flag such as `archived` is no reason to miss a state with several values.
  if (!own.some((field) => field.role === "state" && isText(field))) {
    const choices = [...open(), ...own.filter(({ role }) => role === "kind")];
    give(
      "state",
      choices.find((field) => isText(field) && filledOf(field).every(isStateValue)),
    );
  }
  if (!has("name")) give("name", nameAmong(open(), has("text")));
  return roles;
}
