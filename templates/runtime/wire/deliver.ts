import { Refusal } from "../../model/refusal.ts";
import type { Keyring } from "../auth/keyring.ts";
import { Breakdown, type Exchange, type HttpReply, type HttpRequest, type Transport } from "../http/message.ts";
import { describeRefusal, type Hide } from "../http/reason.ts";
import { type Deadline, persist } from "../http/retry.ts";
import type { Cookies } from "./cookies.ts";
import { type Draft, followable } from "./request.ts";

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

interface Courier {
  transport: Transport;
  keyring: Keyring;
  deadline: Deadline;
  /** Absent for a request to another origin than the API's. */
  cookies?: Cookies;
  /** Takes hidden fields out of a refusal. */
  hide?: Hide;
}

const uncertain = ({ message, status }: Refusal): Refusal =>
  new Refusal(`${message} The write may have gone through: check before repeating it.`, { status, uncertain: true });

/** Takes a request through credentials, retries and redirects, to a success and the URL that gave it. */
export async function deliver(draft: Draft, exchange: Exchange, courier: Courier): Promise<[HttpReply, string]> {
  const { keyring } = courier;
  const { security, reply: expected } = exchange.step.operation;
  const writes = exchange.step.risk !== "read" && exchange.link === undefined;
  let { request } = draft;
  // Once abroad, always abroad: a stranger must not choose what is asked with our credentials.
  let abroad = false;
  // A 303 says that the write is done, and all that follows merely reads its outcome.
  let written = false;
  // A read follows a documented redirect for its content, and otherwise gives the redirect itself.
  let documented: [HttpReply, string] | undefined;
  try {
    for (let redirects = 0; ; redirects++) {
      const { origin } = new URL(request.url);
      abroad ||= origin !== draft.home;
      if (abroad) request = stripped(request, keyring);
      const reply = await sendSigned(
        request,
        abroad ? [] : security,
        !writes || written,
        abroad ? { ...courier, cookies: undefined } : courier,
      );
      const { status, headers } = reply;
      if ((status >= 200 && status < 300) || status === 304) {
        // A page for people is no content, and its address is what the caller needs.
        const isPage = /html/i.test(headers["content-type"] ?? "") && !/html/i.test(expected.mediaType ?? "");
        return documented && isPage ? documented : [reply, request.url];
      }
      if (redirects === 0 && expected.redirects?.includes(status) && headers.location !== undefined) {
        // The body of a redirect is as a rule a note for browsers.
        const body = headers["content-type"]?.includes("json") ? reply.body : new Uint8Array();
        // A 307 or a 308 asks for the write to be made elsewhere, so nothing is done yet.
        if (!writes || status < 307) documented = [{ ...reply, body }, request.url];
        if (writes && documented) return documented;
      }
      if (!REDIRECTS.includes(status) || headers.location === undefined) {
        const advice = abroad ? `The API pointed to ${origin}, which gets no credential.` : keyring.advise(security);
        const hint = status === 401 || status === 403 ? ` ${advice}` : "";
        throw new Refusal(`${describeRefusal(reply, keyring.secrets, courier.hide)}${hint}`.trim(), { status });
      }
      if (redirects === MOST_REDIRECTS) throw new Refusal("The API redirects too many times.", { status });
      const pending = writes && !written;
      written ||= writes && status === 303;
      request = redirected(request, status, followable(headers.location, request.url), pending);
    }
  } catch (error) {
    // Where the document promises content too, the API's own refusal of it is the outcome.
    if (documented && error instanceof Refusal && (abroad || expected.status >= 300)) return documented;
    if (!writes || !(error instanceof Refusal)) throw error;
    const status = error.status ?? 0;
    const doubtful =
      error instanceof Breakdown ? error.facts.sent : status === 302 || (status >= 500 && status !== 501);
    throw written || doubtful ? uncertain(error) : error;
  }
}

/** A 401 means that nothing was done, so even a write is sent again with a new token. */
async function sendSigned(request: HttpRequest, security: string[][], harmless: boolean, courier: Courier) {
  const { transport, keyring, deadline, cookies } = courier;
  for (let renewed = false; ; renewed = true) {
    const signed = await keyring.sign(request, security);
    async function attempt(): Promise<HttpReply> {
      const whole = cookies?.addTo(signed.request, request.headers.cookie, keyring.secrets) ?? signed.request;
      const answer = await transport(whole, deadline.signal);
      await cookies?.keep(request.url, answer);
      return answer;
    }
    const reply = await persist(attempt, harmless, deadline);
    if (reply.status !== 401 || renewed || !(await signed.discardTokens())) return reply;
  }
}

/** Any header but these two may be a secret, be it from an argument, the annotation file or a hook. */
function stripped({ method, url, headers }: HttpRequest, keyring: Keyring): HttpRequest {
  const kept = Object.entries(headers).filter(([name]) => name === "accept" || name === "user-agent");
  return { method, url: keyring.unsign(url), headers: Object.fromEntries(kept) };
}

function redirected(request: HttpRequest, status: number, url: string, write: boolean): HttpRequest {
  if (status === 303 || (status === 302 && !write && request.method !== "QUERY")) {
    const { "content-type": _, ...headers } = request.headers;
    return { method: request.method === "HEAD" ? "HEAD" : "GET", url, headers };
  }
  const { origin, pathname } = new URL(url);
  const leaves = origin !== new URL(request.url).origin;
  // After a 301 or 302, a GET would pass for the write's success, and a repeat might write twice.
  if (write ? leaves || status < 307 : leaves && request.body !== undefined)
    throw new Refusal(`HTTP ${status}: the redirect to ${origin}${pathname} was not followed.`, { status });
  return { ...request, url };
}
