import { isEmpty, type JsonObject, toText } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import type { Visit } from "../call/call.ts";
import { declined } from "../call/consent.ts";
import { splitArguments } from "../call/split-arguments.ts";
import { programHelp } from "../catalog/program-help.ts";
import { type Result, textResult } from "../contract/result.ts";
import { isHandle } from "../handles/handles.ts";
import { defuse } from "../results/cells.ts";
import { LIMITS, type Output } from "../sandbox/guest/messages.ts";
import { withSandbox } from "../sandbox/pool.ts";
import { type Held, openCalls } from "./calls.ts";
import { type Journal, openJournal } from "./journal.ts";
import { outputText } from "./output.ts";
import { continueText, pagedText } from "./paged-text.ts";
import { exactAction } from "./resolve.ts";
import { type Ending, runProgram } from "./run.ts";
import { countByAction, joinAlike, writeLines } from "./write-lines.ts";
import { readsOfCopies, wrongFields } from "./wrong-fields.ts";

/** What a confirm handle holds. */
interface Paused {
  journal: Journal;
  approved: string[];
  /** A handle that was meant for the model can never stand in for the person's answer. */
  canAsk: boolean;
}

/** A call of `NAME_run` or `NAME_query`. */
export async function callProgramTool(visit: Visit, args: JsonObject, readOnly: boolean): Promise<Result> {
  const { caller } = visit;
  visit.trace.action = readOnly ? "query" : "run";
  const [{ cursor, confirm, preview, ...controls }, { code: given, ...others }] = splitArguments(args, () => false);
  const code = toText(given ?? "");
  if (preview) throw new Refusal("A program has no preview, and nothing was run.");
  const stray = Object.entries({ ...controls, ...others }).flatMap(([name, value]) => (isEmpty(value) ? [] : name));
  if (stray.length > 0)
    throw new Refusal(`Nothing was run: this tool takes code, and no ${clip(stray.join(" or "), 100)}.`);
  if (cursor && confirm) throw new Refusal("Nothing was run: give cursor or confirm, not both.");
  // Where a client strips what a tool does not declare, a cursor can come as the code.
  const onward = cursor || (isHandle("cursor", given) && given);
  if (onward) return continueText(visit, onward, code);

  const handle = caller.canAsk ? caller.answer?.handle : confirm;
  if (handle && !readOnly) {
    const { journal, approved } = await redeem(visit, toText(handle), code);
    return run(visit, journal, approved, readOnly);
  }
  if (confirm) throw new Refusal("That is no confirmation for this tool. Nothing was run.");
  if (code.trim() === "") throw new Refusal("Missing code: a JavaScript program, or a cursor.");
  if (code.length > LIMITS.codeCharacters) throw new Refusal(`A program may have ${LIMITS.codeCharacters} characters.`);
  return run(visit, openJournal(code), [], readOnly);
}

/** Uses the handle up before anything is sent, so that no write goes out twice. */
async function redeem(visit: Visit, handle: string, code: string): Promise<Paused> {
  const { handles, caller } = visit;
  const paused = await handles.read<Partial<Paused>>("confirm", handle);
  const isOwn = paused?.journal !== undefined && paused.canAsk === caller.canAsk;
  if (isOwn && code.trim() !== "" && code.trim() !== paused.journal?.code.trim())
    throw new Refusal("Nothing was run: that confirmation was given for another program. Send it without code.");
  if (!isOwn || !(await handles.take("confirm", handle))) {
    const cause = isHandle("confirm", handle) && !paused ? "is used or expired" : "is none that a program was given";
    throw new Refusal(
      `Nothing was run: that confirmation ${cause}. Running the program anew repeats what it has sent.`,
    );
  }
  const sent = writeLines((paused as Paused).journal.writes, true);
  if (caller.answer?.accepted === false)
    throw new Refusal(
      [declined(visit).message, ...(sent.length > 0 ? ["Before the question:", ...sent] : [])].join("\n"),
    );
  return paused as Paused;
}

