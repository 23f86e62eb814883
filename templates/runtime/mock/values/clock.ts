import { type Context, draw } from "./context.ts";
import { matchName } from "./names.ts";

const HOUR = 3_600_000;
const NOW = Date.UTC(2026, 0, 15, 12);

export const timestamp = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

/** The mocks' clock stands still. */
export const now = timestamp(NOW);

/** How far along a record's life an event falls: 0 at its creation, 1 now, and beyond that in the future. */
const stageOf = matchName(
  [
    [/expir|due|deadline|expected|until|(^|_)(next|end|ends|to|by|before)(_|$)/, 2],
    [/updat|modif|edit|chang|push|last|seen/, 0.5],
    [/clos|finish|complet|resolv|merg|deliver|ended/, 0.3],
    [/publish|approv|sent|after/, 0.02],
  ],
  0 as number,
);

/** Milliseconds since 1970. Within a record, creation comes first, then its events, and deadlines lie ahead. */
export function timeAt(context: Context): number {
  const stage = stageOf(context.name);
  if (stage > 1) return NOW + (24 + draw(context, 96)) * HOUR;
  return NOW - Math.round((context.age * (1 - stage) * HOUR) / 1000) * 1000;
}
