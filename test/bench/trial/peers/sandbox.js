// What both peers share: a QuickJS sandbox and a way to send requests. They run as `node PEER.js DOCUMENT BASE_URL`.
import { readFileSync } from "node:fs";
import { QuickJS } from "quickjs-wasi";

const [file, baseUrl] = process.argv.slice(2);
export const document = JSON.parse(readFileSync(file, "utf8"));

const asset = (name) => readFileSync(new URL(import.meta.resolve(`quickjs-wasi/${name}`)));
const wasm = await WebAssembly.compile(asset("quickjs.wasm"));
const extensions = ["encoding", "structured-clone"].map((name) => ({ name, wasm: asset(`${name}.so`) }));
const TIME_LIMIT_MS = 120_000;

/** Gives the reply's JSON or text, and throws on a refusal. The path may repeat the base path. */
export async function request({ method = "GET", path, query = {}, body, contentType = "application/json", rawBody }) {
  const base = new URL(baseUrl);
  const prefix = base.pathname.replace(/\/$/, "");
  const relative = path.replace(base.origin, "").replace(/^\/?/, "/");
  const url = new URL(base.origin + (relative.startsWith(`${prefix}/`) ? "" : prefix) + relative);
  for (const [name, value] of Object.entries(query ?? {})) url.searchParams.append(name, value);
  const sent = rawBody ? body : JSON.stringify(body);
  const reply = await fetch(url, { method, headers: { "content-type": contentType }, body: sent });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
  if (!text) return { status: reply.status };
  return reply.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
}

const PRELUDE = `
const __logs = [];
const __text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
globalThis.console = { log: (...values) => __logs.push(values.map(__text).join(" ")) };
const __request = async (options) => {
  const { value, error } = JSON.parse(await __send(JSON.stringify(options)));
  if (error) throw new Error(error);
  return value;
};`;

/** Calls the function that `code` spells, after `setup`, which can use `__request`. Gives {result, logs} or {error}. */
export async function evaluate(setup, code, send = request) {
  const deadline = Date.now() + TIME_LIMIT_MS;
  const vm = await QuickJS.create({ wasm, extensions, interruptHandler: () => Date.now() > deadline });
  const pending = new Set();
  const host = vm.newFunction("send", (options) => {
    const deferred = vm.newPromise();
    const sending = send(JSON.parse(options.toString()))
      .then(
        (value) => ({ value }),
        (error) => ({ error: error.message }),
      )
      .then((outcome) => {
        pending.delete(sending);
        deferred.resolve(vm.newString(JSON.stringify(outcome)));
        vm.executePendingJobs();
      });
    pending.add(sending);
    return deferred.handle;
  });
  vm.setProp(vm.global, "__send", host);
  try {
    vm.evalCode(`${PRELUDE}${setup};
      (async () => JSON.stringify({ result: await (${code}\n)(), logs: __logs }))()
        .catch((error) => JSON.stringify({ error: String(error) }))
        .then((outcome) => { globalThis.__outcome = outcome; });`);
    vm.executePendingJobs();
    while (pending.size > 0) await Promise.all(pending);
    return JSON.parse(vm.evalCode(`globalThis.__outcome ?? '{"error":"The function never finished."}'`).toString());
  } catch (error) {
    return { error: error.message };
  } finally {
    await Promise.allSettled(pending);
    vm.dispose();
  }
}
