import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import * as oauth from "oauth4webapi";
import { Refusal } from "../../model/refusal.ts";
import { oauthVariable } from "../../model/settings/credentials.ts";
import { clip } from "../../model/words.ts";
import type { Tokens } from "../auth/grant.ts";
import { readUrl } from "../http/base-url.ts";
import type { Attempt } from "./attempt.ts";

const MINUTES = 10;

/** The authorization code flow with PKCE, whose answer comes to a port on this machine (RFC 8252). */
export async function logInByBrowser(attempt: Attempt): Promise<Tokens> {
  const { endpoints, issuer, clientId, asked, say } = attempt;
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  const challenge = await oauth.calculatePKCECodeChallenge(verifier);
  const server = createServer();
  try {
    const redirect = await listen(server, attempt);
    const url = new URL(endpoints.authorization_endpoint as string);
    const fields = {
      response_type: "code",
      client_id: clientId,
      redirect_uri: redirect,
      state,
      code_challenge: challenge,
      code_challenge_method: "S256",
      ...asked,
      // OpenID Connect gives a refresh token only where it has asked the person.
      prompt: asked.scope.split(" ").includes("offline_access") ? "consent" : undefined,
    };
    for (const [name, value] of Object.entries(fields)) if (value) url.searchParams.set(name, value);
    say(`Open this address in a browser to log in:\n${url.href}`);
    if (process.stderr.isTTY && process.stdin.isTTY) openBrowser(url.href);

    const code = codeIn(await answerTo(server, state), state, attempt);
    attempt.secrets.add(code);
    const grant = { grant_type: "authorization_code", code, redirect_uri: redirect, code_verifier: verifier };
    return await issuer.grant(endpoints.token_endpoint as string, grant, attempt.scheme.tokenMethod);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/** Gives the redirect URI: the one that is set, exactly as it is written, or else one on a free port. */
async function listen(server: Server, { setup: { index, env } }: Attempt): Promise<string> {
  const variable = oauthVariable(index, "redirect_uri");
  const given = readUrl(env, variable);
  const url = new URL(given ?? "http://127.0.0.1:0/callback");
  if (url.protocol !== "http:" || !["127.0.0.1", "localhost", "[::1]"].includes(url.hostname))
    throw new Refusal(`${variable} must be on this machine, as in http://127.0.0.1:8765/callback.`);
  await once(server.listen(Number(url.port || 80), url.hostname === "[::1]" ? "::1" : "127.0.0.1"), "listening").catch(
    ({ code }) => Promise.reject(new Refusal(`Cannot listen on ${url.host} (${code}). Check ${variable}.`)),
  );
  url.port = String((server.address() as AddressInfo).port);
  return given && new URL(given).port !== "0" ? (env[variable] as string).trim() : url.href;
}

/** The query of the first request with the right `state`. Any other is turned away, and the wait goes on. */
function answerTo(server: Server, state: string): Promise<URLSearchParams> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Refusal(`Nobody logged in within ${MINUTES} minutes.`)), MINUTES * 60_000).unref();
    server.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.split(/\?(.*)/s)[1]);
      const fits = query.get("state") === state;
      response.writeHead(fits ? 200 : 400, { "content-type": "text/plain; charset=utf-8", connection: "close" });
      if (fits) response.end("You can close this page, and return to the terminal.", () => resolve(query));
      else response.end("This is not the answer to the login that is waiting: its state differs.");
    });
  });
}

function codeIn(query: URLSearchParams, state: string, { endpoints, clientId }: Attempt): string {
  const reason = ["error", "error_description"].flatMap((name) => query.get(name) ?? []).join(": ");
  if (reason) throw new Refusal(`The issuer refused the login: ${clip(reason.replace(/\p{C}/gu, " "), 300)}`);
  // Without metadata there is no issuer's name to hold `iss` against.
  const known = { issuer: endpoints.issuer ?? query.get("iss") ?? (endpoints.token_endpoint as string) };
  try {
    const code = oauth.validateAuthResponse(known, { client_id: clientId }, query, state).get("code");
    if (code) return code;
  } catch (error) {
    throw new Refusal(`The issuer's answer is not valid: ${(error as Error).message}.`);
  }
  throw new Refusal("The issuer's answer has no code.");
}

/** The address has been printed, so nothing is lost where no browser opens. */
function openBrowser(url: string): void {
  const openers: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };
  const [program = "xdg-open", ...args] = openers[process.platform] ?? [];
  spawn(program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
