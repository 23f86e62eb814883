import type { View } from "../../model/definitions/controls.ts";
import type { Result } from "../contract/result.ts";
import { type Kept, offer } from "./cursor.ts";
import type { Presentation } from "./presentation.ts";
import { FULL_TOKENS, fittingLength, SUMMARY_TOKENS } from "./tokens.ts";

export const isFull = (view: View): boolean => view.detail_level === "full";

export const budgetOf = (view: View): number => (isFull(view) ? FULL_TOKENS : SUMMARY_TOKENS);

export const joinLines = (...lines: (string | undefined)[]): string => lines.filter(Boolean).join("\n");

interface Frame {
  /** Our own lines under the first piece. */
  note?: string;
  /** Our own lines under the last piece. */
  afterwards?: string;
  kept?: Kept;
}

/** Shows as much of a text as the budget allows. A piece, like JSON, has a block of its own, so that pieces join exactly. */
export async function presentText(
  presentation: Presentation,
  text: string,
  { note, afterwards, kept }: Frame = {},
): Promise<Result> {
  const length = fittingLength(text, budgetOf(presentation.view));
  const rest = text.slice(length);
  const more =
    rest &&
    (await offer(
      presentation,
      { kind: "text", text: rest, afterwards },
      kept && { ...kept, skip: kept.skip + length },
    ));
  const footer = joinLines(note, more ? `Cut; ${rest.length} characters left. ${more}` : afterwards);
  const blocks =
    more || kept || isFull(presentation.view) ? [text.slice(0, length), footer] : [joinLines(text, footer)];
  return { content: blocks.filter(Boolean).map((block) => ({ type: "text", text: block })) };
}
