import { isObject, type Json, writeJson } from "../../model/json.ts";

// A preview must show every effect, so nothing here cuts off an end: what is left out is like what is shown, and counted.

/** How much of each list and each text is kept, from the most to the least. */
const LEVELS = [
  { items: 50, characters: 1000 },
  { items: 10, characters: 200 },
  { items: 3, characters: 60 },
];
type Level = (typeof LEVELS)[number];

/** An object with more members than this is a map of like entries, and is shortened as a list is. */
const MOST_MEMBERS = 300;
/** A field with no more values than this over a whole list tells kinds of items apart, as `op` does in a JSON Patch. */
const MOST_KINDS = 5;

/** A text's start and end, around the count of what is left out. */
export function shortText(text: string, characters: number): string {
  if (text.length <= characters + 40) return text;
  const head = text.slice(0, characters * 0.7).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-characters * 0.3).replace(/^[\udc00-\udfff]/, "");
  return `${head}…(${text.length - head.length - tail.length} more chars)…${tail}`;
}

/** JSON with every member, whose lists and texts are shortened until it fits in `room`, or as far as they can be. */
export function shortJson(value: Json, room: number): string {
  let text = writeJson(value);
  for (const level of LEVELS) if (text.length > room) text = written(value, level);
  return text;
}

function written(value: Json, level: Level): string {
  if (typeof value === "string") return writeJson(shortText(value, level.characters));
  if (Array.isArray(value)) return `[${sampled(value, level.items, (item) => written(item, level))}]`;
  if (!isObject(value)) return writeJson(value);
  const keys = Object.keys(value);
  const member = (child: Json, at: number): string => `${writeJson(keys[at])}:${written(child, level)}`;
  return `{${sampled(Object.values(value), keys.length > MOST_MEMBERS ? level.items : keys.length, member)}}`;
}

/** The texts of the first `count` items, the last, and the first of each other kind, with counts in place of the rest. */
export function sampled<T extends Json>(items: T[], count: number, write: (item: T, at: number) => string): string[] {
  if (items.length <= count + 2) return items.map(write);
  const novel = firstOfEachKind(items);
  const texts: string[] = [];
  let skipped = 0;
  for (const [at, item] of items.entries()) {
    if (at < count || at === items.length - 1 || novel.has(at)) {
      texts.push(...(skipped > 0 ? [`…${skipped} more of ${items.length}…`] : []), write(item, at));
      skipped = 0;
    } else skipped++;
  }
  return texts;
}

/** The positions of the items that bring a new field, or a new value of a field that has only a few. */
function firstOfEachKind(items: Json[]): Set<number> {
  const fields = new Map<string, Map<string, number>>();
  function note(value: Json, path: string, at: number): void {
    if (Array.isArray(value)) for (const item of value) note(item, path, at);
    else if (isObject(value)) for (const [key, child] of Object.entries(value)) note(child, `${path}.${key}`, at);
    else {
      const values = fields.get(path) ?? new Map<string, number>();
      fields.set(path, values);
      if (values.size <= MOST_KINDS && !values.has(String(value))) values.set(String(value), at);
    }
  }
  for (const [at, item] of items.entries()) note(item, "", at);
  const positions = [...fields.values()].map((values) => [...values.values()]);
  return new Set(positions.flatMap((firsts) => (firsts.length > MOST_KINDS ? firsts.slice(0, 1) : firsts)));
}
