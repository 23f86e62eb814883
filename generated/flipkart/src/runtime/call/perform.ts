import type { JsonObject } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Result, textResult, withHeading } from "../contract/result.ts";
import { present } from "../results/present.ts";
import type { Call } from "./call.ts";
import { awaitConsent } from "./consent.ts";
import { execute } from "./execute.ts";
import { prepare } from "./prepare.ts";
import { outcomeLines, recordIn, reread } from "./record.ts";
import { presentationOf } from "./sending.ts";
import { lookupsOf, type Progress } from "./steps.ts";
import { offerUndo, spendUndo } from "./undo.ts";

/** A plain call from start to end: lookups, consent, the remaining steps, and what came of them. */
export async function perform(call: Call): Promise<Result> {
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
async function aftermath(call: Call, progress: Progress, before: JsonObject): Promise<string[]> {
  const { action } = call.entry;
  const lines: string[] = [];
  try {
    const scope = action.record ? await reread(call, lookupsOf(action), progress.scope) : progress.scope;
    const after = recordIn(call, scope);
    if (action.record) lines.push(...outcomeLines(call, before, after));
    return [...lines, ...(await offerUndo(call, scope, before, after))];
  } catch (error) {
    return [...lines, `Done, but not checked further and with no undo: ${(error as Error).message}`];
  }
}
