import type { Host } from "./host.ts";
import type { Answer, Output } from "./messages.ts";
import type { Numbers } from "./numbers.ts";
import type { Replies } from "./replies.ts";

/** What the worker can do to a program. */
export interface Controls {
  /** Takes the promise that evaluating the program gave. */
  follow(evaluation: Promise<{ value: unknown }>): void;
  answer(answer: string, value?: string): void;
  output(): string;
}

/** Gives a program `api`, `help`, `console` and timers. */
export function installProgram(host: Host, replies: Replies, { restored }: Numbers, mostOutput: number): Controls {
  const { stringify, parse } = JSON;
  const waiting = new Map<number, (answer: Answer) => void>();
  const logs: string[] = [];
  let [lastId, written] = [0, 0];
  let result: unknown;

  /** What JSON would silently turn into `{}`. */
  function plain(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Set || ("next" in value && Symbol.iterator in value)) return [...(value as Set<unknown>)];
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Uint8Array) return { base64: (value as unknown as { toBase64(): string }).toBase64() };
    return value;
  }

  function shown(value: unknown): string | undefined {
    const text = stringify(value, function (key, member) {
      if (member instanceof Promise) return "[a promise that was not awaited]";
      if (member instanceof Error) return member.message;
      return typeof member === "number" && !Number.isFinite(member)
        ? String(member)
        : restored(this, key, plain(member));
    });
    written += text?.length ?? 0;
    if (written > mostOutput) throw new RangeError(`The output is over ${mostOutput} characters. Return less.`);
    return text;
  }

  /** Refuses what JSON would silently turn into something else. `holder[key]` is the value before its `toJSON`. */
  function sendable(holder: Record<string, unknown>, key: string, value: unknown): unknown {
    const name = Array.isArray(holder) ? "An element" : key || "The input";
    if (value instanceof Promise || typeof value === "function") throw new TypeError(`${name} is no value. Add await.`);
    if (value === undefined && Array.isArray(holder)) throw new TypeError("An array among the inputs holds undefined.");
    if (value === null && holder[key] !== null) throw new RangeError(`${name} is an invalid date.`);
    if (value instanceof RegExp) throw new TypeError(`${name} is a regular expression. Give it as text.`);
    if (key === "limit" && value === Infinity) return undefined;
    const exact = restored(holder, key, value);
    if (typeof exact === "number" && !(Math.abs(exact) <= Number.MAX_SAFE_INTEGER))
      throw new RangeError(`${name} is ${exact}, which is no exact number. Use a BigInt or a string for a long one.`);
    return exact === value ? plain(value) : exact;
  }

  function api(action: unknown, given: unknown = {}, ...more: unknown[]): Promise<unknown> {
    // Made now, so that its stack has the line of the call.
    const failure = new Error();
    if (typeof action !== "string" || more.some((extra) => extra !== undefined))
      throw new TypeError('Call api("METHOD /path" or "domain.action", {inputs}).');
    let hasHole = /\b(undefined|NaN)\b/.test(action);
    const inputs = stringify(given ?? {}, function (key, value) {
      hasHole ||= value === undefined || (typeof value === "string" && /\b(undefined|NaN)\b/.test(value));
      return sendable(this, key, value);
    });
    const id = ++lastId;
    host("request", { id, action, inputs, missed: replies.missed(), hasHole });
    const reply = new Promise((resolve, reject) =>
      waiting.set(id, (answer) =>
        answer.error ? reject(Object.assign(failure, answer.error)) : resolve(replies.read(answer)),
      ),
    );
    // As in the SDKs that page by themselves: `for await (const item of api(…))`.
    return Object.assign(reply, {
      async *[Symbol.asyncIterator]() {
        yield* (await reply) as unknown[];
      },
    });
  }

  const help = (...phrases: unknown[]): string => host("help", phrases.flat().map(String));

  function setTimeout(run: (...args: unknown[]) => void, delay?: unknown, ...args: unknown[]): number {
    const id = ++lastId;
    host("request", { id, milliseconds: Math.max(0, Number(delay) || 0) });
    waiting.set(id, () => run(...args));
    return id;
  }

  /** By an interval's id, that of its next timer. */
  const intervals = new Map<number, number>();

  function setInterval(run: () => void, delay?: unknown): number {
    const tick = (): void => {
      intervals.set(id, setTimeout(tick, delay));
      run();
    };
    const id = setTimeout(tick, delay);
    return id;
  }

  function clearTimeout(given: number): void {
    const id = intervals.get(given) ?? given;
    if (waiting.delete(id)) host("clear", id);
  }

  function log(...values: unknown[]): void {
    logs.push(shown(values.map((value) => (value === undefined ? "undefined" : value))) as string);
  }

  const console = { log, info: log, warn: log, error: log, debug: log, table: log, dir: log };
  // The library's own refuses the objects of a reply, whose prototype is a proxy.
  const structuredClone = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Date) return new Date(value);
    if (value instanceof Uint8Array) return value.slice();
    if (value instanceof Set || value instanceof Map)
      return new (value.constructor as SetConstructor)(structuredClone([...value]) as unknown[]);
    if (Array.isArray(value)) return value.map(structuredClone);
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, structuredClone(member)]));
  };
  const timers = { setTimeout, setInterval, clearTimeout, clearInterval: clearTimeout };
  Object.assign(globalThis, { api, help, console, structuredClone, ...timers });

  return {
    follow(evaluation) {
      evaluation
        .then(({ value }) => value)
        // A function may take `api` itself, or an object with both.
        .then((value) => (typeof value === "function" ? value(Object.assign(api, { api, help }), help) : value))
        .then((value) =>
          Array.isArray(value) && value.some((one) => one instanceof Promise) ? Promise.all(value) : value,
        )
        .then(
          (value) => {
            result = value;
            host("returned");
          },
          (error) => host("failed", error instanceof Error ? String(error) : `${stringify(error)}`, error?.stack),
        );
    },
    answer(text, value) {
      const answer: Answer = { ...parse(text), value };
      const deliver = waiting.get(answer.id);
      waiting.delete(answer.id);
      deliver?.(answer);
    },
    output: () => stringify({ logs, value: shown(result), missed: replies.missed() } satisfies Output),
  };
}
