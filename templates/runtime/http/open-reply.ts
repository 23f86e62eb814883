// A reply may stay open for good: events, a watch, a followed log. This file decides when to stop listening to one.

import type { HttpRequest } from "./message.ts";

/** In seconds: how long a reply may be silent, and after how long it must flow like a download to be heard further. */
const PATIENCE = {
  announced: { silence: 1, trickle: 3 },
  suspected: { silence: 3, trickle: 6 },
  // Hanging up may cancel a write, whose progress or answer the stream is.
  write: { silence: 10, trickle: Infinity },
};
const DOWNLOAD_BYTES_PER_SECOND = 32_000;
const TICKS_PER_SECOND = 4;

const ASKS_TO_FOLLOW = /[?&](?:watch|follow|stream)(?:=(?!false|0|no)|&|$)|\/watch(?:[/?]|$)/i;

export interface Listener {
  /** Whether the chunks so far are of use without the rest. */
  isUsable(): boolean;
  stop(): void;
}

/** Whether the chunks hold a line, which in JSON must be a value by itself. Half a document is of no use. */
function holdsLine(chunks: Buffer[], isJson: boolean): boolean {
  const last = chunks.findIndex((chunk) => chunk.includes("\n"));
  if (last < 0 || !isJson) return last >= 0;
  const bytes = Buffer.concat(chunks.slice(0, last + 1));
  try {
    JSON.parse(bytes.toString("utf8", 0, bytes.indexOf("\n")).replace(/^[^ -~]/, ""));
    return true;
  } catch {
    return false;
  }
}

/** Watches the `chunks` of a success as they grow, and calls `cut` once it is no use to wait for their end. */
export function listen(
  { method, url }: HttpRequest,
  headers: Record<string, string>,
  chunks: Buffer[],
  cut: () => void,
): Listener | undefined {
  const type = headers["content-type"]?.toLowerCase() ?? "";
  const isAnnounced = /(?<!octet-)stream/.test(type) || ASKS_TO_FOLLOW.test(url);
  if (headers["content-length"] || !(isAnnounced || /^$|^text\/plain|json/.test(type))) return undefined;
  const isJson = type.includes("json");
  const isUsable = (): boolean =>
    (isAnnounced && !(isJson && chunks.length > 0 && !headers["content-encoding"])) || holdsLine(chunks, isJson);
  const { silence, trickle } = PATIENCE[method !== "GET" ? "write" : isAnnounced ? "announced" : "suspected"];
  /** The bytes received by each tick. Ticks, unlike the clock, stand still while this process is busy. */
  const totals = [0];
  let counted = 0;
  const timer = setInterval(() => {
    totals.push(chunks.slice(counted).reduce((sum, { length }) => sum + length, totals.at(-1) ?? 0));
    counted = chunks.length;
    const inLast = (seconds: number): number =>
      (totals.at(-1) ?? 0) - (totals.at(-1 - seconds * TICKS_PER_SECOND) ?? -Infinity);
    const isTrickle = totals.length > trickle * TICKS_PER_SECOND && inLast(1) < DOWNLOAD_BYTES_PER_SECOND;
    if ((inLast(silence) === 0 || isTrickle) && isUsable()) cut();
  }, 1000 / TICKS_PER_SECOND);
  return { isUsable, stop: () => clearInterval(timer) };
}

/** What had arrived, without the event or the line of JSON that was cut in two. */
export function wholeEvents(body: Uint8Array, type = ""): Uint8Array {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const ends = /event-stream/i.test(type) ? ["\n\n", "\r\n\r\n"] : /json/i.test(type) ? ["\n"] : [];
  const end = Math.max(...ends.map((mark) => bytes.lastIndexOf(mark)));
  return end > 0 ? bytes.subarray(0, end) : body;
}
