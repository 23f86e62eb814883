import { Refusal } from "../../model/refusal.ts";
import type { Visit } from "../call/call.ts";
import { type Prepared, prepare } from "../call/prepare.ts";
import type { ApiRequest } from "../sandbox/guest/messages.ts";
import { acceptCall, type Delivery, type ProgramCall, sendCall } from "./api-call.ts";
import { digestOf, type Journal, type Write } from "./journal.ts";
import { mistakeIn } from "./mistakes.ts";
import { type Removal, removalBy, removedFrom, STAND_IN, standIn } from "./rehearsal.ts";

/** A write that was not sent. */
export interface Held {
  action: string;
  /** Absent for a write that needs no consent but comes after one that does, or that needs a reply not yet given. */
  consent?: { digest: string; line: string };
}

/** `real` answers belong in the journal. There is none for an abandoned read, or when a rehearsal shows nothing new. */
type Made = { delivery: Delivery; real: boolean } | undefined;

/**
 * Makes a program's calls. From the first write that lacks a consent, the run is a rehearsal: no write is sent any
 * more, and each gets a stand-in reply, so that the program shows what else it would write and one question covers all.
 */
export interface Calls {
  held: Held[];
  /** The reads of missing fields up to the first held write, when every reply was still real. */
  missedBeforeHold(): ApiRequest["missed"];
  make(request: ApiRequest): Promise<Made>;
  /** Cuts short the reads that are under way, once the program has ended. */
  abandonReads(): void;
}

const MOST_REPEATS = 20;

interface Terms {
  readOnly: boolean;
  /** The digest of each write that has a consent. Each is good for one write. */
  approved: string[];
}

export function openCalls(visit: Visit, journal: Journal, { readOnly, approved }: Terms): Calls {
  const held: Held[] = [];
  const unspent = [...approved];
  const removals: Removal[] = [];
  /** How often the rehearsal has made each request since it last found a new write that needs consent. */
  const repeats = new Map<string, number>();
  /** How many writes were held when the rehearsal last read something. */
  let heldAtLastRead = 0;
  let missedBeforeHold: ApiRequest["missed"] = [];
  const ended = new AbortController();
  const reader = { ...visit.caller, signal: AbortSignal.any([visit.caller.signal, ended.signal]) };

  /** A loop that waits for a write to show would go round for ever, since that write was not sent. */
  function goesRound(request: ApiRequest): boolean {
    const count = (repeats.get(digestOf(request)) ?? 0) + 1;
    repeats.set(digestOf(request), count);
    return count > MOST_REPEATS;
  }

  function hold(call: ProgramCall, consent?: Held["consent"]): Made {
    const twin = consent ? held.findIndex((other) => other.consent?.digest === consent.digest) : -1;
    // The same write again after a read is a loop that has not seen the first one take effect.
    if (twin >= 0 && twin < heldAtLastRead) return undefined;
    if (consent && twin < 0) repeats.clear();
    held.push({ action: call.entry.key, consent });
    removals.push(...removalBy(call));
    return { delivery: standIn(call, journal), real: false };
  }

  async function read(accepted: ProgramCall, real: boolean): Promise<Made> {
    if (!real) heldAtLastRead = held.length;
    const call = { ...accepted, caller: reader };
    return { delivery: await sendCall(call, await prepare(call), real ? [] : removedFrom(call, removals)), real };
  }

  async function write(call: ProgramCall, prepared: Prepared): Promise<Made> {
    const action = call.entry.key;
    const line = await prepared.preview(true);
    const consent = prepared.needsConsent ? { digest: await prepared.digest(), line } : undefined;
    if (held.length > 0 || (consent && !unspent.includes(consent.digest))) return hold(call, consent);
    if (consent) unspent.splice(unspent.indexOf(consent.digest), 1);
    const sent: Write = { action, line, outcome: "done" };
    journal.writes.push(sent);
    try {
      const delivery = await sendCall(call, prepared);
      if (prepared.progress.effects.length === 0) sent.outcome = "skipped";
      return { delivery, real: true };
    } catch (error) {
      const failure = (error as Refusal).uncertain ? "unknown" : "failed";
      sent.outcome = prepared.progress.effects.length > 0 ? "partly" : failure;
      return { delivery: refusalOf(error), real: true };
    }
  }

  function refusalOf(error: unknown): Delivery {
    const message = error instanceof Refusal ? error.message : `The server failed: ${String(error)}`;
    return { error: { message: visit.api.redact(message, visit.caller), status: (error as Refusal).status } };
  }

  return {
    held,
    missedBeforeHold: () => missedBeforeHold,
    abandonReads: () => ended.abort(),
    async make(request) {
      const real = held.length === 0;
      if (real) missedBeforeHold = request.missed;
      if (!real && goesRound(request)) return undefined;
      try {
        const call = await acceptCall(visit, request, readOnly);
        if (call.entry.risk === "read") return await read(call, real);
        if (request.hasHole && request.missed.some(({ action }) => action === STAND_IN)) return hold(call);
        const mistake = mistakeIn(request, call, journal, held.length + journal.writes.length === 0);
        if (mistake) throw new Refusal(`Not sent: ${mistake}`);
        return await write(call, await prepare(call));
      } catch (error) {
        return ended.signal.aborted ? undefined : { delivery: refusalOf(error), real };
      }
    },
  };
}
