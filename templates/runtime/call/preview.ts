import type { Json } from "../../model/json.ts";
import { differs } from "../../model/json.ts";
import { lastStep, type Step } from "../../model/plan/action.ts";
import { operationKey } from "../../model/plan/operation.ts";
import { markedWhereDifferent } from "../hiding/marks.ts";
import type { Exchange } from "../http/message.ts";
import { type Described, requestLine, requestText } from "../wire/preview.ts";
import { sampled, shortJson } from "../wire/shorten.ts";
import type { Call } from "./call.ts";
import type { Loss } from "./losses.ts";
import { type KnownPart, knownPart, type Scope } from "./mapping.ts";
import { changeLines, intended, stateIn } from "./record.ts";
import { hookCall, shaped, shownExchanges, shownInputs, shownScope } from "./shown.ts";
import { effectsOf, type Stored } from "./updates.ts";

/** A request that has not been sent. Each fact about it is found out once, when it is first needed. */
export interface ForeseenRequest {
  exchange: Exchange;
  described(): Promise<Described>;
  stored(): Promise<Stored>;
  losses(): Promise<Loss[]>;
}

/** A step that has not run. */
export interface Foreseen {
  step: Step;
  requests: ForeseenRequest[];
  /** The earlier steps whose replies it needs. If there are any, only a part of its requests is `known`. */
  awaited: string[];
  known?: KnownPart;
  mightLose?: Loss[];
}

/** A step with more requests than this gives each one line. */
const MOST_IN_FULL = 5;
const MOST_LINES = 40;

/** What the pending steps would send, change and erase. Only reads are sent to find that out. */
export async function previewOf(call: Call, steps: Foreseen[], scope: Scope, brief: boolean): Promise<string> {
  const lines: string[] = [];
  for (const foreseen of steps) {
    const { step, awaited, mightLose = [] } = foreseen;
    const requests = await shownRequests(call, foreseen, scope);
    if (foreseen.known) {
      const known = await shownPart(call, foreseen, scope);
      const values = Object.keys(known ?? {}).length > 0 ? ` and ${shortJson(known, brief ? 160 : 1500)}` : "";
      lines.push(
        `${operationKey(step.operation)}, with the reply of ${awaited.join(", ")}${values}${lossNote(mightLose)}`,
      );
    }
    if (brief || requests.length > MOST_IN_FULL) lines.push(...(await briefLines(requests, brief ? 3 : MOST_LINES)));
    else for (const request of requests) lines.push(...(await fullLines(call, request)));
  }
  if (brief) return lines.join("; ");
  const { shown: before } = await stateIn(call, scope);
  return [...lines, ...titled("Would change:", changeLines(before, intended(call, before)))].join("\n");
}

/** The requests as they may be shown. What they would erase is still judged on the real ones. */
async function shownRequests(call: Call, { step, requests }: Foreseen, scope: Scope): Promise<ForeseenRequest[]> {
  const shown = await shownExchanges(
    call,
    step,
    requests.map(({ exchange }) => exchange),
    scope,
  );
  return requests.map((request, at) => {
    const exchange = shown[at] as Exchange;
    if (!differs(exchange.values as Json, request.exchange.values as Json)) return request;
    const shownCall = hookCall({ ...call, ...shownInputs(call) });
    return { ...request, exchange, described: () => call.api.describe(exchange, call.caller, shownCall) };
  });
}

async function shownPart(call: Call, { step, awaited, known }: Foreseen, scope: Scope): Promise<Json> {
  const given = step === lastStep(call.entry.action) ? shownInputs(call).values : {};
  const shown = await shownScope(call, scope)
    .then((visible) => knownPart(step, visible, given, awaited).values)
    .catch(() => given);
  return markedWhereDifferent(known?.values ?? {}, shown as Json);
}

const titled = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines] : []);

function lossNote(losses: Loss[]): string {
  const names = losses.map(({ path, elements, value }) =>
    elements ? `${Array.isArray(value) ? value.length : "the rest"} of ${path}` : path,
  );
  const verb = losses.some(({ value }) => value === undefined) ? "may erase" : "erases";
  return names.length > 0 ? ` (${verb} ${names.join(", ")})` : "";
}

async function briefLines(requests: ForeseenRequest[], count: number): Promise<string[]> {
  const items: { line: string; body: Json; lost: string }[] = [];
  for (const request of requests) {
    const described = await request.described();
    const lost = lossNote(await request.losses());
    items.push({ line: requestLine(described), body: described.body ?? null, lost });
  }
  return sampled(items, count, ({ line, lost }) => line + lost);
}

async function fullLines(call: Call, request: ForeseenRequest): Promise<string[]> {
  const { exchange } = request;
  const text = requestText(await request.described());
  const losses = await request.losses();
  // An action with a record says by itself what would change.
  const showsChanges = !!exchange.step.current && !call.entry.action.record;
  if (!showsChanges && losses.length === 0) return [text];

  const stored = await request.stored();
  if ("unknown" in stored) {
    const names = losses.map(({ path, elements }) => (elements ? `the other elements of ${path}` : path));
    const warning = names.length > 0 ? [`May erase: ${names.join(", ")}`, KEEP] : [];
    return [text, `The record could not be read. ${stored.unknown}`, ...warning];
  }
  // The record as the API gave it decides what is lost, but values are quoted only from the record as it may be shown.
  const shown = effectsOf(call, exchange, await shaped(call, stored));
  const values = new Map(shown.losses.map(({ path, value }) => [path, value]));
  const lost = losses.map(({ path, elements }) => {
    const value = values.get(path);
    return `${elements ? "from " : ""}${path}${value === undefined ? "" : `: ${shortJson(value, 200)}`}`;
  });
  return [
    text,
    ...titled("Would change:", showsChanges ? shown.changes : []),
    ...titled(
      `${losses.some(({ value }) => value === undefined) ? "May" : "Would"} erase:`,
      lost.length > 0 ? [...lost, KEEP] : [],
    ),
  ];
}

const KEEP = "To keep them, give them too, each in full.";
