import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Caller } from "../contract/caller.ts";
import type { Result } from "../contract/result.ts";

type Call = (asking: Pick<Caller, "canAsk" | "answer">) => Promise<Result>;

const FIRST_STATELESS_REVISION = "2026-07-28";
const PATIENCE_MS = 10 * 60_000;

/** Some clients accept a form by themselves unless it has a required field, so this one has, and without a default. */
const formFor = (message: string) => ({
  message,
  requestedSchema: {
    type: "object" as const,
    properties: { allow: { type: "boolean" as const, title: "Allow this" } },
    required: ["allow"],
  },
});

const saysYes = ({ action, content }: { action: string; content?: Record<string, unknown> }): boolean =>
  action === "accept" && content?.allow === true;

/** A bare `elicitation: {}` means forms. */
const showsForms = ({ elicitation }: ClientCapabilities = {}): boolean =>
  elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);

const forModel = ({ content, isError }: Result): CallToolResult => (isError ? { content, isError } : { content });

/** Runs a call, and puts its question, if it has one, to the person. */
export function callAndAsk(
  server: Server,
  context: ServerContext,
  call: Call,
): Promise<CallToolResult | InputRequiredResult> {
  const stateless = (server.getNegotiatedProtocolVersion() ?? "") >= FIRST_STATELESS_REVISION;
  // An older client declares its capabilities once, at `initialize`. Over stateless HTTP no later call knows them.
  return stateless ? askByResult(context, call) : askByRequest(context, call, server.getClientCapabilities());
}

/** The question is the result. The client asks, then repeats the call with the answer, perhaps to another replica. */
async function askByResult({ mcpReq }: ServerContext, call: Call): Promise<CallToolResult | InputRequiredResult> {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const handle = mcpReq.requestState<string>();
  const response = inputResponse(mcpReq.inputResponses, "consent");
  const accepted = response.kind === "elicit" && saysYes(response);
  const result = await call({
    canAsk: showsForms(envelope?.[CLIENT_CAPABILITIES_META_KEY]),
    ...(handle !== undefined && { answer: { handle, accepted } }),
  });
  if (!result.question) return forModel(result);
  return inputRequired({
    inputRequests: { consent: inputRequired.elicit(formFor(result.question.message)) },
    requestState: result.question.handle,
  });
}

/** The call waits while the server asks. The SDK could do this, but a failure to ask would leave the handle valid. */
async function askByRequest(
  { mcpReq }: ServerContext,
  call: Call,
  client?: ClientCapabilities,
): Promise<CallToolResult> {
  const canAsk = showsForms(client);
  let result = await call({ canAsk });
  while (result.question) {
    const { message, handle } = result.question;
    const accepted = await mcpReq
      .send({ method: "elicitation/create", params: formFor(message) }, { signal: mcpReq.signal, timeout: PATIENCE_MS })
      .then(saysYes, () => false);
    result = await call({ canAsk, answer: { handle, accepted } });
    if (!accepted) break;
  }
  return forModel(result);
}
