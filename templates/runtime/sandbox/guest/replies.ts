import type { Answer, FieldRead } from "./messages.ts";
import type { Numbers } from "./numbers.ts";

export interface Replies {
  /** The value of an answer, as the program gets it. */
  read(answer: Answer): unknown;
  missed(): FieldRead[];
}

/**
 * All objects at one path of one action's replies share a prototype, which sees each read of a field that they lack.
 * So do the arrays there. `parse` is the language's own `JSON.parse`.
 */
export function watchReplies(parse: typeof JSON.parse, { reviver }: Numbers): Replies {
  interface Place {
    action: string;
    path: string[];
    ofObjects: object;
    ofArrays: object;
    inner: Map<string, Place>;
  }
  const missed = new Map<string, FieldRead | null>();
  const roots = new Map<string, Place>();

  function watcher(base: object, describe: (receiver: unknown) => Omit<FieldRead, "name">): object {
    const keyOf = ({ action, path, on }: Omit<FieldRead, "name">, name: string): string =>
      `${action} ${path} ${on} ${name}`;
    return new Proxy(Object.create(base), {
      get(target, name, receiver) {
        if (name in target) return Reflect.get(target, name, receiver);
        // The language itself asks for `then` and `toJSON`.
        if (typeof name !== "string" || /^(then|toJSON|-?\d+)$/.test(name) || missed.size >= 100) return undefined;
        const read = { ...describe(receiver), name };
        if (!missed.has(keyOf(read, name))) missed.set(keyOf(read, name), read);
        return undefined;
      },
      // A field that the program adds, as in `user.count = (user.count ?? 0) + 1`, is no wrong guess.
      set(target, name, value, receiver) {
        const key = keyOf(describe(receiver), String(name));
        if (missed.has(key)) missed.set(key, null);
        return Reflect.set(target, name, value, receiver);
      },
    });
  }

  function placeIn(places: Map<string, Place>, key: string, action: string, path: string[]): Place {
    const ofObjects = watcher(Object.prototype, () => ({ action, path, on: "object" }));
    const ofArrays = watcher(Array.prototype, () => ({ action, path, on: "array" }));
    const place = { action, path, ofObjects, ofArrays, inner: new Map() };
    places.set(key, place);
    return place;
  }

  // Text and numbers cannot say where they came from, so the server looks for the value in the replies.
  for (const { prototype } of [String, Number])
    Object.setPrototypeOf(
      prototype,
      watcher(Object.prototype, (value) => ({ action: "", path: [], on: "scalar", start: `${value}`.slice(0, 100) })),
    );

  function watch(value: object, place: Place): void {
    if (Array.isArray(value)) {
      for (const item of value) if (typeof item === "object" && item !== null) watch(item, place);
      Object.setPrototypeOf(value, place.ofArrays);
      return;
    }
    const { inner, action, path } = place;
    for (const key of Object.keys(value)) {
      const member = (value as Record<string, unknown>)[key];
      if (typeof member === "object" && member !== null)
        watch(member, inner.get(key) ?? placeIn(inner, key, action, [...path, key]));
    }
    Object.setPrototypeOf(value, place.ofObjects);
  }

  function attach(record: object, members: [string, unknown][]): void {
    for (const [name, value] of members)
      Object.defineProperty(record, name, { value, writable: true, configurable: true });
  }

  return {
    missed: () => [...missed.values()].filter((read) => read !== null),
    read({ value: text, action, extras = "{}", columns = "[]", listName, hasLongNumbers }) {
      if (text === undefined) return undefined;
      const value = parse(text, hasLongNumbers ? reviver : undefined);
      if (typeof value !== "object" || value === null || action === undefined) return value;
      const members = parse(extras, reviver);
      const { headers = {} } = members;
      attach(headers, [["get", (name: string) => headers[name.toLowerCase()] ?? null]]);
      const beside = Object.entries(members).filter(([name]) => !(name in value));
      if (listName !== undefined && listName !== "length") beside.push([listName, value]);
      watch(value, roots.get(action) ?? placeIn(roots, action, action, []));
      attach(value, beside);
      for (const [at, row] of (parse(columns, reviver) as object[]).entries())
        attach(Array.isArray(value) ? value[at] : value, Object.entries(row));
      return value;
    },
  };
}
