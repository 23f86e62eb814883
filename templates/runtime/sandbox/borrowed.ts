// What QuickJS lacks and Node has. Each is a pure function from JSON to JSON, which runs outside the sandbox.

const formatters = new Map<string, unknown>();
const FORMATTERS = ["Collator", "DateTimeFormat", "NumberFormat"] as const;

/** Calls a method of an `Intl` formatter. The defaults are fixed, so that no machine's settings show in a result. */
function intl(kind: string, locale: string | null, options: object | null, method: string, args: unknown[]): unknown {
  const name = FORMATTERS.find((known) => known === kind);
  if (!name || !/^(compare|format|formatToParts|resolvedOptions)$/.test(method)) throw new TypeError("Not available.");
  const key = JSON.stringify([name, locale, options]);
  if (formatters.size > 100) formatters.clear();
  if (!formatters.has(key))
    formatters.set(key, Reflect.construct(Intl[name], [locale ?? "en-US", { timeZone: "UTC", ...options }]));
  return (formatters.get(key) as Record<string, (...args: unknown[]) => unknown>)[method]?.(...args);
}

const DATE_METHODS = ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const;

function date(method: string, time: number, locale: string | null, options: object | null): string | undefined {
  const name = DATE_METHODS.find((known) => known === method);
  return name && new Date(time ?? Number.NaN)[name](locale ?? "en-US", { timeZone: "UTC", ...options });
}

const URL_PARTS = "href origin protocol username password host hostname port pathname search hash".split(" ");

/** The parts of a URL, after setting one of them if `part` is given. */
function url(text: string, base: string | null, part?: string, value?: string): object {
  const parsed = new URL(text, base ?? undefined);
  if (part && URL_PARTS.includes(part)) Reflect.set(parsed, part, value);
  return Object.fromEntries(URL_PARTS.map((name) => [name, Reflect.get(parsed, name)]));
}

export const BORROWED = {
  intl,
  date,
  url,
  readQuery: (text: string): [string, string][] => [...new URLSearchParams(text)],
  writeQuery: (pairs: [string, string][]): string => String(new URLSearchParams(pairs)),
};
