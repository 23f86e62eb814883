import { PassThrough, Writable } from "node:stream";
import { setImmediate, setTimeout } from "node:timers/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Engine } from "../engine/engine.ts";
import type { HandleStore } from "../handles/store.ts";
import { createMcpServer } from "./server.ts";

// Clients wait about two seconds between closing stdin and killing the process.
const GRACE_MS = 1500;

/** Returns the only way to the real stdout. Whatever else is written there, as by a hook, goes to stderr. */
export function reserveStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const output = new Writable({ decodeStrings: false, write });
  process.stdout.on("error", (error) => output.destroy(error));
  // Each reply that waits for a slow reader adds listeners.
  return output.setMaxListeners(0);
}

/** Serves one client of either protocol era, and resolves when it has gone and all replies are written. */
export async function serveOverStdio(engine: Engine, store: HandleStore, output: Writable): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const call: Engine["call"] = (...given) => {
    const result = engine.call(...given).finally(() => running.delete(result));
    running.add(result);
    return result;
  };

  // The SDK drops calls under way when its input ends, which would leave `cat requests | server` unanswered.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  process.stdin.once("end", async () => {
    await setImmediate();
    await Promise.race([Promise.all(running), setTimeout(GRACE_MS)]);
    await setImmediate();
    input.end();
  });

  const transport = new StdioServerTransport(input, output);
  serveStdio(() => createMcpServer({ ...engine, call }, store, { id: "local", remote: false }), {
    transport,
    onerror: ({ name, message }) =>
      console.error(`${engine.name}: ${name === "ZodError" ? "ignored a line that is not JSON-RPC" : message}`),
  });
  const { onclose } = transport;
  await new Promise<void>((closed) => {
    transport.onclose = () => {
      onclose?.();
      output.end(closed);
    };
  });
}
