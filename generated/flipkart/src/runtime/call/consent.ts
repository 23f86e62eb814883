import { createHash } from "node:crypto";
import { isHandle } from "../handles/handles.ts";
import type { Json } from "../json.ts";
import { Refusal } from "../refusal.ts";
import { type Result, textResult } from "../result.ts";
import type { Call } from "./call.ts";
import { canonical } from "./changes.ts";

function needsConsent({ settings: { confirm }, entry: { risk } }: Call): boolean {
  return confirm !== "none" && risk !== "read" && (confirm === "writes" || risk === "destructive");
}

// `canAsk` is part of it, so that a handle meant for the model can never stand in for the person's answer.
function fingerprint({ entry, arguments: args, values, controls, caller }: Call): string {
  const bound = [entry.key, args, values as Json, controls.undo ?? null, caller.canAsk];
  return createHash("sha256").update(canonical(bound)).digest("base64");
}

/** Undefined when the call may go ahead; otherwise the result to give in its place. */
export async function awaitConsent(call: Call, preview: () => Promise<string>): Promise<Result | undefined> {
  const { caller, controls, handles } = call;
  if (!controls.preview) {
    if (caller.answer?.accepted === false) throw new Refusal("The person declined. Nothing was sent.");
    const handle = caller.canAsk ? caller.answer?.handle : controls.confirm;
    if (isHandle("confirm", handle)) return redeem(call, handle);
    if (!needsConsent(call)) return undefined;
  }
  const text = await preview();
  if (controls.preview && (caller.canAsk || !needsConsent(call))) return textResult(`Preview, not sent:\n${text}`);
  const handle = await handles.issue("confirm", fingerprint(call));
  if (caller.canAsk) return { content: [], question: { message: `Allow ${call.entry.key}?\n${text}`, handle } };
  const again = controls.preview ? "repeat the call without preview" : "repeat the call";
  return textResult(`Not sent yet:\n${text}\nTo send, ${again}, adding to params {"confirm":"${handle}"}`);
}

async function redeem(call: Call, handle: string): Promise<undefined> {
  const bound = await call.handles.read<string>("confirm", handle);
  const fits = bound === fingerprint(call);
  if (fits && (await call.handles.take("confirm", handle))) return undefined;
  const cause = bound && !fits ? "was given for other arguments" : "is used or expired";
  throw new Refusal(`Nothing was sent: that confirmation ${cause}. Call again without confirm.`);
}
