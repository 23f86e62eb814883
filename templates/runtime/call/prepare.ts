import { createHash } from "node:crypto";
import { canonical, isObject, type Json, type JsonObject } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { refuseMarks } from "../hiding/marks.ts";
import type { Exchange } from "../http/message.ts";
import type { Described } from "../wire/preview.ts";
import type { Call } from "./call.ts";
import type { Loss } from "./losses.ts";
import { expressionsOf, knownPart, mentions, refuseUnused, type Scope } from "./mapping.ts";
import { type Foreseen, type ForeseenRequest, previewOf } from "./preview.ts";
import { recordIn } from "./record.ts";
import { hookCall } from "./shown.ts";
import { exchangesOf, lookupsOf, type Progress, runSteps } from "./steps.ts";
import { effectsOf, readStored, type Stored } from "./updates.ts";

/** A call whose lookups have run, and which has written nothing yet. */
export interface Prepared {
  progress: Progress;
  pending: Step[];
  /** The scope before the first write. */
  before: Scope;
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
  const { scope } = progress;
  // An undo's arguments are not the caller's.
  if (!call.controls.undo) refuseUnused(action, call.arguments, scope, pending);

  const steps = pending.map((step, at) => foresee(call, step, pending.slice(0, at), scope));
  const requests = steps.flatMap((step) => step.requests);
  const losses = async (): Promise<Loss[]> => [
    ...(await inTurn(requests, (request) => request.losses())).flat(),
    ...steps.flatMap(({ mightLose = [] }) => mightLose),
  ];
  const isRisky = async (): Promise<boolean> =>
    confirm === "writes" || risk === "destructive" || (await losses()).length > 0;

  async function digest(): Promise<string> {
    const sent = await inTurn(requests, async (request) => (await request.described()).digest);
    const later = steps.map(({ known }) => known ?? null);
    // A field's value may change by itself, as a counter does. Its loss was agreed to all the same.
    const lost = (await losses()).map(({ path, elements, value }) => [
      path,
      elements && Array.isArray(value) ? value.map(identityOf) : null,
    ]);
    const bound: Json = [key, call.arguments, call.controls.undo ?? null, sent, later, lost];
    return createHash("sha256").update(canonical(bound)).digest("base64");
  }
  return {
    progress,
    pending,
    before: scope,
    needsConsent: confirm !== "none" && risk !== "read" && (await isRisky()),
    digest,
    preview: (brief = false) => previewOf(call, steps, scope, brief),
  };
}

const identityOf = (element: Json): Json => (isObject(element) ? (element.id ?? element.name ?? null) : element);

function foresee(call: Call, step: Step, earlier: Step[], scope: Scope): Foreseen {
  const awaited = earlier.map(({ name }) => name).filter((name) => mentions(expressionsOf(step), name));
  if (awaited.length > 0) {
    const given = step === call.entry.action.steps.at(-1) ? call.values : {};
    const known = knownPart(step, scope, given, awaited);
    // Its record cannot be read yet, so all that it might erase counts.
    const { losses } = effectsOf(call, { step, values: known.outline });
    return { step, requests: [], awaited, known, mightLose: losses };
  }
  return { step, awaited, requests: exchangesOf(call, step, scope).map((each) => foreseeRequest(call, each, scope)) };
}

function foreseeRequest(call: Call, exchange: Exchange, scope: Scope): ForeseenRequest {
  let description: Promise<Described> | undefined;
  let reading: Promise<Stored> | undefined;
  const stored = (): Promise<Stored> => (reading ??= readStored(call, exchange, scope));
  // An undo has made sure that the record is as its action left it, so it erases only that action's work.
  const restores = !!call.controls.undo && !!call.entry.action.record;
  // A list that the action records and can restore is given whole on purpose, and nothing of it is lost for good.
  const recorded = call.entry.action.undo === "restore" ? Object.keys(recordIn(call, scope)) : [];
  const isRestorable = ({ path, elements }: Loss): boolean =>
    !!elements && recorded.some((name) => Object.hasOwn(call.arguments, name) && `.${path}`.endsWith(`.${name}`));
  return {
    exchange,
    stored,
    described: () => (description ??= call.api.describe(exchange, call.caller, hookCall(call))),
    async losses() {
      // The record is read only if the body could lose something of any record.
      if (restores || effectsOf(call, exchange).losses.length === 0) return [];
      return effectsOf(call, exchange, await stored()).losses.filter((loss) => !isRestorable(loss));
    },
  };
}

/** One after another, so that a step of many requests does not flood the API with reads. */
async function inTurn<T, U>(items: T[], work: (item: T) => Promise<U>): Promise<U[]> {
  const results: U[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
