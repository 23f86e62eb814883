import { unescape as decode } from "node:querystring";
import { type Dispatcher, fetch, type Response } from "undici";
import { Refusal } from "../../../templates/model/refusal.ts";
import { loadDispatcher } from "../../../templates/runtime/index.ts";
import { Problem, problem } from "../../base/problem.ts";
import { LIMITS, MAX_BYTES, tooLarge } from "./limits.ts";
import { publicUrl } from "./location.ts";

interface Download {
  url: URL;
  /** Its user and password are sent to its origin alone. */
  login: URL;
  /** Throws if a redirect may not lead there. */
  admit(url: URL): void;
}

function headersFor(url: URL, login: URL): Record<string, string> {
  const accept = "application/json, application/yaml, */*;q=0.5";
  if (url.origin !== login.origin || !(login.username || login.password)) return { accept };
  const pair = Buffer.from(decode(`${login.username}:${login.password}`));
  return { accept, authorization: `Basic ${pair.toString("base64")}` };
}

async function bodyOf(response: Response, name: string): Promise<Buffer> {
  if (!response.ok) throw problem("unreadable", `The server answered with status ${response.status}.`, name);
  if (Number(response.headers.get("content-length")) > MAX_BYTES) throw tooLarge(name);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge(name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Fetches a file, and says where redirects led. */
export async function download({ url, login, admit }: Download): Promise<{ bytes: Buffer; url: URL }> {
  const name = publicUrl(url);
  let dispatcher: Dispatcher | undefined;
  const signal = AbortSignal.timeout(LIMITS.seconds * 1000);
  try {
    dispatcher = (await loadDispatcher()).openDispatcher(process.env);
    for (let hop = 0; hop <= LIMITS.redirects; hop++) {
      const headers = headersFor(url, login);
      const response = await fetch(publicUrl(url) + url.search, { dispatcher, signal, headers, redirect: "manual" });
      const next = response.status >= 300 && response.status < 400 && response.headers.get("location");
      if (!next) return { bytes: await bodyOf(response, name), url };
      url = new URL(next, url);
      if (!/^https?:$/.test(url.protocol)) throw problem("unreadable", "A redirect leads away from HTTP.", name);
      admit(url);
    }
    throw problem("unreadable", `More than ${LIMITS.redirects} redirects.`, name);
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (error instanceof Refusal) throw problem("unreadable", error.message, name);
    // The code alone, because an error's own message may quote the whole URL.
    const code = (error as { cause?: { code?: string } }).cause?.code ?? "the request failed";
    const cause = signal.aborted ? `no complete answer in ${LIMITS.seconds} seconds` : code;
    throw problem("unreadable", `Cannot fetch it: ${cause}.`, name);
  } finally {
    await dispatcher?.destroy();
  }
}
