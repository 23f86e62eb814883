import { clip } from "../words.ts";
import { inline } from "./cells.ts";
import { isFilled } from "./columns.ts";
import { byWorth, type Field } from "./roles.ts";

/** What a reader is most likely to miss: the main text and the link, which are left out only for their cost. */
const missed = (field: Field): number =>
  field.standing === "aside"
    ? 0
    : field.worth +
      (field.worth >= 34 && field.role === "text" ? 99 : 0) +
      (field.worth >= 19 && field.role === "link" ? 60 : 0);

/** The names of what `shown` leaves out, most useful first. An object that is left out whole is named once. */
export function omittedNames(fields: Field[], shown: { name: string }[]): string[] {
  const names = new Set(shown.map(({ name }) => name));
  const parents = new Set(fields.filter(({ name }) => names.has(name)).map(({ path }) => path[0]));
  const left = fields.filter((field) => isFilled(field) && !names.has(field.name));
  left.sort((a, b) => missed(b) - missed(a) || byWorth(a, b));
  return [...new Set(left.map(({ path: [top = ""] }) => (parents.has(top) ? `${top}.*` : top)))];
}

/** Names the first few, and counts the others. */
export function someNames(names: string[], most: number): string {
  const rest = names.length > most ? [`+${names.length - most}`] : [];
  return inline([...names.slice(0, most).map((name) => clip(name, 40)), ...rest].join(", "));
}
