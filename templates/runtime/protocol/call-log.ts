import type { Block, Result } from "../contract/result.ts";
import type { Engine } from "../engine/engine.ts";

function bytesOf(block: Block): number {
  if (block.type === "text") return Buffer.byteLength(block.text);
  return Buffer.byteLength(block.type === "image" ? block.data : block.uri);
}

function outcomeOf({ question, isError }: Result, signal: AbortSignal): string {
  if (signal.aborted) return "cancelled";
  if (question) return "asked";
  return isError ? "error" : "ok";
}

/** The same engine, writing one line of JSON a call. Nothing that a caller or the API wrote gets into it, and no token. */
export function withCallLog(engine: Engine, log: (line: string) => void): Engine {
  return {
    ...engine,
    async call(tool, args, caller) {
      const started = performance.now();
      const result = await engine.call(tool, args, caller);
      const { action = null, status = null, rawBytes } = result.trace;
      const line = {
        time: new Date().toISOString(),
        caller: caller.subject,
        action,
        outcome: outcomeOf(result, caller.signal),
        status,
        ms: Math.round((performance.now() - started) * 10) / 10,
        raw_bytes: rawBytes,
        returned_bytes: result.content.reduce((sum, block) => sum + bytesOf(block), 0),
      };
      log(JSON.stringify(line));
      return result;
    },
  };
}
