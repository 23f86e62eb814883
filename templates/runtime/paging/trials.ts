// What to do with a list that may go on when no way to its next page is known: ask in other ways, and see.
import type { Json } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Target, Values } from "../../model/plan/operation.ts";
import type { Paging } from "../../model/plan/paging.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Send } from "../http/message.ts";
import { laterItems, refusePartlyFailed } from "./items.ts";
import { spareNumbers } from "./next.ts";
import { placeOf } from "./overlap.ts";
import { type Onward, type Page, readPage } from "./page.ts";
import { LARGE_PAGE, numberAt, SMALLEST_PAGE, sending } from "./size.ts";

/** A reply, read as a first page, with its items before any were hidden. Undefined if it is refused or no list. */
type Ask = (values: Values) => Promise<{ page: Page; actual: Json[] } | undefined>;

/** An API that takes a size does not cap it below this. */
const LOWEST_CAP = 25;

/** With position 2 and size 3, the place in the list of the first item that comes tells how the input counts. */
const COUNTING: Record<number, Pick<Paging, "style" | "first">> = {
  1: { style: "offset", first: 1 },
  2: { style: "offset", first: 0 },
  3: { style: "page", first: 1 },
  6: { style: "page", first: 0 },
};

/** How an input turns the pages, if it does. A filter gives other items too, but not the same list further on. */
async function pagingBy(position: Target, { paging }: Step, onward: Onward, ask: Ask): Promise<Paging | undefined> {
  const moved = sending(onward.values, position, 2);
  const { page, actual = [] } = (await ask(paging?.size ? sending(moved, paging.size, 3) : moved)) ?? {};
  const places = actual.map((item) => placeOf(item, onward.seen, onward.passed));
  const [first = 0, second] = places;
  const isRun = second === first + 1 && (paging?.size || first < 3);
  const isOtherPage = onward.total !== undefined && page?.total === onward.total && Math.max(...places) === -1;
  const way = isRun ? COUNTING[first] : isOtherPage ? { style: "page" as const } : undefined;
  return way && { ...paging, first: undefined, ...way, position };
}

function asking(step: Step, { path }: Onward, send: Send): Ask {
  return async (values) => {
    const reply = await send({ step, values }).catch((error) => {
      if (!(error instanceof Refusal) || ![400, 404, 422].includes(error.status ?? 0)) throw error;
    });
    const found = reply && laterItems(step, reply.json ?? null, path);
    if (!reply || !found) return undefined;
    refusePartlyFailed(step, reply.json ?? null);
    const actual = (reply.actual && laterItems(step, reply.actual, path)?.items) || found.items;
    return { page: readPage({ step, values }, reply, found), actual };
  };
}

/**
 * The page after a short first one was refused, which is how some APIs end a list and others fail. So this asks for a
 * page that begins at the last item: if the list ends there, that item comes alone.
 */
export async function confirmEnd(step: Step, onward: Onward, send: Send): Promise<Pick<Page, "more" | "doubt">> {
  const { values, passed, seen } = onward;
  const { style, position, size, usual } = step.paging ?? {};
  if (passed < SMALLEST_PAGE) return {};
  const input = style === "offset" ? position : style === "page" ? size : undefined;
  const number = style === "offset" ? (numberAt(values, position) ?? passed) - 1 : passed - 1;
  const { actual = [] } = (input && (await asking(step, onward, send)(sending(values, input, number)))) ?? {};
  if (placeOf(actual[0] ?? null, seen, passed) === passed - 1) return actual.length > 1 ? { more: true } : {};
  return passed < (usual ?? 0) ? {} : { doubt: "it refused the next page" };
}

export async function tryOtherWays(step: Step, onward: Onward, send: Send): Promise<Page> {
  const { values, passed, failing, total } = onward;
  const { size, max, usual, style, position } = step.paging ?? {};
  const end = { items: [], envelope: null, total };
  const ask = asking(step, onward, send);

  const isLikely = failing?.more || failing?.doubt;
  for (const input of isLikely && style !== "cursor" ? spareNumbers(step, values) : []) {
    const paging = await pagingBy(input, step, onward, ask);
    if (!paging) continue;
    const next = paging.style === "page" ? (paging.first ?? 0) + 1 : (paging.first ?? 0) + passed;
    const way = { paging, values: sending(values, input, next), failing: undefined, pages: 1, idle: 0 };
    return { ...end, onward: { ...onward, ...way } };
  }
  if (!size) return { ...end, ...failing };

  const larger = Math.min(max ?? Infinity, Math.max(LARGE_PAGE, 10 * passed));
  const hadRoom = (numberAt(values, size) ?? 0) > passed;
  const isStatedCap = passed === max || passed === usual;
  const isBelowCaps = !failing?.more && passed < LOWEST_CAP && !isStatedCap && style !== "cursor";
  if (hadRoom && !position && passed !== max) {
    // A size past the API's maximum may have given way to its default, which a size just above the length would show.
    const longer = await ask(sending(values, size, passed + 1));
    if (longer && longer.actual.length > passed) return { ...end, more: true };
  }
  if (hadRoom && isBelowCaps) return end;
  if (failing?.doubt && position) {
    // An API that points onward from a smaller page would have done so from this one. One that ignores both the
    // position and the size does not page at all, unless the length looks too much like a cap.
    const small = await ask(sending(values, size, 1));
    if (small?.actual.length === 1 && small.page.onward?.offered) return end;
    if (small?.actual.length === passed && passed % 50 !== 0 && !isStatedCap && style !== "cursor") return end;
  }
  const large = hadRoom || larger <= passed ? undefined : await ask(sending(values, size, larger));
  const goesOn = large && placeOf(large.actual[passed - 1] ?? null, onward.seen, passed) === passed - 1;
  if (!goesOn || large.page.items.length !== large.actual.length) return { ...end, ...failing };
  if (large.actual.length === passed) return isBelowCaps ? end : { ...end, ...failing };
  return { ...large.page, items: large.page.items.slice(passed) };
}
