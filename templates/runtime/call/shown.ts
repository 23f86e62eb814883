import { type Json, type JsonObject, own, parseJson, writeJson } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import type { HookCall } from "../contract/hooks.ts";
import { mask, maskText, scalarsIn } from "../hiding/mask.ts";
import { type Rules, rulesOf } from "../hiding/rules.ts";
import type { Reply } from "../http/message.ts";
import { keepSecrets } from "../http/secrets.ts";
import type { Call } from "./call.ts";

// Steps work on what the API gave. Whatever a model reads is made from the copies that this file gives.

export const hookCall = (call: Call): HookCall => ({ action: call.entry.key, arguments: call.arguments });

export const rulesFor = ({ entry, catalog }: Call): Rules => rulesOf(entry.action, catalog.lookup);

/** A value of the API's as it may be shown: without its hidden fields, and as the user's result hook wants it. */
export async function shownValue(call: Call, json: Json): Promise<Json> {
  const masked = mask(json, { rules: rulesFor(call) });
  if (!call.hooks.result) return masked;
  // The hook may change its value in place.
  const copy = parseJson(writeJson(masked));
  const changed = await call.hooks.result(copy, hookCall(call));
  return changed === undefined ? copy : changed;
}

/** The reply as it may be shown. */
export async function shaped(call: Call, reply: Reply): Promise<Reply> {
  const { json, text, headers } = reply;
  if (text !== undefined) return { ...reply, text: maskText(text, headers["content-type"] ?? "", rulesFor(call)) };
  const shown = json === undefined ? json : await shownValue(call, json);
  return shown === json ? reply : { ...reply, json: shown, actual: json };
}

const repliesIn = (call: Call, scope: JsonObject): [name: string, reply: Json][] =>
  call.entry.action.steps.flatMap(({ name }): [string, Json][] => {
    const reply = own(scope, name) ?? null;
    return reply === null ? [] : [[name, reply]];
  });

/** The scope without hidden fields, so that no expression can rename one. For a value that goes to the hook later. */
export function maskedScope(call: Call, scope: JsonObject): JsonObject {
  const rules = rulesFor(call);
  const replies = repliesIn(call, scope).map(([name, reply]) => [name, mask(reply, { rules })]);
  return { ...scope, ...call.shown?.arguments, ...Object.fromEntries(replies) };
}

/** The scope with each step's reply as it may be shown. */
export async function shownScope(call: Call, scope: JsonObject): Promise<JsonObject> {
  const shown = { ...scope, ...call.shown?.arguments };
  for (const [name, reply] of repliesIn(call, scope)) shown[name] = await shownValue(call, reply);
  return shown;
}

/** An API's refusal may quote a hidden value that a step or an undo has sent it. */
export function withoutHidden(call: Call, scope: JsonObject, error: unknown): unknown {
  if (!(error instanceof Refusal) || error.status === undefined) return error;
  const found: Json[] = [];
  for (const [, reply] of repliesIn(call, scope)) mask(reply, { rules: rulesFor(call), found });
  for (const [name, shown] of Object.entries(call.shown?.arguments ?? {}))
    if (writeJson(shown) !== writeJson(own(call.arguments, name))) found.push(own(call.arguments, name) ?? null);
  const secrets = keepSecrets();
  // The message may have been cut in the middle of a value, so its start counts too.
  for (const text of found.flatMap(scalarsIn)) {
    const start = text.slice(0, 8);
    if (![start, encodeURIComponent(Buffer.from(start).toString())].some((form) => error.message.includes(form)))
      continue;
    secrets.add(text);
    const at = error.message.lastIndexOf(start);
    const cut = error.message.indexOf("…", at);
    if (at >= 0 && cut > at && text.startsWith(error.message.slice(at, cut))) secrets.add(error.message.slice(at, cut));
  }
  error.message = secrets.redactClosely(error.message);
  return error;
}
