import { variableName } from "../../model/environment.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Result, textResult } from "../contract/result.ts";
import { isHandle } from "../handles/handles.ts";
import type { Call } from "./call.ts";
import type { Prepared } from "./prepare.ts";

// `canAsk` is part of it, so that a handle meant for the model can never stand in for the person's answer.
const fingerprint = async ({ caller }: Call, prepared: Prepared): Promise<string> =>
  `${caller.canAsk} ${await prepared.digest()}`;

/** Some clients announce that they can ask, and then decline every question unseen. */
export const declined = ({ name }: Pick<Call, "name">): Refusal =>
  new Refusal(
    `Declined, so nothing was sent. To allow it, the person answers yes when the call is repeated. If their client shows no question, they can start the server with ${variableName(name, "CONFIRM")}=none, which never asks.`,
  );

/** Undefined when the call may go ahead; otherwise the result to give in its place. */
export async function awaitConsent(call: Call, prepared: Prepared): Promise<Result | undefined> {
  const { caller, controls, handles } = call;
  if (!controls.preview) {
    if (caller.answer?.accepted === false) throw declined(call);
    const handle = caller.canAsk ? caller.answer?.handle : controls.confirm;
    if (isHandle("confirm", handle)) return redeem(call, prepared, handle);
    if (!prepared.needsConsent) return undefined;
  }
  const text = await prepared.preview();
  if (controls.preview && (caller.canAsk || !prepared.needsConsent)) return textResult(`Preview, not sent:\n${text}`);
  const handle = await handles.issue("confirm", await fingerprint(call, prepared));
  if (caller.canAsk) return { content: [], question: { message: `Allow ${call.entry.key}?\n${text}`, handle } };
  const again = controls.preview ? "repeat the call without preview" : "repeat the call";
  return textResult(`Not sent yet:\n${text}\nTo send, ${again}, adding to params {"confirm":"${handle}"}`);
}

async function redeem(call: Call, prepared: Prepared, handle: string): Promise<undefined> {
  const bound = await call.handles.read<string>("confirm", handle);
  const fits = bound === (await fingerprint(call, prepared));
  if (fits && (await call.handles.take("confirm", handle))) return undefined;
  const cause =
    bound && !fits ? "was given for other arguments, or what they affect has changed since" : "is used or expired";
  throw new Refusal(`Nothing was sent: that confirmation ${cause}. Call again without confirm.`);
}
