import { evaluate } from "../expression.ts";
import type { JsonObject } from "../json.ts";
import { lastStep, type Step } from "../plan/action.ts";
import { Refusal } from "../refusal.ts";
import { type Result, textResult, withHeading } from "../result.ts";
import { present } from "../results/present.ts";
import type { Call } from "./call.ts";
import { awaitConsent } from "./consent.ts";
import { previewOf } from "./preview.ts";
import { outcomeLines, recordIn, reread } from "./record.ts";
import { sceneOf, shaped } from "./sending.ts";
import { checkStep, finished, lookupsOf, type Progress, runStep } from "./steps.ts";
import { offerUndo, spendUndo } from "./undo.ts";

/** An action from start to end: lookups, consent, the remaining steps, and what came of them. */
export async function perform(call: Call): Promise<Result> {
  const { action } = call.entry;
  const lookups = lookupsOf(action);
  const pending = action.steps.slice(lookups.length);
  const progress: Progress = { scope: call.arguments, effects: [] };
  await runSteps(call, lookups, progress);
  const before = recordIn(call, progress.scope);
  const instead = await awaitConsent(call, () => previewOf(call, pending, progress.scope));
  if (instead) return instead;
  await spendUndo(call);
  await runSteps(call, pending, progress);

  const result = await resultOf(call, progress).catch((error: Error) => {
    if (progress.effects.length === 0) throw error;
    throw new Refusal(`Took effect: ${progress.effects.join("; ")}. Only showing the reply failed: ${error.message}`);
  });
  const lines = progress.effects.length === 0 || result.isError ? [] : await aftermath(call, progress, before);
  return lines.length > 0 ? withHeading(result, lines.join("\n"), call.controls.detail_level === "full") : result;
}

async function runSteps(call: Call, steps: Step[], progress: Progress): Promise<void> {
  for (const [at, step] of steps.entries()) {
    try {
      await runStep(call, step, progress);
      checkStep(call, step, progress);
    } catch (error) {
      if (progress.effects.length === 0) throw error;
      const skipped = steps.slice(at + 1).map(({ name }) => name);
      const lines = [
        `Stopped at ${step.name}: ${(error as Error).message}`,
        `Took effect: ${progress.effects.join("; ")}.`,
        skipped.length > 0 ? `Not run: ${skipped.join(", ")}.` : "Nothing was sent after that.",
      ];
      throw new Refusal(lines.join("\n"));
    }
  }
}

async function resultOf(call: Call, progress: Progress): Promise<Result> {
  const { action } = call.entry;
  const step = { ...lastStep(action), list: undefined };
  const last = action.result ? finished(step, evaluate(action.result, progress.scope)) : progress.last;
  return last ? present(sceneOf(call), last.exchange, await shaped(call, last.reply)) : textResult("Nothing to do.");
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
