/** The fields that a result shows for every row: its table's heading, and the constants on the line above that. */
function columnsOf(text: string): string[] {
  const lines = text.split("\n");
  const rule = lines.findIndex((line) => /^-(\|-)*$/.test(line));
  if (rule < 0) return [];
  const constants = lines[rule - 2]?.startsWith("all: ") ? lines[rule - 2].match(/[\w.]+(?==)/g) : [];
  return [...lines[rule - 1].split("|"), ...constants];
}

/**
 * Which of a list's roles (id, name, state) no column holds. Any one of a role's labelled fields will do.
 * A column may shorten a nested field's name to its beginning or its end, so then the values decide.
 */
export function missingRoles(roles: Record<string, string[]>, text: string, reply): string[] {
  const columns = columnsOf(text);
  function isShown(field: string): boolean {
    if (columns.includes(field)) return true;
    const shortened = columns.some((column) => field.startsWith(`${column}.`) || field.endsWith(`.${column}`));
    return shortened && valuesOf(reply, field.split(".")).some((value) => text.includes(String(value).slice(0, 30)));
  }
  return Object.keys(roles).filter((role) => !roles[role].some(isShown));
}

/** The values at a path, wherever in a reply it begins. */
function valuesOf(json, path: string[]) {
  if (json === null || typeof json !== "object") return [];
  const here = path.reduce((value, key) => value?.[key], json);
  return here == null ? Object.values(json).flatMap((member) => valuesOf(member, path)) : [here];
}
