import { clip } from "../words.ts";
import { inline } from "./cells.ts";
import { isFilled } from "./columns.ts";
import { byWorth, type Field, type Role } from "./roles.ts";

/** The best field of each role comes first, led by the main text and the link, which are left out only for their cost. */
function byNeed(fields: Field[]): Field[] {
  const sorted = fields.toSorted(byWorth);
  const own = sorted.filter(({ standing, depth }) => standing === "label" || (standing === "own" && depth === 0));
  const roles = new Set<Role>(["text", "link", ...own.map(({ role }) => role)]);
  roles.delete("noise");
  const leaders = [...roles].flatMap((role) => own.find((field) => field.role === role) ?? []);
  return [...leaders, ...own.filter(({ worth }) => worth > 20), ...sorted];
}

/** The names of what `shown` leaves out, most useful first. An object that is left out whole is named once. */
export function omittedNames(fields: Field[], shown: { name: string }[]): string[] {
  const names = new Set(shown.map(({ name }) => name));
  const parents = new Set(fields.filter(({ name }) => names.has(name)).map(({ path }) => path[0]));
  const left = fields.filter((field) => isFilled(field) && !names.has(field.name));
  return [...new Set(byNeed(left).map(({ path: [top = ""] }) => (parents.has(top) ? `${top}.*` : top)))];
}

/** Names the first few, and counts the others. */
export function someNames(names: string[], most: number): string {
  const rest = names.length > most ? [`+${names.length - most}`] : [];
  return inline([...names.slice(0, most).map((name) => clip(name, 40)), ...rest].join(", "));
}
