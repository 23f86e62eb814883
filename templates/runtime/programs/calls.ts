import { writeJson } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Visit } from "../call/call.ts";
import { type Prepared, prepare } from "../call/prepare.ts";
import type { ApiRequest } from "../sandbox/guest/messages.ts";
import { acceptCall, type Delivery, type ProgramCall, sendCall } from "./api-call.ts";
import { digestOf, type Journal, type Write } from "./journal.ts";
import { wrongFields } from "./wrong-fields.ts";

/** A write that was not sent. */
export interface Held {
  action: string;
  /** Absent for a write that needs no consent, but comes after one that does. */
  consent?: { digest: string; line: string };
}

/**
 * Makes a program's calls. From the first write that lacks a consent, the run is a rehearsal: no write is sent any
 * more, and each gets a stand-in reply, so that the program shows what else it would write and one question covers all.
 */
export interface Calls {
  held: Held[];
  /** `real` answers belong in the journal. Undefined ends a rehearsal that has nothing new to show. */
  make(request: ApiRequest): Promise<{ delivery: Delivery; real: boolean } | undefined>;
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
  /** How often the rehearsal has made each request since it last found a write that needs consent. */
  const repeats = new Map<string, number>();

  /** A loop that waits for a write to show would go round for ever, since that write was not sent. */
  function goesRound(request: ApiRequest): boolean {
    const count = (repeats.get(digestOf(request)) ?? 0) + 1;
    repeats.set(digestOf(request), count);
    return count > MOST_REPEATS;
  }

  async function write(call: ProgramCall, prepared: Prepared): ReturnType<Calls["make"]> {
    const action = call.entry.key;
    const consent = prepared.needsConsent
      ? { digest: await prepared.digest(), line: await prepared.preview(true) }
      : undefined;
    const line = consent?.line ?? (await prepared.preview(true));
    if (held.length > 0 || (consent && !unspent.includes(consent.digest))) {
      if (consent && held.some((other) => other.consent?.digest === consent.digest)) return undefined;
      if (consent) repeats.clear();
      held.push({ action, consent });
      return { delivery: { value: writeJson(call.arguments) }, real: false };
    }
    if (consent) unspent.splice(unspent.indexOf(consent.digest), 1);
    const sent: Write = { action, line, outcome: "done" };
    journal.writes.push(sent);
    try {
      return { delivery: await sendCall(call, prepared), real: true };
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
    async make(request) {
      const real = held.length === 0;
      if (!real && goesRound(request)) return undefined;
      try {
        const call = await acceptCall(visit, request, readOnly);
        if (call.entry.risk === "read") return { delivery: await sendCall(call, await prepare(call)), real };
        if (real && wrongFields(request.guessed ?? [], journal, visit).length > 0)
          throw new Refusal(`Not sent: an input of ${call.entry.key} is undefined.`);
        return await write(call, await prepare(call));
      } catch (error) {
        return { delivery: refusalOf(error), real };
      }
    },
  };
}
