import { Refusal } from "../../model/refusal.ts";
import { type Send, UNAPPLIED_HEADER } from "../http/message.ts";
import type { Presentation } from "../results/presentation.ts";
import type { Call } from "./call.ts";
import { hookCall, rulesFor, shaped } from "./shown.ts";

export const sender =
  (call: Call): Send =>
  async (exchange) => {
    try {
      const reply = await call.api.send(exchange, call.caller, hookCall(call), rulesFor(call));
      call.trace.status = reply.status;
      call.trace.rawBytes += reply.size;
      call.trace.unapplied = reply.headers[UNAPPLIED_HEADER] ?? call.trace.unapplied;
      return reply;
    } catch (error) {
      if (error instanceof Refusal) call.trace.status = error.status;
      throw error;
    }
  };

export function presentationOf(call: Call): Presentation {
  const { cursor: _cursor, preview: _preview, confirm: _confirm, undo: _undo, ...view } = call.controls;
  const { entry, handles, caller, env, name, catalog } = call;
  const send: Send = async (exchange) => shaped(call, await sender(call)(exchange));
  return { key: entry.key, action: entry.action, view, send, handles, caller, env, name, lookup: catalog.lookup };
}
