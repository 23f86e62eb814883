import { type Json, own, toText, valueAt } from "../../model/json.ts";
import { lastStep, type Step } from "../../model/plan/action.ts";
import { operationKey, type Values } from "../../model/plan/operation.ts";
import { withConstants } from "../../model/plan/slots.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { actionsSpelt } from "../catalog/routes.ts";
import { type Exchange, madeReply, type Reply } from "../http/message.ts";
import { readAllPages } from "../paging/all-pages.ts";
import { firstPage } from "../paging/size.ts";
import { failedItems } from "../results/failures.ts";
import type { Call } from "./call.ts";
import { checkGuards, mergeReplies, requestsOf, type Scope } from "./mapping.ts";
import { presentationOf, sender } from "./sending.ts";
import { shownExchanges, shownScope, shownValue, withoutHidden } from "./shown.ts";

/** How far the steps of a call have come. */
export interface Progress {
  scope: Scope;
  /** The writes that the API has accepted, in words. */
  effects: string[];
  /** The reply of the latest step, unless it was skipped. */
  last?: { exchange: Exchange; reply: Reply };
}

/** The reads that come before the first write; in an action that only reads, all steps but the last. */
export function lookupsOf({ steps }: { steps: Step[] }): Step[] {
  const firstWrite = steps.findIndex((step) => step.risk !== "read");
  return steps.slice(0, firstWrite < 0 ? steps.length - 1 : firstWrite);
}

export function exchangesOf(call: Call, step: Step, scope: Scope): Exchange[] {
  const { action } = call.entry;
  const isLast = step === lastStep(action);
  const requests = requestsOf(step, scope, isLast ? call.values : {}).map((values) =>
    withConstants(step.operation, values, call.catalog.lookup),
  );
  for (const values of requests) refuseForbiddenRoute(call, step, values);
  const isShownByPage = isLast && requests.length === 1 && !step.allPages && !action.result;
  return requests.map((values) => ({
    step,
    values: isShownByPage ? firstPage(step, values, presentationOf(call).view, action.rows) : values,
  }));
}

/** A value in a permitted route may spell a forbidden one, as `me` does in `/users/{name}`. */
function refuseForbiddenRoute({ settings, access, plan }: Call, { operation }: Step, { path = {} }: Values): void {
  const isRestricted = settings.allow || settings.deny || settings.readOnly;
  if (!isRestricted || !Object.values(path).some((value) => typeof value === "string")) return;
  const keys = actionsSpelt(operation, path, plan);
  const isPermitted = (key: string): boolean => {
    const [domain = "", action = ""] = key.split(".");
    return own(access.index.domains[domain]?.actions, action) !== undefined;
  };
  if (keys.length > 0 && !keys.some(isPermitted))
    throw new Refusal(`That path is the route of ${keys[0]}, which this server's settings do not permit. Not sent.`);
}

/** Runs a step and adds its reply to the scope, also when only some of its requests succeed. */
export async function runStep(call: Call, step: Step, progress: Progress): Promise<void> {
  const exchanges = exchangesOf(call, step, progress.scope);
  const send = sender(call);
  const isLast = step === lastStep(call.entry.action);
  // One cursor cannot go on with several requests, so each is read to its end.
  const readsAll = step.allPages || (isLast && exchanges.length > 1 && !!step.paging && step.risk === "read");
  // What took effect is told by the first and last item of each batch.
  const told = step.batch ? await shownExchanges(call, step, exchanges, progress.scope) : exchanges;
  let value: Json | undefined;
  Object.assign(progress, { scope: { ...progress.scope, [step.name]: null }, last: undefined });
  for (const [at, exchange] of exchanges.entries()) {
    const reply = readsAll ? madeReply(await readAllPages(exchange, send)) : await send(exchange);
    value = mergeReplies(value, reply.json ?? reply.text ?? null);
    if (step.risk !== "read") progress.effects.push(effectOf(told[at] ?? exchange, reply, at, exchanges.length));
    if (reply.open && (!isLast || exchanges.length > 1 || call.entry.action.result))
      throw new Refusal(`The reply of ${operationKey(step.operation)} stayed open, and this action needs all of it.`);
    if (reply.file && exchanges.length > 1) throw new Refusal("Several files cannot be merged. Ask for fewer items.");
    progress.scope = { ...progress.scope, [step.name]: value };
    progress.last =
      readsAll || at > 0 ? finished(readsAll ? { ...step, list: undefined } : step, value) : { exchange, reply };
  }
}

/** A value that was made of several replies, and so has no next page. */
export const finished = (step: Step, json: Json): Progress["last"] => ({
  exchange: { step: { ...step, paging: { style: "none" } }, values: {} },
  reply: madeReply(json),
});

/** Stops at a guard, or at an item that the API refused before the last step, whose failures are shown as its result. */
async function checkStep(call: Call, step: Step, { scope }: Progress): Promise<void> {
  const failures = step === lastStep(call.entry.action) ? [] : failedItems(step, scope[step.name] ?? null);
  if (failures.length > 0) {
    const shown = failedItems(step, await shownValue(call, scope[step.name] ?? null));
    throw new Refusal(`The API refused ${shown.length > 0 ? clip(toText(shown), 600) : `${failures.length} items.`}`);
  }
  await checkGuards(step, scope, () => shownScope(call, scope));
}

function effectOf({ step, values }: Exchange, reply: Reply, at: number, count: number): string {
  const refused = failedItems(step, reply.json ?? null).length;
  const part = count > 1 ? `, request ${at + 1} of ${count}${batchEnds(step, values)}` : "";
  return `${step.name} (${operationKey(step.operation)}${part}${refused > 0 ? `, but for ${refused} refused` : ""})`;
}

function batchEnds({ batch }: Step, values: Values): string {
  const part = batch && valueAt(values as Json, batch.target);
  const items = Array.isArray(part) ? part : Object.keys(part ?? {});
  return items.length > 0
    ? `: ${[items[0], items.at(-1)].map((item) => clip(toText(item ?? null), 60)).join(" to ")}`
    : "";
}

export async function runSteps(call: Call, steps: Step[], progress: Progress): Promise<void> {
  for (const [at, step] of steps.entries()) {
    try {
      await runStep(call, step, progress);
      await checkStep(call, step, progress);
    } catch (thrown) {
      const error = withoutHidden(call, progress.scope, thrown);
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
