import { type Json, type JsonObject, own, parseJson, writeJson } from "../../model/json.ts";
import { lastStep, type Step } from "../../model/plan/action.ts";
import type { Values } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { HookCall } from "../contract/hooks.ts";
import { markedWhereDifferent, scalarsIn, withMarksFor } from "../hiding/marks.ts";
import { mask } from "../hiding/mask.ts";
import { maskText } from "../hiding/mask-text.ts";
import { type Rules, rulesOf } from "../hiding/rules.ts";
import type { Exchange, Reply } from "../http/message.ts";
import { keepSecrets } from "../http/secrets.ts";
import type { Call } from "./call.ts";
import { requestsOf } from "./mapping.ts";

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

/** A caller knows their own inputs, so only an undo's have anything to hide. */
export function shownInputs({ arguments: given, values, hidden }: Call): Pick<Call, "arguments" | "values"> {
  if (!hidden) return { arguments: given, values };
  return {
    arguments: withMarksFor(given, hidden) as JsonObject,
    values: withMarksFor(values as Json, hidden) as Values,
  };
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
  return { ...scope, ...shownInputs(call).arguments, ...Object.fromEntries(replies) };
}

/** The scope with each step's reply as it may be shown. */
export async function shownScope(call: Call, scope: JsonObject): Promise<JsonObject> {
  const shown = { ...scope, ...shownInputs(call).arguments };
  for (const [name, reply] of repliesIn(call, scope)) shown[name] = await shownValue(call, reply);
  return shown;
}

/** A step's requests with a mark for each value that comes from a hidden field. */
export async function shownExchanges(call: Call, step: Step, real: Exchange[], scope: JsonObject): Promise<Exchange[]> {
  if (real.length === 0 || (!call.hidden && repliesIn(call, scope).length === 0)) return real;
  const given = step === lastStep(call.entry.action) ? shownInputs(call).values : {};
  const visible = await shownScope(call, scope);
  let shown: Values[] = [];
  try {
    shown = requestsOf({ ...step, if: undefined }, visible, given);
  } catch {
    // An expression that computes with a hidden value fails on its mark. Only what the caller gave is then shown.
  }
  return real.map((exchange, at) => ({
    ...exchange,
    values: markedWhereDifferent(exchange.values as Json, (shown[at] ?? given) as Json) as Values,
  }));
}

/** An API's refusal may quote a hidden value that a step or an undo has sent it. */
export function withoutHidden(call: Call, scope: JsonObject, error: unknown): unknown {
  if (!(error instanceof Refusal) || error.status === undefined) return error;
  const found: Json[] = [...(call.hidden ?? [])];
  for (const [, reply] of repliesIn(call, scope)) mask(reply, { rules: rulesFor(call), found });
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
