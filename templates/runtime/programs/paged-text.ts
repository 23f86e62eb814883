import { Refusal } from "../../model/refusal.ts";
import type { Visit } from "../call/call.ts";
import { type Result, textResult } from "../contract/result.ts";
import { defuse } from "../results/cells.ts";
import { fittingLength, SUMMARY_TOKENS } from "../results/tokens.ts";

/** What a program's cursor leads to. */
interface Rest {
  programOutput: string;
  /** The program that gave it. */
  code: string;
}

/** Whoever asks for help, or for more, has said that they want to read. */
const WANTED_TOKENS = 4 * SUMMARY_TOKENS;

/** As much of a program's output as fits, then our own remarks, which are never cut. */
export async function pagedText(
  { handles }: Visit,
  { programOutput: text, code }: Rest,
  remarks: string,
  isWanted: boolean,
): Promise<Result> {
  const length = fittingLength(text, isWanted ? WANTED_TOKENS : SUMMARY_TOKENS);
  const [first, rest] = [defuse(text.slice(0, length)), text.slice(length)];
  if (rest === "") return textResult([first, remarks].filter(Boolean).join("\n"));
  const more = await handles.issue("cursor", { programOutput: rest, code } satisfies Rest).then(
    (handle) => `More: {"cursor":"${handle}"}`,
    (error: Error) => `Cannot continue: ${error.message}`,
  );
  const footer = [remarks, `Cut; ${rest.length} characters left. ${more}`].filter(Boolean).join("\n");
  return { content: [first, footer].map((block) => ({ type: "text", text: block })) };
}

/** The next part of an output. The program does not run again. */
export async function continueText(visit: Visit, handle: string, code: string): Promise<Result> {
  const rest = await visit.handles.read<Rest>("cursor", handle);
  if (rest?.programOutput === undefined)
    throw new Refusal("The cursor is unknown, expired or no program's. Nothing was run.");
  // Some clients must fill `code` with something. Only a program that calls would be missed.
  if (/\b(api|help)\s*\(/.test(code) && code.trim() !== rest.code.trim())
    throw new Refusal("Nothing was run: that cursor is another program's. Send code or cursor alone.");
  return pagedText(visit, rest, "", true);
}