async function run(visit: Visit, journal: Journal, approved: string[], readOnly: boolean): Promise<Result> {
  const calls = openCalls(visit, journal, { readOnly, approved });
  const helped: string[] = [];
  async function help(phrases: string[]): Promise<string> {
    if (helped.length === LIMITS.helps) return `A program may call help ${LIMITS.helps} times.`;
    helped.push(await programHelp(phrases, visit.catalog, (phrase) => exactAction(visit, phrase)));
    return helped.at(-1) as string;
  }
  const ending = await withSandbox(visit.sandbox, visit.caller.id, help, (sandbox) => {
    const running = runProgram(sandbox, journal, calls, visit.caller.signal);
    readAhead(visit, journal.code).catch(() => {});
    return running;
  });
  const { output, failure } = ending;
  // A held write's stand-in reply repeats its inputs, so a text there may be a record in the real reply.
  const all = output?.missed ?? [];
  const certain = calls.held.length > 0 ? calls.missedBeforeHold() : all;
  const missed = [...all.filter(({ on }) => on !== "scalar"), ...certain.filter(({ on }) => on === "scalar")];
  const notes = new Map(journal.entries.map(({ delivery: { pageOf, note } }) => [pageOf ?? note, note]));
  const doubts = [
    ...wrongFields([...missed, ...readsOfCopies(journal, missed)], journal, visit),
    ...new Set([...notes.values()].flatMap((note) => note ?? [])),
  ];
  if (calls.held.length > 0) return askConsent(visit, journal, calls.held, doubts);

  const shown = (output && shownOutput(output, journal, visit)) || helped.join("\n");
  const remarks = [...endingLines(ending, journal), ...doubts, ...writeLines(journal.writes, !!failure)];
  if (shown === "" && remarks.length === 0) return textResult("The program returned nothing.");
  const result = await pagedText(
    visit,
    { programOutput: shown, code: journal.code },
    defuse(remarks.join("\n")),
    helped.length > 0,
  );
  return failure ? { ...result, isError: true } : result;
}

/** While the first thread starts, this one is idle, so it reads the parts of the plan that the program will need. */
async function readAhead({ plan, catalog }: Visit, code: string): Promise<void> {
  plan.schema("");
  if (/\bhelp\(/.test(code)) await catalog.search("", 1);
}

/** Writes may have been sent, so the result must tell of them even if the output cannot be shown. */
function shownOutput(output: Output, journal: Journal, visit: Visit): string {
  try {
    return outputText(output, journal, visit);
  } catch (error) {
    return `The program ran, but its output cannot be shown: ${(error as Error).message}`;
  }
}

function endingLines({ failure, unawaited, droppedTimers }: Ending, { code }: Journal): string[] {
  if (failure) {
    const source =
      failure.line && code.includes("\n") ? ` (${clip(code.split("\n")[failure.line - 1] ?? "", 60)})` : "";
    return [`Error${failure.line ? ` at line ${failure.line}${source}` : ""}: ${failure.message}`];
  }
  return [
    unawaited > 0 && `Calls not awaited: ${unawaited}. They finished after the return, so the result may lack them.`,
    droppedTimers > 0 && `Timers that never ran: ${droppedTimers}.`,
  ].filter((line) => line !== false);
}

async function askConsent(visit: Visit, journal: Journal, held: Held[], doubts: string[]): Promise<Result> {
  const { handles, caller } = visit;
  const consents = held.flatMap(({ consent }) => consent ?? []);
  const others = held.filter(({ consent }) => !consent);
  const sent = writeLines(journal.writes, false);
  const paused: Paused = { journal, approved: consents.map(({ digest }) => digest), canAsk: caller.canAsk };
  const handle = await handles.issue("confirm", paused).catch((error: Error) => {
    const cause = `The program needs a consent, but cannot wait for one. ${error.message}`;
    throw new Refusal([cause, ...writeLines(journal.writes, true)].join("\n"));
  });
  const byAction = held
    .toSorted((a, b) => a.action.localeCompare(b.action))
    .flatMap(({ consent }) => consent?.line ?? []);
  const lines = [...joinAlike(byAction), ...(others.length > 0 ? [`and ${countByAction(others)}`] : []), ...doubts];
  const text = defuse([...lines, ...sent].join("\n"));
  if (caller.canAsk) return { content: [], question: { message: `Allow this program to send?\n${text}`, handle } };
  return textResult(`Not sent yet:\n${text}\nTo go on, call with only {"confirm":"${handle}"}`);
}
