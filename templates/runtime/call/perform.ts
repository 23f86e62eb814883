import { createHash } from "node:crypto";
import { canonical, isObject, type JsonObject, own } from "../../model/json.ts";
import { isInputName } from "../../model/plan/inputs.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { type Result, textResult, withHeading } from "../contract/result.ts";
import type { Handles } from "../handles/handles.ts";
import { present, resume } from "../results/present.ts";
import { type Accepted, acceptArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { decoded, WrongCall } from "./conform.ts";
import { awaitConsent } from "./consent.ts";
import { execute } from "./execute.ts";
import type { Scope } from "./mapping.ts";
import { prepare } from "./prepare.ts";
import { outcomeLines, reread, stateIn } from "./record.ts";
import { presentationOf } from "./sending.ts";
import { splitArguments } from "./split-arguments.ts";
import { lookupsOf, type Progress } from "./steps.ts";
import { inverseCall, offerUndo, spendUndo } from "./undo.ts";

/** A plain call of one action: it starts afresh, or goes on from a cursor or an undo handle. */
export async function perform(
  base: Omit<Call, "controls" | keyof Accepted>,
  args: JsonObject,
  flat: boolean,
): Promise<Result> {
  const { entry, catalog } = base;
  const writes = entry.risk !== "read";
  const isInput = (name: string): boolean => isInputName(name, entry.action, catalog.lookup);
  const [controls, given] = splitArguments(args, isInput, writes || flat);
  const { cursor, undo, limit, where = {} } = controls;
  if (cursor && undo) throw new WrongCall("Give cursor or undo, not both.");
  const narrowing = Object.keys(where).length > 0 ? "where" : limit !== undefined && "limit";
  if (writes && narrowing && !cursor)
    throw new WrongCall(`${narrowing} narrows only reads, and this write has no such input.`);

  const call: Call = { ...base, controls, arguments: {}, values: {} };
  if (cursor) {
    const continued = await continuing(call, "cursor", cursor, given);
    return resume(presentationOf(continued), cursor);
  }
  if (undo) return carryOut(await inverseCall(await continuing(call, "undo", undo, given), undo));
  const accepted = acceptArguments(entry.action, given, catalog.lookup);
  return carryOut({ ...call, ...accepted, handles: remembering(call.handles, hashesOf(given)) });
}

/** A short hash of each input, by name. A number and its digits as text are the same input. */
const hashesOf = (given: JsonObject): Record<string, string> =>
  Object.fromEntries(
    Object.entries(given).flatMap(([name, value]) => {
      const whole = decoded(value);
      const text = typeof whole === "string" ? whole : canonical(whole);
      return value === null ? [] : [[name, createHash("sha256").update(text).digest("base64").slice(0, 12)]];
    }),
  );

/** Handles whose cursors and undos also keep which inputs their call was given. */
const remembering = (handles: Handles, inputHashes: Record<string, string>): Handles => ({
  ...handles,
  issue: (kind, value) =>
    handles.issue(kind, (kind === "cursor" || kind === "undo") && isObject(value) ? { ...value, inputHashes } : value),
});

/** A handle goes on with its own call, so inputs may be repeated beside it, but not changed. */
async function continuing(call: Call, kind: "cursor" | "undo", handle: string, given: JsonObject): Promise<Call> {
  const kept = await call.handles.read<{ inputHashes?: Record<string, string> }>(kind, handle);
  if (!kept) return call;
  const { inputHashes = {} } = kept;
  const changed = Object.entries(hashesOf(given)).flatMap(([name, hash]) =>
    own(inputHashes, name) === hash ? [] : name,
  );
  // Beside a cursor, a new limit can only mean how many more to show.
  const [view] = splitArguments(
    kind === "cursor" && changed.includes("limit") ? { limit: given.limit ?? null } : {},
    () => false,
  );
  const ignored = changed.filter((name) => !Object.hasOwn(view, name));
  if (ignored.length > 0)
    throw new Refusal(
      `${clip(ignored.join(", "), 200)} cannot change beside ${kind}. Give ${kind} alone, or call without it. Not sent.`,
    );
  return { ...call, controls: { ...view, ...call.controls }, handles: remembering(call.handles, inputHashes) };
}

/** Lookups, consent, the remaining steps, and what came of them. */
async function carryOut(call: Call): Promise<Result> {
  const prepared = await prepare(call);
  const { progress, before } = prepared;
  const instead = await awaitConsent(call, prepared);
  if (instead) return instead;

  await spendUndo(call);
  const last = await execute(call, prepared);
  if (!last) return textResult("Nothing to do.");
  const result = await present(presentationOf(call), last.exchange, last.reply).catch((error: Error) => {
    if (progress.effects.length === 0) throw error;
    throw new Refusal(`Took effect: ${progress.effects.join("; ")}. Only showing the reply failed: ${error.message}`);
  });
  const lines = progress.effects.length === 0 || result.isError ? [] : await aftermath(call, progress, before);
  return lines.length > 0 ? withHeading(result, lines.join("\n"), call.controls.detail_level === "full") : result;
}

// The write has happened, so a failure here must not read as its failure.
async function aftermath(call: Call, progress: Progress, earlier: Scope): Promise<string[]> {
  const { action } = call.entry;
  const lines: string[] = [];
  try {
    const scope = action.record ? await reread(call, lookupsOf(action), progress.scope) : progress.scope;
    const [before, after] = [await stateIn(call, earlier), await stateIn(call, scope)];
    if (action.record) lines.push(...outcomeLines(call, before, after));
    return [...lines, ...(await offerUndo(call, scope, before, after))];
  } catch (error) {
    return [...lines, `Done, but not checked further and with no undo: ${(error as Error).message}`];
  }
}
