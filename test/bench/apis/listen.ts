import { createServer } from "node:http";
import { unescape as decodePath } from "node:querystring";
import { text } from "node:stream/consumers";

interface Request {
  /** `METHOD /path`, as the document has it. */
  operation: string;
  path: Record<string, string>;
  query: Record<string, string>;
  body?: object;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  /** JSON text. */
  body: string;
}

export interface Backend {
  operations: string[];
  /** Starts from the same data every time. */
  start(): (request: Request) => Answer | Promise<Answer>;
}

/** Serves a backend on loopback. What it throws is a refusal. */
export async function listen(backend: Backend) {
  // A fixed segment wins over a parameter.
  const routes = backend.operations
    .toSorted((a, b) => a.split("{").length - b.split("{").length)
    .map((operation) => ({ operation, pattern: new RegExp(`^${operation.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`) }));
  const respond = backend.start();

  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, origin);
    const line = `${incoming.method} ${decodePath(url.pathname)}`;
    const route = routes.find(({ pattern }) => pattern.test(line));
    if (!route || line.includes("{")) return response.writeHead(404).end();
    const sent = await text(incoming);
    const request = {
      operation: route.operation,
      path: { ...route.pattern.exec(line).groups },
      query: Object.fromEntries(url.searchParams),
    };
    let answer: Answer;
    try {
      answer = await respond({ ...request, body: sent ? JSON.parse(sent) : undefined });
    } catch (error) {
      answer = { status: error.status ?? 400, body: JSON.stringify({ error: error.message }) };
    }
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(answer.body);
  });
  // A server that waits for its turn must not find its connection closed.
  server.keepAliveTimeout = 0;
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    origin,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
