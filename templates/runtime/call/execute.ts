import { evaluate } from "../../model/expression.ts";
import { lastStep } from "../../model/plan/action.ts";
import type { Call } from "./call.ts";
import type { Prepared } from "./prepare.ts";
import { maskedScope, shaped } from "./shown.ts";
import { finished, type Progress, runSteps } from "./steps.ts";

/**
 * The second half of every call: sends what was prepared, and gives the reply as it may be shown, or undefined if the
 * last step was skipped. Whether or not it throws, `progress.effects` names the writes that went through.
 */
export async function execute(call: Call, { pending, progress }: Prepared): Promise<Progress["last"]> {
  await runSteps(call, pending, progress);
  const { action } = call.entry;
  const step = { ...lastStep(action), list: undefined };
  const last = action.result
    ? finished(step, evaluate(action.result, maskedScope(call, progress.scope)))
    : progress.last;
  return last && { exchange: last.exchange, reply: await shaped(call, last.reply) };
}
