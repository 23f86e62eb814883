import { MessageChannel, Worker } from "node:worker_threads";
import { type HelpRequest, LIMITS, type Order, type Pause } from "./guest/messages.ts";

/** Gives an order to the program. A worker that had to be ended answers with a failure. */
export type Sandbox = (order: Order) => Promise<Pause>;
type Help = (phrases: string[]) => Promise<string>;

interface Thread {
  ask(order: Order, help: Help): Promise<Pause>;
  alive: boolean;
  idleTimer?: NodeJS.Timeout;
  end(): void;
}

/** Further programs wait for their turn. One caller cannot take every thread. */
const MOST_THREADS = { inAll: 12, perCaller: 8 };
const MOST_IDLE = 2;
const IDLE_MS = 5 * 60_000;
/** QuickJS stops most programs itself. One that is stuck in a single built-in function can only be ended from here. */
const STUCK_MS = (LIMITS.computeSeconds + 2) * 1000;

const idle = new Set<Thread>();
/** The caller of each program that has a thread. */
const busy: string[] = [];
const waiting: (() => void)[] = [];

function startThread(script: URL): Thread {
  const { port1, port2: helpPort } = new MessageChannel();
  const helpReady = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(script, {
    workerData: { helpPort, helpReady },
    transferList: [helpPort],
    env: {},
    execArgv: [],
    // QuickJS must meet its own limit on recursion before the thread meets this one.
    resourceLimits: { stackSizeMb: 32 },
  });
  let current: { help: Help; resolve(pause: Pause): void } | undefined;

  function fail(message: string): void {
    thread.end();
    current?.resolve({ requests: [], cleared: [], returned: false, failure: { message } });
  }

  worker.on("error", (error: Error) => fail(`The sandbox failed: ${error.message}`));
  worker.on("message", async (message: Pause | HelpRequest) => {
    if (!("phrases" in message)) return current?.resolve(message);
    port1.postMessage(await current?.help(message.phrases).catch(String));
    Atomics.store(helpReady, 0, 1);
    Atomics.notify(helpReady, 0);
  });
  worker.unref();

  const thread: Thread = {
    alive: true,
    end() {
      thread.alive = false;
      idle.delete(thread);
      worker.terminate();
    },
    ask(order, help) {
      const timer = setTimeout(fail, STUCK_MS, `The program computed for more than ${LIMITS.computeSeconds} s.`);
      return new Promise<Pause>((resolve) => {
        current = { help, resolve };
        if (thread.alive) worker.postMessage(order);
        else fail("The sandbox has ended.");
      }).finally(() => clearTimeout(timer));
    },
  };
  return thread;
}

const hasRoomFor = (caller: string): boolean =>
  busy.length < MOST_THREADS.inAll && busy.filter((other) => other === caller).length < MOST_THREADS.perCaller;

/** Lends a worker thread for one program of a caller. `script` is the built worker. */
export async function withSandbox<T>(
  script: URL,
  caller: string,
  help: Help,
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  while (!hasRoomFor(caller)) await new Promise<void>((resolve) => waiting.push(resolve));
  busy.push(caller);
  const thread = [...idle].at(-1) ?? startThread(script);
  idle.delete(thread);
  clearTimeout(thread.idleTimer);
  try {
    return await work(async (order) => {
      const pause = await thread.ask(order, help);
      // Ending the thread is the only way to give the memory back at once.
      if (pause.failure?.message.endsWith(" MB.")) thread.end();
      return pause;
    });
  } finally {
    // Each idle thread holds memory, and few programs run at once.
    if (thread.alive && idle.size < MOST_IDLE) idle.add(thread);
    else thread.end();
    thread.idleTimer = setTimeout(thread.end, IDLE_MS).unref();
    busy.splice(busy.indexOf(caller), 1);
    for (const wake of waiting.splice(0)) wake();
  }
}
