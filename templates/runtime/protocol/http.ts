import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { type AuthInfo, createMcpHandler } from "@modelcontextprotocol/server";
import { Refusal } from "../../model/refusal.ts";
import type { Engine } from "../engine/engine.ts";
import type { HandleStore } from "../handles/store.ts";
import { createGate, type Guard, type Rejection } from "./gate.ts";
import { type HttpConfig, hostInUrl } from "./http-config.ts";
import { createMcpServer, type Who } from "./server.ts";

interface HttpServer {
  url: string;
  /** Takes no more requests, and gives those under way some time to finish. */
  close(graceMs?: number): Promise<void>;
}

// Longer than a load balancer's usual minute, so that it never reuses a connection just as this side closes it.
const KEEP_ALIVE_MS = 65_000;
// Shorter than the ten seconds after which Docker kills.
const GRACE_MS = 8000;

/** Stateless Streamable HTTP at /mcp, for both protocol eras: every request gets an MCP server of its own. */
export async function serveHttp(
  engine: Engine,
  store: HandleStore,
  config: HttpConfig,
  guard?: Guard,
): Promise<HttpServer> {
  const admit = createGate(config, guard);
  const limit = { maxRequestBodySize: config.maxRequestBytes };
  const mcp = createMcpHandler(({ authInfo }) => createMcpServer(engine, store, authInfo?.extra?.who as Who), limit);
  const answer = toNodeHandler(mcp, limit);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.split("?")[0];
    // Probes come by IP address and without a token, and learn nothing.
    if (path === "/health") return sendJson(response, 200, { status: "ok" });
    if (guard?.metadataPaths.includes(path ?? ""))
      return sendJson(response, 200, await guard.metadata(), { "access-control-allow-origin": "*" });
    const who = path === "/mcp" ? await admit(request) : { status: 404, message: "The MCP endpoint is /mcp." };
    if ("status" in who) return reject(response, who);
    const auth: AuthInfo = { token: "", clientId: who.id, scopes: [], extra: { who } };
    return answer(Object.assign(request, { auth }), response);
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    response.once("close", () => server.listening || server.closeIdleConnections());
    route(request, response).catch(() => response.destroy());
  });
  const host = hostInUrl(config.host);
  await once(server.listen(config.port, config.host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Refusal(
      `Cannot listen on ${host}:${config.port}: ${code === "EADDRINUSE" ? "the port is in use" : code}.`,
    );
  });

  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}/mcp`,
    async close(graceMs = GRACE_MS) {
      const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
      await new Promise((closed) => server.close(closed));
      clearTimeout(deadline);
      await mcp.close();
    },
  };
}

function reject(response: ServerResponse, { status, message, headers }: Rejection): void {
  sendJson(response, status, { jsonrpc: "2.0", error: { code: -32_000, message }, id: null }, headers);
}

function sendJson(response: ServerResponse, status: number, body: object, headers?: Record<string, string>): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
