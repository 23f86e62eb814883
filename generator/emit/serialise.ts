import { isExact } from "../../templates/runtime/json.ts";

const WIDTH = 120;

type Member = [label: string, value: unknown];

function membersOf(value: unknown): Member[] | undefined {
  if (typeof value !== "object" || value === null || isExact(value)) return undefined;
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  const members: Member[] = [];
  for (const [key, item] of Object.entries(value))
    if (item !== undefined) members.push([`${JSON.stringify(key)}: `, item]);
  return members;
}

/** The value on one line, or undefined as soon as that is known to take more than `room` characters. */
function oneLine(value: unknown, room: number, members = membersOf(value)): string | undefined {
  if (!members) return isExact(value) ? value.value : (JSON.stringify(value) ?? "null");
  let text = "";
  for (const [label, item] of members) {
    text += text ? `, ${label}` : label;
    const part = text.length < room ? oneLine(item, room - text.length - 2) : undefined;
    if (part === undefined) return undefined;
    text += part;
    if (text.length + 2 > room) return undefined;
  }
  return Array.isArray(value) ? `[${text}]` : `{${text}}`;
}

/** Readable JSON. A value stands on one line if it fits there, or if it lies `wholeFrom` levels deep. */
export function serialise(root: unknown, wholeFrom = Number.POSITIVE_INFINITY): string {
  const lines: string[] = [];
  function write(value: unknown, depth: number, label: string, comma: string): void {
    const indent = "  ".repeat(depth);
    const members = membersOf(value);
    const byWidth = depth > 0 && wholeFrom === Number.POSITIVE_INFINITY;
    const room = depth >= wholeFrom ? Number.POSITIVE_INFINITY : byWidth ? WIDTH - indent.length - label.length : 0;
    const line = oneLine(value, room, members);
    if (line !== undefined || !members) return void lines.push(indent + label + line + comma);
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    lines.push(indent + label + open);
    for (const [at, [key, item]] of members.entries()) write(item, depth + 1, key, at < members.length - 1 ? "," : "");
    lines.push(indent + close + comma);
  }
  write(root, 0, "", "");
  return `${lines.join("\n")}\n`;
}
