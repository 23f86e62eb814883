import { promisify } from "node:util";
import { brotliDecompress, constants, inflateRaw, unzip } from "node:zlib";
import type { Dispatcher } from "undici";
import { type Environment, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { openDispatcher } from "./dispatcher.ts";
import { Breakdown, type HttpReply, type HttpRequest, type Transport } from "./message.ts";
import { type Listener, listen, wholeEvents } from "./open-reply.ts";
import { bytesIn, overLimit, type Setting } from "./settings.ts";
import { readTls } from "./tls.ts";

/** One request and its reply, over connections that are kept alive. It follows and repeats nothing. */
export function openNetwork({ name }: PlanIndex, env: Environment, size: Setting<number>): Transport {
  const dispatcher = openDispatcher(env, readTls(name, env));
  return async (request, signal) => decompress(await dispatch(dispatcher, request, signal, size, name), size);
}

const tooLarge = (size: Setting<number>, status: number): Breakdown =>
  new Breakdown(`The reply (HTTP ${status}) ${overLimit(size)}.`, { sent: true });

function dispatch(via: Dispatcher, request: HttpRequest, signal: AbortSignal, size: Setting<number>, name: string) {
  const { origin, host, pathname, search } = new URL(request.url);
  return new Promise<HttpReply>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let head: Omit<HttpReply, "body"> = { status: 0, headers: {} };
    let received = 0;
    let listener: Listener | undefined;
    let hangUp: ((error: Error) => void) | undefined;
    function release(): void {
      signal.removeEventListener("abort", interrupt);
      listener?.stop();
    }
    function fail(error: Error): void {
      release();
      reject(error);
      hangUp?.(error);
    }
    function cut(): void {
      release();
      resolve({ ...head, body: Buffer.concat(chunks), open: true });
      hangUp?.(new Error("The reply stayed open."));
    }
    const interrupt = (): void =>
      listener?.isUsable() ? cut() : fail(new Breakdown(signal.reason, { sent: hangUp !== undefined }));
    if (signal.aborted) return interrupt();
    signal.addEventListener("abort", interrupt);
    const options = {
      origin,
      path: pathname + search,
      method: request.method as Dispatcher.HttpMethod,
      headers: { "accept-encoding": "gzip, br", ...request.headers },
      body: request.body,
    };
    via.dispatch(options, {
      // Called just before the first byte is written: until then, the API has certainly seen nothing.
      onConnect(abort) {
        if (signal.aborted) abort();
        else hangUp = abort;
      },
      onHeaders(status, raw) {
        head = { status, ...readHeaders(raw as Buffer[]) };
        if (status >= 200 && status < 300) listener = listen(request, head.headers, chunks, cut);
        return true;
      },
      onData(chunk) {
        chunks.push(chunk);
        received += chunk.length;
        if (received > bytesIn(size)) fail(tooLarge(size, head.status));
        return true;
      },
      onComplete() {
        release();
        resolve({ ...head, body: Buffer.concat(chunks) });
      },
      onError: (error) => fail(explain(error, host, hangUp !== undefined, name)),
    });
  });
}

function readHeaders(raw: Buffer[]): Pick<HttpReply, "headers" | "cookies"> {
  const headers = new Map<string, string>();
  const cookies: string[] = [];
  for (let at = 0; at < raw.length; at += 2) {
    const [name, value] = [String(raw[at]).toLowerCase(), String(raw[at + 1])];
    const earlier = headers.get(name);
    if (name === "set-cookie") cookies.push(value);
    else headers.set(name, earlier === undefined || earlier === value ? value : `${earlier}, ${value}`);
  }
  return { headers: Object.fromEntries(headers), cookies };
}

function explain(error: NodeJS.ErrnoException, host: string, sent: boolean, name: string): Breakdown {
  const code = error.code ?? "";
  const cause = /^E[A-Z_]+$/.test(code) && !code.startsWith("ERR_") ? code : error.message.trim();
  const hint = /SELF_SIGNED|UNABLE_TO_/.test(code)
    ? ` For a private CA, set ${variableName(name, "ca_cert")}.`
    : /ALERT.*CERTIFICATE|ALERT_UNKNOWN_CA/.test(code)
      ? ` Check ${variableName(name, "client_cert")}.`
      : "";
  const message = `${sent ? "Lost the connection to" : "Cannot reach"} ${host} (${cause}).${hint}`;
  return new Breakdown(message, { sent, passing: sent || /^(?:ECONNRESET|EAI_AGAIN|UND_ERR_SOCKET)$/.test(code) });
}

async function decompress(reply: HttpReply, size: Setting<number>): Promise<HttpReply> {
  let { body } = reply;
  const codings = reply.headers["content-encoding"]?.toLowerCase().match(/gzip|deflate|\bbr\b/g) ?? [];
  try {
    for (const coding of body.length > 0 ? codings.slice(-2).reverse() : []) {
      // Some servers leave the zlib header off `deflate`.
      const bare = coding === "deflate" && (body[0] ?? 0) % 16 !== 8;
      const inflate = bare ? inflateRaw : unzip;
      const expand = coding === "br" ? brotliDecompress : inflate;
      const unfinished = coding === "br" ? constants.BROTLI_OPERATION_FLUSH : constants.Z_SYNC_FLUSH;
      const finishFlush = reply.open ? unfinished : undefined;
      body = await promisify<Uint8Array, object, Buffer>(expand)(body, { maxOutputLength: bytesIn(size), finishFlush });
    }
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(size, reply.status);
    throw new Breakdown(`The reply (HTTP ${reply.status}) is not valid ${codings.join(", ")}.`, { sent: true });
  }
  return { ...reply, body: reply.open ? wholeEvents(body, reply.headers["content-type"]) : body };
}
