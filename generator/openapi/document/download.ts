import { type Dispatcher, fetch, type Response } from "undici";
import { Refusal } from "../../../templates/model/refusal.ts";
import { loadDispatcher } from "../../../templates/runtime/index.ts";
import { Problem, problem } from "../../base/problem.ts";
import { LIMITS, MAX_BYTES, tooLarge } from "./limits.ts";
import { publicUrl } from "./location.ts";
import type { Login } from "./login.ts";

const ACCEPT = "application/json, application/yaml, */*;q=0.5";
/** Some hosts answer 404 for what is private. */
const MAY_NEED_LOGIN = [401, 403, 404];
const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(?:GET_ISSUER|VERIFY)/;
const SIGN_IN = /password|\b(?:log|sign)[ _-]?(?:in|on)\b|\b(?:sso|saml|oauth)/i;

async function bodyOf(response: Response, name: string): Promise<Buffer> {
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

/** The code alone, because an error's own message may quote the whole URL or a header. */
function causeOf(error: unknown): string {
  const code = (error as { cause?: { code?: string } }).cause?.code ?? "the request failed";
  return UNKNOWN_AUTHORITY.test(code)
    ? `its certificate is from an unknown authority (${code}). Set NODE_EXTRA_CA_CERTS to the authority's PEM file`
    : code;
}

/** Fetches a file, and says where redirects led. `admit` throws if one may not lead there. */
export async function download(
  source: URL,
  login: Login,
  admit: (url: URL) => void,
): Promise<{ bytes: Buffer; url: URL }> {
  const name = publicUrl(source);
  let url = source;
  function failure(cause: string, wantsLogin = false): Problem {
    const led = url === source ? "" : `It redirects to ${publicUrl(url).replace(/;.*/, "")}. `;
    const signsIn = url !== source && SIGN_IN.test(url.host + url.pathname);
    const advice = wantsLogin || signsIn ? ` ${login.advice(signsIn ? source : url)}` : "";
    return problem("unreadable", led + cause + advice, name);
  }

  let dispatcher: Dispatcher | undefined;
  const signal = AbortSignal.timeout(LIMITS.seconds * 1000);
  try {
    dispatcher = (await loadDispatcher()).openDispatcher(process.env);
    for (let hop = 0; hop <= LIMITS.redirects; hop++) {
      const headers = { accept: ACCEPT, ...login.headersFor(url) };
      const response = await fetch(publicUrl(url) + url.search, { dispatcher, signal, headers, redirect: "manual" });
      const { ok, status } = response;
      const next = status >= 300 && status < 400 && response.headers.get("location");
      if (!next) {
        if (!ok) throw failure(`The server answered with status ${status}.`, MAY_NEED_LOGIN.includes(status));
        const bytes = await bodyOf(response, name);
        const start = bytes.toString("utf8", 0, 100_000);
        if (/^\s*<(?!<)/.test(start) && (url !== source || SIGN_IN.test(start)))
          throw failure("The answer is an HTML page, perhaps to sign in, and not a JSON or YAML file.", true);
        return { bytes, url };
      }
      const onward = new URL(next, url);
      if (!/^https?:$/.test(onward.protocol)) throw failure("A redirect leads away from HTTP.");
      admit(onward);
      url = onward;
    }
    throw failure(`More than ${LIMITS.redirects} redirects.`, true);
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (error instanceof Refusal) throw failure(error.message);
    throw failure(
      `Cannot fetch it: ${signal.aborted ? `no complete answer in ${LIMITS.seconds} seconds` : causeOf(error)}.`,
    );
  } finally {
    await dispatcher?.destroy();
  }
}
