import { clip } from "../../model/words.ts";
import { inline } from "./cells.ts";
import { isFilled } from "./columns.ts";
import { byWorth, type Field, repeats } from "./roles.ts";
import type { Role } from "./vocabulary.ts";

/** The main text and the link are left out only for their cost. */
const COSTLY: Partial<Record<Role, number>> = { text: 65, link: 35 };

/** The names of what `shown` leaves out, most wanted first. An object that is left out whole is named once. */
export function omittedNames(fields: Field[], shown: Field[]): string[] {
  const names = new Set(shown.map(({ name }) => name));
  const parents = new Set(shown.map(({ path }) => path[0]));
  const seen = new Map<Role, number>();
  for (const { role } of shown) seen.set(role, 0.5);
  const told = fields.filter(({ name }) => names.has(name)).slice(0, 100);
  const left = fields.filter((field) => isFilled(field) && !names.has(field.name));
  // Each further field of a role is wanted less, and one that tells nothing new least.
  const needs = left.sort(byWorth).map((field) => {
    const { role, worth, relation, path } = field;
    if (relation === "foreign" || worth === 0) return { path, need: Math.min(worth, 15) };
    if (role !== "link" && told.some((other) => repeats(field, other))) return { path, need: 0 };
    const before = seen.get(role) ?? 0;
    seen.set(role, before + 1);
    return { path, need: (worth + (before === 0 ? (COSTLY[role] ?? 0) : 0)) / (1 + before) };
  });
  const tops = needs.sort((a, b) => b.need - a.need).map(({ path: [top = ""] }) => top);
  return [...new Set(tops)].map((top) => (parents.has(top) ? `${top}.*` : top));
}

/** Names the first few, and counts the others. */
export function someNames(names: string[], most: number): string {
  const rest = names.length > most ? [`+${names.length - most}`] : [];
  return inline([...names.slice(0, most).map((name) => clip(name, 40)), ...rest].join(", "));
}
