import { setTimeout as sleep } from "node:timers/promises";
import { Breakdown, type HttpReply } from "./message.ts";
import type { Setting } from "./settings.ts";

const RETRIES = 2;
/** Seconds. A longer wait is the agent's to decide on. */
const LONGEST_WAIT = 10;

export interface Deadline {
  /** Its reason is a sentence for the model. */
  signal: AbortSignal;
  /** In milliseconds since 1970. */
  end: number;
}

/** Runs `work` until the time is up or `outer` is cancelled. */
export async function withDeadline<T>(
  timeout: Setting<number>,
  outer: AbortSignal | undefined,
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort("The call was cancelled.");
  const expire = (): void => controller.abort(`The API timed out after ${timeout.value} s (${timeout.variable}).`);
  const timer = setTimeout(expire, timeout.value * 1000);
  if (outer?.aborted) cancel();
  outer?.addEventListener("abort", cancel);
  try {
    return await work({ signal: controller.signal, end: Date.now() + timeout.value * 1000 });
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", cancel);
  }
}

/** The seconds that `Retry-After` asks for. A date is held against the API's own clock, where it tells it. */
export function retryAfter({ headers }: HttpReply): number | undefined {
  const value = headers["retry-after"]?.trim() ?? "";
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value);
  const wait = Date.parse(value) - (Date.parse(headers.date ?? "") || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait / 1000);
}

/** Unless the request is `harmless`, it is repeated only when the API certainly did not act on it. */
export async function persist(
  attempt: () => Promise<HttpReply>,
  harmless: boolean,
  { signal, end }: Deadline,
): Promise<HttpReply> {
  for (let retries = 0; ; retries++) {
    const outcome = await attempt().catch((error: unknown) => {
      if (error instanceof Breakdown) return error;
      throw error;
    });
    const broken = outcome instanceof Breakdown;
    const worthIt = broken
      ? outcome.facts.passing && (harmless || !outcome.facts.sent)
      : outcome.status === 429 || (harmless && [408, 502, 503, 504].includes(outcome.status));
    if (worthIt && retries < RETRIES) {
      const wait = (broken ? undefined : retryAfter(outcome)) ?? 0.2 * 2 ** retries * (1 + Math.random());
      const affordable = wait <= LONGEST_WAIT && Date.now() + wait * 1000 < end;
      if (affordable && (await sleep(Math.ceil(wait * 1000), true, { signal }).catch(() => false))) continue;
    }
    if (broken) throw outcome;
    return outcome;
  }
}
