import { checkSize, type HandleStore, LARGEST_TEXT } from "./store.ts";

interface Entry {
  text: string;
  bytes: number;
  expires: number;
}

/** One owner's handles of one kind, oldest first. */
interface Shelf {
  entries: Map<string, Entry>;
  bytes: number;
}

const SWEEP_MS = 10_000;

const shelfName = (key: string): string => key.replace(/\d+$/, "");

/** When it is full, the fullest shelf loses its oldest handle, so a flood of cursors only displaces itself. */
export function memoryStore(limits = { bytes: 2 * LARGEST_TEXT, count: 10_000 }): HandleStore {
  const shelves = new Map<string, Shelf>();
  const used = { bytes: 0, count: 0 };
  let swept = Date.now();

  function remove(key: string): void {
    const shelf = shelves.get(shelfName(key));
    const entry = shelf?.entries.get(key);
    if (!shelf || !entry) return;
    shelf.entries.delete(key);
    shelf.bytes -= entry.bytes;
    used.bytes -= entry.bytes;
    used.count--;
    if (shelf.entries.size === 0) shelves.delete(shelfName(key));
  }

  function read(key: string): string | undefined {
    const entry = shelves.get(shelfName(key))?.entries.get(key);
    if (entry && entry.expires > Date.now()) return entry.text;
    remove(key);
    return undefined;
  }

  function sweep(): void {
    swept = Date.now();
    for (const { entries } of shelves.values())
      for (const [key, { expires }] of entries) if (expires <= swept) remove(key);
  }

  function evict(weigh: (shelf: Shelf) => number): void {
    const fullest = [...shelves.values()].reduce((most, shelf) => (weigh(shelf) > weigh(most) ? shelf : most));
    remove(fullest.entries.keys().next().value as string);
  }

  return {
    async add(key, text, seconds) {
      const bytes = checkSize(text, limits.bytes / 2);
      if (read(key) !== undefined) return false;
      if (Date.now() - swept > SWEEP_MS) sweep();
      while (used.bytes + bytes > limits.bytes) evict((shelf) => shelf.bytes);
      if (used.count >= limits.count) evict((shelf) => shelf.entries.size);
      const shelf = shelves.get(shelfName(key)) ?? { entries: new Map(), bytes: 0 };
      shelves.set(shelfName(key), shelf);
      shelf.entries.set(key, { text, bytes, expires: Date.now() + seconds * 1000 });
      shelf.bytes += bytes;
      used.bytes += bytes;
      used.count++;
      return true;
    },
    get: async (key) => read(key),
    async take(key) {
      const text = read(key);
      remove(key);
      return text;
    },
    close: async () => {},
  };
}
