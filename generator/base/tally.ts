import { byText } from "../../templates/model/words.ts";

export function countOf(keys: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** The most frequent key and how often it occurs; of equals, the first in text order. */
export function commonest(keys: Iterable<string>): [key: string, count: number] {
  return [...countOf(keys)].sort((a, b) => b[1] - a[1] || byText(a[0], b[0]))[0] ?? ["", 0];
}

export function partition<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const parts = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const part = parts.get(key) ?? [];
    parts.set(key, part);
    part.push(item);
  }
  return parts;
}
