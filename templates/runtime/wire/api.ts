import type { Environment } from "../../model/environment.ts";
import type { Json } from "../../model/json.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { openKeyrings } from "../auth/callers.ts";
import type { AuthSetup } from "../auth/issuer.ts";
import type { Keyring } from "../auth/keyring.ts";
import type { Caller } from "../contract/caller.ts";
import type { HookCall, Hooks } from "../contract/hooks.ts";
import { refuseMarks } from "../hiding/marks.ts";
import { mask } from "../hiding/mask.ts";
import { maskText } from "../hiding/mask-text.ts";
import type { Rules } from "../hiding/rules.ts";
import { readAddresses } from "../http/base-url.ts";
import { readContent } from "../http/content.ts";
import { failureInside } from "../http/failure.ts";
import type { Exchange, Network, Reply, Transport } from "../http/message.ts";
import { describeRefusal, type Hide } from "../http/reason.ts";
import { withDeadline } from "../http/retry.ts";
import { readWireSettings } from "../http/settings.ts";
import { keepCookies } from "./cookies.ts";
import { deliver } from "./deliver.ts";
import { checkHeaders } from "./headers.ts";
import { type Described, describeRequest } from "./preview.ts";
import { draftRequest, usualHeaders } from "./request.ts";

export interface ApiClient {
  /** `rules` say what to hide in a refusal. A success comes whole, apart from credentials. */
  send(exchange: Exchange, caller: Caller, call: HookCall, rules?: Rules): Promise<Reply>;
  /** What would be sent, without secrets. It refuses what `send` would refuse, and sends nothing. */
  describe(exchange: Exchange, caller: Caller, call: HookCall): Promise<Described>;
  redact(text: string, caller: Caller): string;
}

interface ApiOptions {
  index: PlanIndex;
  /** Finds the schemas that tell which fields of a body are files. */
  lookup: SchemaLookup;
  env: Environment;
  hooks?: Hooks;
  /** Stands in for the network. No credential or base URL is then needed. */
  mock?: Network;
  scopesOf?: AuthSetup["scopesOf"];
}

/** Throws a `Refusal` for a bad setting. The network's code is loaded by the first live request. */
export function connectApi({ index, lookup, env, hooks, mock, scopesOf }: ApiOptions): ApiClient {
  const settings = readWireSettings(index, env);
  const addresses = readAddresses(index, env, mock !== undefined);
  const wiring = { index, lookup, addresses, settings, hooks };
  const cookiesOf = keepCookies();
  let opened: Promise<Transport> | undefined;
  const network: Transport = async (request, signal) => {
    opened ??= import("../http/network.ts").then(({ openNetwork }) => openNetwork(index, env, settings.size));
    return (await opened)(request, signal);
  };
  const keyrings = openKeyrings({
    index,
    env: mock ? {} : env,
    addresses,
    scopesOf,
    timeout: settings.timeout,
    network: mock ? undefined : network,
  });

  /** Whatever a hook, the API or the network put into an error, no secret leaves in it. */
  async function discreetly<T>(caller: Caller, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Refusal) error.message = keyrings.secretsOf(caller).redact(error.message);
      throw error;
    }
  }

  return {
    send: (exchange, caller, call, rules) =>
      discreetly(caller, async () => {
        const own = keyrings.of(caller);
        const { keyPlaces } = exchange.step.operation;
        const keyring: Keyring = { ...own, sign: (request, security) => own.sign(request, security, keyPlaces) };
        // A step or an undo may pass on a stored text from which a credential was taken out.
        if (exchange.step.risk !== "read" && keyring.secrets.hasRedacted()) refuseMarks(exchange.values as Json);
        const hide: Hide | undefined = rules && {
          json: (json) => mask(json, { rules, sparesProse: true }),
          text: (text, type) => maskText(text, type, rules, true),
        };
        const draft = await draftRequest(exchange, call, wiring);
        const transport: Transport = mock ? (request, signal) => mock(request, exchange, signal) : network;
        const [reply, url] = await withDeadline(settings.timeout, caller.signal, (deadline) =>
          deliver(draft, exchange, { transport, keyring, deadline, hide, cookies: cookiesOf(caller) }),
        );
        const { secrets } = keyring;
        const shown = Object.entries(reply.headers);
        const headers = Object.fromEntries(shown.map(([name, value]) => [name, secrets.redact(value)]));
        const { status, body } = reply;
        const read = { status, url: keyring.unsign(url), headers, size: body.length, ...readContent(reply, secrets) };
        // A mock's values are made up, so they report nothing.
        const failure = !mock && failureInside(exchange.step, read, lookup);
        if (failure) throw new Refusal(`${failure} ${describeRefusal(reply, secrets, hide)}`, { status });
        return read;
      }),
    describe: (exchange, caller, call) =>
      discreetly(caller, async () => {
        const usual = checkHeaders([...usualHeaders(index, exchange.step.operation), ...Object.entries(index.headers)]);
        return describeRequest(await draftRequest(exchange, call, wiring), usual, keyrings.of(caller).secrets);
      }),
    redact: (text, caller) => keyrings.secretsOf(caller).redact(text),
  };
}
