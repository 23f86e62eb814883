import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OldHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export const ERAS = ["2025-11-25", "2026-07-28"];

/**
 * A real client of one era, for `{url, headers?, fetch?}` or `{script, env?}`. With `person`, it declares
 * elicitation and lets that function answer.
 */
export async function connect(era, { url, headers, fetch, script, env, person, elicitation = {} }) {
  const old = era === ERAS[0];
  const info = { name: "test", version: "1" };
  const capabilities = person ? { elicitation } : {};
  const client = old
    ? new OldClient(info, { capabilities })
    : new Client(info, { capabilities, versionNegotiation: { mode: { pin: era } } });
  if (person)
    client.setRequestHandler(old ? ElicitRequestSchema : "elicitation/create", ({ params }) => person(params));
  const [Http, Stdio] = old ? [OldHttp, OldStdio] : [StreamableHTTPClientTransport, StdioClientTransport];
  await client.connect(
    url
      ? new Http(new URL(url), { requestInit: { headers }, fetch })
      : new Stdio({ command: process.execPath, args: [script], env, stderr: "ignore" }),
  );
  return client;
}
