import { createHash } from "node:crypto";
import { EvalFlags, type JSValueHandle, MAX_STACK_SIZE, QuickJS } from "quickjs-wasi";
import encoding from "quickjs-wasi/encoding.so";
import wasm from "quickjs-wasi/quickjs.wasm";
import { BORROWED } from "./borrowed.ts";
import { installBytes } from "./guest/bytes.ts";
import { connectHost } from "./guest/host.ts";
import { type Failure, LIMITS, type Order, type Pause } from "./guest/messages.ts";
import { installNumbers } from "./guest/numbers.ts";
import { installProgram } from "./guest/program.ts";
import { watchReplies } from "./guest/replies.ts";
import { installCrypto, installLocales, installUrl } from "./guest/web.ts";
import { readingsOf } from "./source.ts";

/** One program in a QuickJS of its own. */
export type Machine = (order: Order) => Pause;

const FILE = "program";
const compiled = Promise.all([WebAssembly.compile(wasm), WebAssembly.compile(encoding)]);

const SETUP = `(call, readsBytes, writesBytes) => {
  const host = (${connectHost})(call);
  (${installBytes})(readsBytes, writesBytes);
  (${installUrl})(host);
  (${installLocales})(host);
  (${installCrypto})(host);
  const { parse } = JSON;
  const numbers = (${installNumbers})();
  return (${installProgram})(host, (${watchReplies})(parse, numbers), numbers, ${LIMITS.outputCharacters});
}`;
let setupBytecode: Uint8Array | undefined;

const EXPLANATIONS: [RegExp, string][] = [
  [/^InternalError: interrupted/, `The program computed for more than ${LIMITS.computeSeconds} s.`],
  [/^InternalError: (out of memory|string too long)/, `The program needed more than ${LIMITS.memoryMegabytes} MB.`],
  [/^\w+Error: (Maximum call stack|stack overflow)/, "The program's calls are nested too deep."],
  [/\b(fetch|require|process|Deno) is not defined|could not load module/, "A program has only api() and help()."],
];

function failureOf(text = "", stack: unknown = ""): Failure {
  const message = EXPLANATIONS.find(([pattern]) => pattern.test(text))?.[1] ?? text.replace(/^Error: /, "");
  const line = new RegExp(`\\b${FILE}:(\\d+)`).exec(String(stack))?.[1];
  return { message: message.slice(0, 4000), line: line ? Number(line) : undefined };
}

export async function openMachine(start: number, seed: string, help: (phrases: string[]) => string): Promise<Machine> {
  const [module, extension] = await compiled;
  const unhandled = new Map<number, Failure>();
  let pause: Pause = { requests: [], cleared: [], returned: false };
  let [now, deadline, left] = [start, Infinity, LIMITS.computeSeconds * 1000];
  let controls: JSValueHandle;
  let draws = 0;

  const vm = await QuickJS.create({
    wasm: module,
    extensions: [{ name: "encoding", wasm: extension }],
    memoryLimit: LIMITS.memoryMegabytes * 2 ** 20,
    maxStackSize: MAX_STACK_SIZE,
    timezoneOffset: 0,
    interruptHandler: () => performance.now() > deadline,
    onUnhandledRejection(promise: JSValueHandle, reason: JSValueHandle, isHandled: boolean) {
      if (isHandled) unhandled.delete(promise.identity);
      else {
        const stack = reason.isError ? reason.getProp("stack").consume(String) : "";
        // Kept alive, so that no later promise gets the same identity.
        unhandled.set(promise.dup().identity, failureOf(reason.toString(), stack));
      }
    },
    wasi: (memory: WebAssembly.Memory) => ({
      clock_time_get(_clock: number, _precision: bigint, result: number): number {
        new DataView(memory.buffer).setBigUint64(result, BigInt(Math.round(now * 1000)) * 1000n, true);
        return 0;
      },
    }),
  });

  const functions: Record<string, (...args: never[]) => unknown> = {
    ...BORROWED,
    help,
    // Drawn from the seed, so that a replay gets the same bytes.
    randomBytes(length: number) {
      if (length > 65_536) throw new RangeError("getRandomValues gives up to 65536 bytes.");
      return [...createHash("shake256", { outputLength: length }).update(`${seed} ${draws++}`).digest()];
    },
    request(request: Pause["requests"][number]) {
      if (request.id > 10 * LIMITS.calls) throw new RangeError(`A program may make ${LIMITS.calls} calls.`);
      pause.requests.push(request);
    },
    clear: (id: number) => pause.cleared.push(id),
    returned: () => Object.assign(pause, { returned: true }).returned,
    failed: (text: string, stack: unknown) => void Object.assign(pause, { failure: failureOf(text, stack) }),
  };

  function invoke(method: string, ...args: (JSValueHandle | string | undefined)[]): JSValueHandle {
    const handles = args.map((arg) => (typeof arg === "string" ? vm.newString(arg) : (arg ?? vm.undefined).dup()));
    const result = vm.callFunction(controls.getProp(method), controls, ...handles);
    for (const handle of handles) handle.dispose();
    return result;
  }

  function begin(code: string): void {
    const call = vm.newFunction("host", (name, args) => {
      const value = Reflect.apply(functions[String(name)] as () => unknown, null, JSON.parse(String(args)));
      return vm.newString(JSON.stringify(value ?? null));
    });
    const mentions = (names: RegExp): JSValueHandle => (names.test(code) ? vm.true : vm.false);
    const flags = [mentions(/charCodeAt|codePointAt|\bescape\(/), mentions(/fromCharCode|fromCodePoint|unescape\(/)];
    setupBytecode ??= vm.compile(SETUP, "setup");
    controls = vm.callFunction(vm.evalBytecode(setupBytecode), vm.undefined, call, ...flags);
    invoke("follow", vm.evalBytecode(compile(code)));
  }

  function compile(code: string): Uint8Array {
    let fault: unknown;
    for (const reading of readingsOf(code))
      try {
        return vm.compile(reading(), FILE, EvalFlags.ASYNC);
      } catch (error) {
        fault = error;
      }
    const { message, stack, loc } = fault as Error & { loc?: { line: number } };
    const imports = /^\s*import\s/m.test(code);
    const cause = new SyntaxError(imports ? "could not load module" : message.replace(/ \(\d+:\d+\)$/, ""));
    throw Object.assign(cause, { stack: loc ? `${FILE}:${loc.line}` : stack });
  }

  return (order) => {
    pause = { requests: [], cleared: [], returned: pause.returned };
    // A program that ran out of time still gets a moment to show what it logged.
    deadline = performance.now() + (order.kind === "finish" ? Math.max(left, 500) : left);
    try {
      if (order.kind === "finish") {
        pause.output = JSON.parse(invoke("output").toString());
        pause.failure = [...unhandled.values()][0];
        return pause;
      }
      now = order.now;
      if (order.kind === "start") begin(order.code);
      else invoke("answer", JSON.stringify({ ...order.answer, value: undefined }), order.answer.value);
      vm.executePendingJobs();
    } catch (error) {
      pause.failure ??= failureOf(
        String(error).replace(/^Error: (Job execution error: )?/, ""),
        (error as Error).stack,
      );
    }
    left = deadline - performance.now();
    if (left < 0) pause.failure = { ...pause.failure, message: failureOf("InternalError: interrupted").message };
    return pause;
  };
}
