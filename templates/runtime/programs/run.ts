import { type ApiRequest, type Failure, LIMITS, type Output, type Pause } from "../sandbox/guest/messages.ts";
import type { Sandbox } from "../sandbox/pool.ts";
import type { Calls } from "./calls.ts";
import { digestOf, type Entry, type Journal } from "./journal.ts";

/** How a run ended. */
export interface Ending {
  output?: Output;
  failure?: Failure;
  /** How many calls were still to be made when the program returned. They have been made since. */
  unawaited: number;
  /** How many timers were dropped, because the program had returned and they were far from due. */
  droppedTimers: number;
}

/** When a timer is due, on the program's clock and on the real one. */
interface Timer {
  now: number;
  due: number;
}

const LONGEST_TIMER_AFTER_RETURN_MS = 2000;

/** Runs a program to its end: first through the answers in its journal, then with calls of its own. */
export async function runProgram(
  sandbox: Sandbox,
  journal: Journal,
  calls: Calls,
  signal: AbortSignal,
): Promise<Ending> {
  const queued = new Map<number, ApiRequest>();
  const timers = new Map<number, Timer>();
  const running = new Set<Promise<void>>();
  const answers: Record<"real" | "rehearsed", Entry[]> = { real: [], rehearsed: [] };
  let [now, made, unawaited, mayBeReal, replied] = [journal.start, 0, 0, 0, 0];
  let returned = false;
  let failure: Failure | undefined;
  let wake = (): void => {};

  function stop(message: string): void {
    failure ??= { message };
    wake();
  }

  function absorb(pause: Pause): void {
    for (const request of pause.requests) {
      if ("action" in request) queued.set(request.id, request);
      else timers.set(request.id, { now: now + request.milliseconds, due: Date.now() + request.milliseconds });
      if ("action" in request && returned) unawaited++;
      if ("action" in request && ++made > LIMITS.calls) stop(`A program may make ${LIMITS.calls} calls.`);
    }
    for (const id of pause.cleared) timers.delete(id);
    if (pause.returned && !returned) unawaited = queued.size + running.size + answers.real.length;
    returned = pause.returned;
    failure ??= pause.failure;
  }

  async function deliver({ id, delivery, now: time }: Entry): Promise<void> {
    now = Math.max(now, time);
    replied += delivery.value?.length ?? 0;
    if (replied > LIMITS.replyMegabytes * 2 ** 20)
      return stop(`A program may read ${LIMITS.replyMegabytes} MB of replies.`);
    absorb(await sandbox({ kind: "answer", answer: { id, ...delivery }, now }));
  }

  function start(request: ApiRequest): void {
    const isBeforeRehearsal = Number(calls.held.length === 0);
    queued.delete(request.id);
    mayBeReal += isBeforeRehearsal;
    const task = calls.make(request).then((answer) => {
      running.delete(task);
      mayBeReal -= isBeforeRehearsal;
      if (!answer) return stop("The rehearsal has nothing more to show.");
      const entry = { id: request.id, asked: digestOf(request), now, delivery: answer.delivery };
      answers[answer.real ? "real" : "rehearsed"].push(entry);
      wake();
    });
    running.add(task);
  }

  function firstTimer(): [number, Timer] | undefined {
    let first: [number, Timer] | undefined;
    for (const each of timers) if (!first || each[1].due < first[1].due) first = each;
    return first;
  }

  /** The next answer to deliver, if one is ready. Every real one goes before the rehearsal's, so that a replay is exact. */
  function nextAnswer(): Entry | undefined {
    const isRehearsal = calls.held.length > 0;
    const [id, timer] = firstTimer() ?? [];
    const isDue = timer && (isRehearsal ? running.size + answers.rehearsed.length === 0 : timer.due <= Date.now());
    const fired = id !== undefined && isDue && answers.real.length === 0 && timers.delete(id);
    const entry = fired ? { id, asked: "", now: timer.now, delivery: {} } : answers.real.shift();
    if (entry && !(fired && isRehearsal)) journal.entries.push(entry);
    return entry ?? (mayBeReal === 0 ? answers.rehearsed.shift() : undefined);
  }

  const cancel = (): void => stop("The call was cancelled.");
  const watchdog = setTimeout(stop, LIMITS.totalSeconds * 1000, `The program ran for ${LIMITS.totalSeconds} s.`);
  signal.addEventListener("abort", cancel);
  absorb(await sandbox({ kind: "start", code: journal.code, seed: journal.seed, now }));

  for (const entry of [...journal.entries]) {
    const request = queued.get(entry.id);
    if (request ? digestOf(request) !== entry.asked : !timers.has(entry.id))
      stop("The program took another course than before, so nothing more was sent.");
    if (failure) break;
    queued.delete(entry.id);
    timers.delete(entry.id);
    await deliver(entry);
  }

  while (!failure && !signal.aborted) {
    for (const request of queued.values()) if (running.size < LIMITS.parallelCalls) start(request);
    const entry = nextAnswer();
    if (entry) {
      await deliver(entry);
      continue;
    }
    const wait = Math.min(LIMITS.totalSeconds * 2000, (firstTimer()?.[1].due ?? Infinity) - Date.now());
    if (running.size === 0 && returned && wait > LONGEST_TIMER_AFTER_RETURN_MS) break;
    if (running.size + timers.size === 0) stop("The program waits for a promise that nothing will settle.");
    else if (running.size === 0 && wait > LIMITS.totalSeconds * 1000)
      stop(`A program may run for ${LIMITS.totalSeconds} s.`);
    else
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, wait);
        wake = () => resolve(clearTimeout(timer));
      });
  }

  // Writes under way are left to finish, so that what is said of them is true.
  calls.abandonReads();
  await Promise.all(running);
  journal.entries.push(...answers.real);
  clearTimeout(watchdog);
  signal.removeEventListener("abort", cancel);
  const last = await sandbox({ kind: "finish" });
  return { output: last.output, failure: failure ?? last.failure, unawaited, droppedTimers: timers.size };
}
