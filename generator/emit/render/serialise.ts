import { isExact } from "../../../templates/model/json.ts";

const WIDTH = 120;

type Nest = Record<string, unknown>;

const isNest = (value: unknown): value is Nest => typeof value === "object" && value !== null && !isExact(value);

const keysOf = (nest: Nest): string[] => Object.keys(nest).filter((key) => nest[key] !== undefined);

/** Roughly what is left of `room` once the value is on a line. It gives up as soon as nothing is. */
function roomAfter(value: unknown, room: number): number {
  if (!isNest(value)) return room - (typeof value === "string" ? value.length + 2 : String(value).length);
  let left = room - 2;
  for (const key in value) {
    if (left < 0) break;
    if (value[key] !== undefined) left = roomAfter(value[key], left - (Array.isArray(value) ? 2 : key.length + 6));
  }
  return left;
}

function oneLine(value: unknown): string {
  if (!isNest(value)) return isExact(value) ? value.value : (JSON.stringify(value) ?? "null");
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  const members = keysOf(value).map((key) => `${JSON.stringify(key)}: ${oneLine(value[key])}`);
  return `{${members.join(", ")}}`;
}

/** Readable JSON. Below the root, a value stands on one line if it fits, or else from the depth that is given. */
export function serialise(root: unknown, oneLineFrom?: number): string {
  function write(value: unknown, depth: number, label = ""): string {
    const indent = "  ".repeat(depth);
    const room = WIDTH - indent.length - label.length;
    const whole = oneLineFrom === undefined ? depth > 0 && roomAfter(value, room) >= 0 : depth >= oneLineFrom;
    if (whole || !isNest(value)) return indent + label + oneLine(value);
    const lines = Array.isArray(value)
      ? value.map((item) => write(item, depth + 1))
      : keysOf(value).map((key) => write(value[key], depth + 1, `${JSON.stringify(key)}: `));
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    return `${indent}${label}${open}${lines.length > 0 ? `\n${lines.join(",\n")}\n${indent}` : ""}${close}`;
  }
  return `${write(root, 0)}\n`;
}
