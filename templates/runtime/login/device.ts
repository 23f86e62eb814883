import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../model/refusal.ts";
import { fieldsOf, readTokens, type Tokens } from "../auth/grant.ts";
import { describeRefusal } from "../http/reason.ts";
import type { Attempt } from "./attempt.ts";

/** The device flow (RFC 8628): the person enters a code on any machine, while this one asks until that is done. */
export async function logInByDevice({ endpoints, issuer, clientId, asked, secrets, say }: Attempt): Promise<Tokens> {
  const reply = await issuer.post(endpoints.device_authorization_endpoint as string, { client_id: clientId, ...asked });
  const field = fieldsOf(reply);
  const code = field("device_code");
  if (!code) throw new Refusal(`The issuer refused the device flow. ${describeRefusal(reply, secrets)}`);
  secrets.add(code);
  const printable = (text: string): string => text.replace(/\p{C}/gu, "");
  const address = field("verification_uri_complete") || field("verification_uri") || field("verification_url");
  say(`Open this address in any browser, and enter the code ${printable(field("user_code"))}:\n${printable(address)}`);

  const end = Date.now() + (Number(field("expires_in")) || 600) * 1000;
  let interval = Math.max(Number.parseFloat(field("interval") || "5") || 0, 0.1);
  const grant = { grant_type: "urn:ietf:params:oauth:grant-type:device_code", device_code: code };
  while (Date.now() < end) {
    await sleep(interval * 1000);
    const askedAt = Date.now();
    const answer = await issuer.post(endpoints.token_endpoint as string, grant);
    const error = fieldsOf(answer)("error");
    if (error === "slow_down") interval += 5;
    else if (error !== "authorization_pending") return readTokens(answer, secrets, askedAt);
  }
  throw new Refusal("The code has expired, and nobody logged in.");
}
