import { isStateValue, nounOfId, readName } from "../../model/fields.ts";
import { plainName } from "../../model/words.ts";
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

/** What the last word of a name such as `clusterName` means, and the words before it. */
function partsOf({ path }: Candidate): { noun: string; meaning?: string } {
  const [, noun = "", last = ""] = /^(.*)_(.+)$/.exec(plainName(path.at(-1) ?? "")) ?? [];
  return { noun, meaning: readName(last)?.meaning };
}

function idAmong(open: Candidate[], own: Candidate[]): Candidate | undefined {
  const known = own.filter(({ role }) => role === "id" || role === "name");
  const links = own.filter((link) => link.role === "link" && !known.some((field) => endsLink(field, link)));
  const unique = open.filter((field) => varies(field, 1));
  const linked = unique.find((field) => links.some((link) => endsLink(field, link)));
  if (linked || known.some(({ role }) => role === "id")) return linked;
  // Ids of other things recur, so one that differs in every row is the row's own: above all beside a name of its noun.
  const ids = own.filter(
    (field) => (nounOfId(field.name) || partsOf(field).meaning === "id") && field.cells.length > 1 && varies(field, 1),
  );
  const nouns = own.map(partsOf).flatMap(({ noun, meaning }) => (meaning === "name" ? noun : []));
  const paired = ids.find((field) => nouns.includes(partsOf(field).noun));
  if (paired || ids.length === 1) return paired ?? ids[0];
  return unique.find(
    (field) =>
      field.cells.length > 1 && field.cells.every((cell) => /^\S{6,}$/.test(cell) && /\d/.test(cell)) && isText(field),
  );
}

/** A short text that tells the rows apart. Beside a body it must read as a phrase, or else the body says more. */
function nameAmong(open: Candidate[], bodies: Candidate[]): Candidate | undefined {
  const isShort = (cell: string): boolean =>
    cell.length <= LONGEST_NAME && /\p{L}{2}/u.test(cell) && !cell.includes("\n");
  const texts = open.filter((field) => isText(field) && varies(field, 0.7) && filledOf(field).every(isShort));
  const called = texts.find((field) => partsOf(field).meaning === "name");
  if (called && bodies.every(({ name }) => /description$/i.test(name))) return called;
  const isPhrase = (cell: string): boolean => /\p{L} +\S|\p{Lo}/u.test(cell);
  const phrases = texts.filter((field) => filledOf(field).filter(isPhrase).length * 2 >= field.cells.length);
  if (phrases.length > 0 || bodies.length > 0) return phrases.sort((a, b) => lengthOf(a) - lengthOf(b))[0];
  return texts.find((field) => field.cells.length > 2 && filledOf(field).every((cell) => !/\d\D+\d/.test(cell)));
}

/** The id, state and name that the values show, where neither the document nor the fields' names do. */
export function rolesFromValues(fields: Candidate[]): Map<Candidate, Role> {
  const own = fields.filter(
    (field) => field.depth === 0 && field.relation === "own" && !field.list && field.cells.some(Boolean),
  );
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
  const names = own.filter(({ role }) => role === "name");
  // A name inside a member yields to the item's own summary.
  const nearest = Math.min(...names.map(({ path }) => path.length));
  const nearer = open().filter(
    ({ path, name }) => names.length === 0 || (path.length < nearest && name.endsWith("summary")),
  );
  give(
    "name",
    nameAmong(
      nearer,
      own.filter(({ role }) => role === "text"),
    ),
  );
  return roles;
}
