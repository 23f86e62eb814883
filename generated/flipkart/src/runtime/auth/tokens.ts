import type { Environment } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import type { OAuthScheme } from "../../model/plan/scheme.ts";
import { Refusal } from "../../model/refusal.ts";
import { oauthVariable } from "../../model/settings/credentials.ts";
import { type Addresses, readUrl } from "../http/base-url.ts";
import type { HttpReply, Transport } from "../http/message.ts";
import { persist, withDeadline } from "../http/retry.ts";
import type { Secrets } from "../http/secrets.ts";
import type { Setting } from "../http/settings.ts";
import { userAgent } from "../http/user-agent.ts";
import type { Client } from "./credentials.ts";
import { doubtsClient, type Grant, grantRequests, readGrant } from "./grant.ts";

/** Seconds before its end at which a token is renewed. */
const EARLY = 300;

export interface AuthSetup {
  index: PlanIndex;
  env: Environment;
  addresses: Addresses;
  timeout: Setting<number>;
  /** Absent in mock mode, where nothing is signed. */
  network?: Transport;
}

/** Where a scheme's credential comes from. */
export interface Source {
  get(): string | Promise<string>;
  /** Present when a credential that the API refused can be replaced. */
  discard?(refused: string): void;
}

/** Fetches tokens as they are needed. A `ready` one is used until the API refuses it. */
export function tokenSource(
  scheme: OAuthScheme,
  holder: { client: Client; secrets: Secrets; ready?: string },
  { index, env, addresses, timeout, network }: Required<AuthSetup>,
): Source {
  const { client, secrets, ready } = holder;
  const override = readUrl(env, oauthVariable(index, "token_url"));
  let current = ready ? { token: ready, renewAt: Infinity, endsAt: Infinity } : undefined;
  let renewal: Promise<string> | undefined;
  let accepted = 0;

  // It has a deadline of its own, because one caller's cancellation must not fail the others who wait.
  const ask = (): Promise<Grant> =>
    withDeadline(timeout, undefined, async (deadline) => {
      const declared = (client.refreshToken && scheme.refreshUrl) || scheme.tokenUrl || scheme.refreshUrl || "";
      const requests = grantRequests(override ?? addresses.tokenUrl(declared), scheme, client, secrets);
      let first: HttpReply | undefined;
      for (const [way, request] of [...requests.entries()].slice(accepted)) {
        const headers = { ...request.headers, accept: "application/json", "user-agent": userAgent(index) };
        // A refresh token may be good for one use only.
        const harmless = !client.refreshToken;
        const reply = await persist(() => network({ ...request, headers }, deadline.signal), harmless, deadline);
        first ??= reply;
        if (doubtsClient(reply)) continue;
        const grant = readGrant(reply, secrets);
        accepted = way;
        return grant;
      }
      return readGrant(first as HttpReply, secrets);
    });

  async function renew(): Promise<string> {
    const asked = Date.now();
    try {
      const { token, lifetime, refreshToken } = await ask();
      for (const secret of [refreshToken, token]) if (secret) secrets.addToken(secret);
      if (client.refreshToken && refreshToken) client.refreshToken = refreshToken;
      const useful = lifetime > EARLY ? lifetime - EARLY : lifetime / 2;
      current = { token, renewAt: asked + useful * 1000, endsAt: asked + lifetime * 1000 };
      return token;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (current && Date.now() < current.endsAt) {
        // Renewing early leaves room for the issuer to fail, and to be left in peace for a while.
        current.renewAt = Math.min(Date.now() + 30_000, current.endsAt);
        return current.token;
      }
      const settings = client.refreshToken ? (["refresh_token"] as const) : (["client_id", "client_secret"] as const);
      const variables = settings.map((setting) => oauthVariable(index, setting)).join(" and ");
      throw new Refusal(`The token request with ${variables} failed. ${error.message}`);
    }
  }

  return {
    get() {
      if (current && Date.now() < current.renewAt) return current.token;
      renewal ??= renew().finally(() => {
        renewal = undefined;
      });
      return renewal;
    },
    discard(refused) {
      if (current?.token === refused) current = undefined;
    },
  };
}
