import type { Host } from "./host.ts";

type Pair = [string, string];

/** `URL` and `URLSearchParams`. Node does the parsing. */
export function installUrl(host: Host): void {
  class URLSearchParams {
    #pairs: Pair[];
    #changed?: (query: string) => void;

    constructor(given: string | Iterable<Pair> | object = "", changed?: (query: string) => void) {
      const pairs = (): Pair[] =>
        Symbol.iterator in (given as object) ? [...(given as Pair[])] : Object.entries(given);
      this.#pairs = typeof given === "string" ? host("readQuery", given) : pairs().map(([a, b]) => [`${a}`, `${b}`]);
      this.#changed = changed;
    }
    #replace(pairs: Pair[]): void {
      this.#pairs = pairs;
      this.#changed?.(this.toString());
    }
    getAll = (name: string): string[] => this.#pairs.flatMap(([key, value]) => (key === name ? [value] : []));
    get = (name: string): string | null => this.getAll(name)[0] ?? null;
    has = (name: string): boolean => this.get(name) !== null;
    append = (name: string, value: unknown): void => this.#replace([...this.#pairs, [name, String(value)]]);
    delete = (name: string): void => this.#replace(this.#pairs.filter(([key]) => key !== name));
    set(name: string, value: unknown): void {
      const first = this.#pairs.findIndex(([key]) => key === name);
      const others = this.#pairs.filter(([key]) => key !== name);
      this.#replace(others.toSpliced(first < 0 ? others.length : first, 0, [name, String(value)]));
    }
    keys = (): Iterator<string> => this.#pairs.map(([key]) => key).values();
    values = (): Iterator<string> => this.#pairs.map(([, value]) => value).values();
    entries = (): Iterator<Pair> => this.#pairs.values();
    [Symbol.iterator] = this.entries;
    forEach(visit: (value: string, name: string) => void): void {
      for (const [name, value] of this.#pairs) visit(value, name);
    }
    toString = (): string => host("writeQuery", this.#pairs);
    toJSON = (): object =>
      Object.fromEntries(
        this.#pairs.map(([key, value]) => [key, this.getAll(key).length > 1 ? this.getAll(key) : value]),
      );
  }

  class URL {
    #parts: Record<string, string>;

    constructor(text: unknown, base?: unknown) {
      this.#parts = host("url", String(text), base === undefined ? null : String(base));
      for (const name of Object.keys(this.#parts))
        Object.defineProperty(this, name, { get: () => this.#parts[name], set: (value) => this.#set(name, value) });
    }
    #set(name: string, value: unknown): void {
      this.#parts = host("url", this.#parts.href, null, name, String(value));
    }
    get searchParams(): URLSearchParams {
      return new URLSearchParams(this.#parts.search, (query) => this.#set("search", query));
    }
    toString = (): string => this.#parts.href as string;
    toJSON = this.toString;
  }

  Object.assign(globalThis, { URL, URLSearchParams });
}

/** The random part of `crypto`. */
export function installCrypto(host: Host): void {
  function getRandomValues<T extends ArrayBufferView>(array: T): T {
    new Uint8Array(array.buffer, array.byteOffset).set(host<number[]>("randomBytes", array.byteLength));
    return array;
  }
  function randomUUID(): string {
    const bytes = getRandomValues(new Uint8Array(32)).values();
    return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (mark) => {
      const byte = bytes.next().value as number;
      return (mark === "x" ? byte % 16 : 8 + (byte % 4)).toString(16);
    });
  }
  Object.assign(globalThis, { crypto: { getRandomValues, randomUUID } });
}

/** `Intl`, and the `locale` methods, which in QuickJS would silently ignore their options. */
export function installLocales(host: Host): void {
  type Formatter = Record<string, (...args: unknown[]) => unknown>;
  const plain = (value: unknown): unknown => (value instanceof Date ? value.getTime() : value);
  function formatter(kind: string, ...methods: string[]) {
    // A plain function, since programs call it with or without `new`.
    function create(locale?: unknown, options?: unknown): Formatter {
      const entries = [...methods, "resolvedOptions"].map((method) => [
        method,
        (...args: unknown[]) => host("intl", kind, locale, options, method, args.map(plain)),
      ]);
      return Object.fromEntries(entries);
    }
    return create;
  }
  Object.assign(globalThis, {
    Intl: {
      Collator: formatter("Collator", "compare"),
      DateTimeFormat: formatter("DateTimeFormat", "format", "formatToParts"),
      NumberFormat: formatter("NumberFormat", "format", "formatToParts"),
    },
  });
  Object.assign(String.prototype, {
    localeCompare(other: unknown, locale?: unknown, options?: unknown): number {
      return host("intl", "Collator", locale, options, "compare", [String(this), String(other)]);
    },
  });
  Object.assign(Number.prototype, {
    toLocaleString(locale?: unknown, options?: unknown): string {
      return host("intl", "NumberFormat", locale, options, "format", [String(this)]);
    },
  });
  for (const method of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"])
    Object.assign(Date.prototype, {
      [method](this: Date, locale?: unknown, options?: unknown): string {
        return host("date", method, this.getTime(), locale, options);
      },
    });
}
