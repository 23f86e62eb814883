export interface Numbers {
  /** For `JSON.parse`: an integer that a double would round becomes a BigInt. */
  reviver(key: string, value: unknown, context?: { source?: string }): unknown;
  /** For `JSON.stringify`: a decimal that reading rounded gets its digits back. */
  restored(holder: object, key: string, value: unknown): unknown;
}

/** Keeps the digits of long numbers. Integers also pass through a program's own `JSON.parse` and `JSON.stringify`. */
export function installNumbers(): Numbers {
  const { parse, rawJSON } = JSON as typeof JSON & { rawJSON(text: string): unknown };
  /** The digits of long decimals, by the object that holds them. */
  const held = new WeakMap<object, Map<string, string>>();
  /** The same by value, for those that a program moves elsewhere. Null where two became the same double. */
  const moved = new Map<number, string | null>();

  function reviver(this: object, key: string, value: unknown, { source = "" } = {}): unknown {
    if (typeof value !== "number" || source.length < 16) return value;
    if (/^-?\d+$/.test(source)) return Number.isSafeInteger(value) ? value : BigInt(source);
    held.set(this, (held.get(this) ?? new Map()).set(key, source));
    // A short number, such as the 1 that 1.00000000000000000001 becomes, may well be another field's true value.
    if (String(value).length > 15) moved.set(value, moved.has(value) && moved.get(value) !== source ? null : source);
    return value;
  }

  function restored(holder: object, key: string, value: unknown): unknown {
    if (typeof value !== "number") return value;
    const own = held.get(holder)?.get(key);
    const digits = Number(own) === value ? own : moved.get(value);
    return digits ? rawJSON(digits) : value;
  }

  JSON.parse = (text, own) => parse(text, own ?? (/[:,[]\s*-?\d{16}/.test(text) ? reviver : undefined));
  Object.defineProperty(BigInt.prototype, "toJSON", {
    writable: true,
    value(): unknown {
      return rawJSON(String(this));
    },
  });
  return { reviver, restored };
}
