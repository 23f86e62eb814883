import { isObject, type Json, own, valueAt } from "../../model/json.ts";
import type { Source } from "../../model/plan/paging.ts";
import { findSignals, isCount, isFlag, signalOf } from "../../model/plan/paging-names.ts";
import { bareName } from "../../model/words.ts";
import type { Exchange, Reply } from "../http/message.ts";
import type { Items } from "./items.ts";
import { sentAt } from "./size.ts";

/** What one reply says of its list. */
export interface Signals {
  more?: boolean;
  total?: number;
  pages?: number;
  page?: number;
  lastPage?: number;
  /** Null or empty when the reply says that nothing follows. */
  next?: Json;
  /** The name that `next` came under. */
  nextName: string;
  /** From a Content-Range header: what precedes the numbers in a Range header, and the number of the last item. */
  range?: { prefix: string; last: number };
}

/** Whether the items are the lines of a cart or a bill, whose `total` is money. */
function areLines(items: Json[], total: number): boolean {
  const names = Object.keys(isObject(items[0]) ? items[0] : {});
  const sum = (name: string): number => items.reduce<number>((all, item) => all + Number(valueAt(item, [name])), 0);
  const prices = names.filter((name) => /price|amount|total|cost/i.test(name));
  return (
    prices.some((name) => Math.abs(sum(name) - total) < 0.01) || names.some((name) => /^(quantity|qty)$/i.test(name))
  );
}

/** Where a reply gives a value under the name of the input that takes it, with or without "next". */
function namedAfter(input: string, { json, headers }: Reply): Source | undefined {
  const within = (value: Json | undefined, path: string[]): string[][] =>
    isObject(value) && path.length < 2
      ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...within(inner, [...path, key])])
      : [];
  const sources = [
    ...within(json, []).map((path): Source => ["body", ...path]),
    ...Object.keys(headers).map((name): Source => ["header", name]),
  ];
  const named = (name: string): Source | undefined =>
    sources.find((source) => [name, `x${name}`].includes(bareName(source.at(-1) ?? "")));
  return named(`next${bareName(input)}`) ?? named(bareName(input));
}

/** The plan's sources win over the usual names. */
export function readSignals({ step, values }: Exchange, reply: Reply, { items, path }: Items): Signals {
  const { paging, operation } = step;
  const found = findSignals(reply.json, path);
  for (const [header, value] of Object.entries(reply.headers)) {
    // A header's name may start with a vendor's prefix.
    const name = header.replace(/^x-/, "");
    const prefixed = /limit|quota/.test(name) ? undefined : signalOf(bareName(name.replace(/^[^-]+-/, "")), value);
    const signal = signalOf(bareName(name), value) ?? prefixed;
    if (signal && (signal !== "count" || !prefixed)) found[signal] ??= ["header", header];
  }
  const read = (source: Source | undefined): Json | undefined =>
    source && (source[0] === "body" ? valueAt(reply.json, source.slice(1)) : own(reply.headers, source[1] ?? ""));
  const flag = (value: Json = null): boolean | undefined => (isFlag(value) ? String(value) === "true" : undefined);
  const count = (value: Json = null): number | undefined => (isCount(value) ? Number(value) : undefined);

  // Under a numbered input's name, a number only repeats what was sent; other text is a cursor.
  const isCursor = paging?.style === "cursor" && !paging.last;
  const echo = paging?.position && namedAfter(paging.position.at(-1) ?? "", reply);
  const isOpaque = typeof read(echo) === "string" && /[^\d]/.test(String(read(echo)));
  // With no input known to page, a token may still come back, changed, under the name of the input that takes it.
  const tokens = (paging?.position ? [] : operation.parameters)
    .filter(
      ({ in: place, name }) => place !== "path" && /(?<!sync|delta)(token|cursor|mark|marker)$/.test(bareName(name)),
    )
    .map(({ in: place, name }) => ({ source: namedAfter(name, reply), sent: sentAt(values, [place, name]) }));
  const next = [
    paging?.next,
    found.next,
    isCursor || isOpaque ? echo : undefined,
    isCursor ? found.cursor : undefined,
    tokens.find(({ source, sent }) => read(source) && read(source) !== sent)?.source,
  ].find((source) => read(source) !== undefined);

  const [, unit, last, size] =
    /^(?:(?!bytes)(\w+)[ =])?\d+-(\d+)\/(\d+|\*)$/.exec(reply.headers["content-range"] ?? "") ?? [];
  const stated = count(read(paging?.total)) ?? count(read(found.total));
  const isAlone = !paging && Object.keys(found).length === 1 && found.total?.join() === "body,total";
  const isMoney = isAlone && stated !== undefined && areLines(items, stated);
  const loose = count(read(found.count)) ?? 0;
  const done = flag(read(found.done));
  return {
    more: flag(read(paging?.more)) ?? flag(read(found.more)) ?? (done === undefined ? undefined : !done),
    total: (isMoney ? undefined : stated) ?? count(size) ?? (loose > items.length ? loose : undefined),
    pages: count(read(found.pages)),
    page: count(read(found.page)),
    lastPage: count(read(found.lastPage)),
    next: read(next),
    nextName: next?.at(-1) ?? "",
    range: last === undefined ? undefined : { prefix: unit ? `${unit}=` : "", last: Number(last) },
  };
}
