import { createHash } from "node:crypto";
import type { Json, JsonObject } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { refuseMarks } from "../hiding/marks.ts";
import type { Call } from "./call.ts";
import { canonical } from "./changes.ts";
import { previewOf } from "./preview.ts";
import { recordIn } from "./record.ts";
import { lookupsOf, type Progress, runSteps } from "./steps.ts";

/** A call whose lookups have run, and which has written nothing yet. */
export interface Prepared {
  progress: Progress;
  pending: Step[];
  /** The state that the action changes, if it names any. */
  before: JsonObject;
  needsConsent: boolean;
  /** Equal for two calls only if they would send the same requests. A consent is bound to it. */
  digest(): Promise<string>;
  /** The requests, and every effect that can be foreseen. `brief` is for one of a program's many writes. */
  preview(brief?: boolean): Promise<string>;
}

/** The first half of every call, plain or in a program. It sends only reads. */
export async function prepare(call: Call): Promise<Prepared> {
  const { action, risk, key } = call.entry;
  const { confirm } = call.settings;
  if (risk !== "read" && !call.controls.undo) refuseMarks({ ...call.arguments, ...(call.values as JsonObject) });
  const lookups = lookupsOf(action);
  const pending = action.steps.slice(lookups.length);
  const progress: Progress = { scope: call.arguments, effects: [] };
  await runSteps(call, lookups, progress);
  const bound = [key, call.arguments, call.values as Json, call.controls.undo ?? null];
  return {
    progress,
    pending,
    before: recordIn(call, progress.scope),
    needsConsent: confirm !== "none" && risk !== "read" && (confirm === "writes" || risk === "destructive"),
    digest: async () => createHash("sha256").update(canonical(bound)).digest("base64"),
    preview: () => previewOf(call, pending, progress.scope),
  };
}
