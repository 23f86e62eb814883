import type { Answer, FieldRead } from "./messages.ts";

export interface Replies {
  /** The value of an answer, as the program gets it. */
  read(answer: Answer): unknown;
  missed(): FieldRead[];
}

/** All objects at one path of one action's replies share a prototype, which sees each read of a field that they lack. */
export function watchReplies(): Replies {
  interface Place {
    action: string;
    path: string[];
    prototype: object;
    inner: Map<string, Place>;
  }
  const missed = new Map<string, FieldRead>();
  const roots = new Map<string, Place>();

  function watcher(base: object, action: string, path: string[], onList: boolean): object {
    return new Proxy(Object.create(base), {
      get(target, name, receiver) {
        if (name in target) return Reflect.get(target, name, receiver);
        // The language itself asks for `then` and `toJSON`.
        if (typeof name === "string" && !/^(then|toJSON|-?\d+)$/.test(name) && missed.size < 100)
          missed.set(`${action} ${path} ${name}`, { action, path, name, onList });
        return undefined;
      },
    });
  }

  function placeIn(places: Map<string, Place>, key: string, action: string, path: string[]): Place {
    const place = { action, path, prototype: watcher(Object.prototype, action, path, false), inner: new Map() };
    places.set(key, place);
    return place;
  }

  function watch(value: object, place: Place): void {
    if (Array.isArray(value)) {
      for (const item of value) if (typeof item === "object" && item !== null) watch(item, place);
      return;
    }
    const { inner, action, path } = place;
    for (const key in value) {
      const member = (value as Record<string, unknown>)[key];
      if (typeof member === "object" && member !== null)
        watch(member, inner.get(key) ?? placeIn(inner, key, action, [...path, key]));
    }
    Object.setPrototypeOf(value, place.prototype);
  }

  function attach(record: object, members: [string, unknown][]): void {
    for (const [name, value] of members)
      Object.defineProperty(record, name, { value, writable: true, configurable: true });
  }

  function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
    const isLong = typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "");
    return isLong ? BigInt(context?.source as string) : value;
  }

  return {
    missed: () => [...missed.values()],
    read({ value: text, action, extras = "{}", columns = "[]", listName, hasLongIntegers }) {
      if (text === undefined) return undefined;
      const value = JSON.parse(text, hasLongIntegers ? keepDigits : undefined);
      if (typeof value !== "object" || value === null || action === undefined) return value;
      const beside = Object.entries(JSON.parse(extras, keepDigits)).filter(([name]) => !(name in value));
      if (listName !== undefined && listName !== "length") beside.push([listName, value]);
      watch(value, roots.get(action) ?? placeIn(roots, action, action, []));
      attach(value, beside);
      for (const [at, row] of (JSON.parse(columns, keepDigits) as object[]).entries())
        attach(Array.isArray(value) ? value[at] : value, Object.entries(row));
      return Array.isArray(value) ? Object.setPrototypeOf(value, watcher(Array.prototype, action, [], true)) : value;
    },
  };
}
