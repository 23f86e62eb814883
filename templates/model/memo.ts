const MOST_TEXTS = 20_000;

/** Remembers what a pure function makes of a text. The memory is bounded, since callers can send any text. */
export function memoised<T>(work: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value !== undefined || known.has(text)) return value as T;
    if (known.size >= MOST_TEXTS) known.clear();
    value = work(text);
    known.set(text, value);
    return value;
  };
}
