import type { View } from "../../model/definitions/controls.ts";
import { compact, type Json } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Page } from "../paging/page.ts";
import { type Presentation, writes } from "./presentation.ts";

/** The items at hand of a list, and how far it has been read. */
export interface Listing extends Page {
  /** How many items earlier results showed. */
  shown: number;
  /** How many items the API has given. */
  fetched: number;
}

/** What a cursor leads to. */
type Rest =
  | { kind: "list"; listing: Listing }
  | { kind: "text"; text: string; afterwards?: string }
  | { kind: "reply"; json: Json };

/** Where a long rest is kept already: `skip` items or characters into that of an earlier cursor. */
export interface Kept {
  handle: string;
  skip: number;
}

interface Cursor {
  key: string;
  view: View;
  rest: Rest;
  /** When set, `rest` lacks its items or its text. */
  kept?: Kept;
}

const hollow = (rest: Rest): Rest =>
  rest.kind === "list" ? { ...rest, listing: { ...rest.listing, items: [] } } : ({ ...rest, text: "" } as Rest);

/** The words that offer the rest. A read must answer even when the store is down, so this never fails. */
export async function offer({ key, view, handles }: Presentation, rest: Rest, kept?: Kept): Promise<string> {
  try {
    const cursor: Cursor = { key, view, rest: kept ? hollow(rest) : rest, kept };
    return `More: params={"cursor":"${await handles.issue("cursor", cursor)}"}`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `Cannot continue: ${error.message}`;
  }
}

/** What a cursor leads to, and the presentation with the view that it remembers. Reading never uses a cursor up. */
export async function follow(
  presentation: Presentation,
  handle: string,
): Promise<{ presentation: Presentation; rest: Rest; kept: Kept }> {
  const cursor = await presentation.handles.read<Cursor>("cursor", handle);
  const source = cursor?.kept ? await presentation.handles.read<Cursor>("cursor", cursor.kept.handle) : cursor;
  if (!cursor || !source) {
    const advice = writes(presentation.action)
      ? "Read the record; do not repeat the write."
      : "Repeat the call without it.";
    throw new Refusal(`The cursor is unknown or has expired. ${advice}`);
  }
  if (cursor.key !== presentation.key)
    throw new Refusal(`That cursor belongs to ${cursor.key}. Call that action with it.`);

  const { rest, kept = { handle, skip: 0 } } = cursor;
  if (rest.kind === "list" && source.rest.kind === "list")
    rest.listing.items = source.rest.listing.items.slice(kept.skip);
  if (rest.kind === "text" && source.rest.kind === "text") rest.text = source.rest.text.slice(kept.skip);
  return { presentation: { ...presentation, view: { ...cursor.view, ...compact(presentation.view) } }, rest, kept };
}
