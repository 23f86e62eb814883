import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * An API on loopback that lasts for one test and records what arrives. `answer(request, response)` returns
 * `{status, headers, body}` (a body that is no string or Buffer is sent as JSON), or nothing if it answers by itself.
 */
export async function loopback(answer = () => ({ body: { ok: true } })) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming);
    const [path, search] = incoming.url.split(/\?(.*)/s);
    const request = {
      method: incoming.method,
      url: incoming.url,
      path,
      query: new URLSearchParams(search),
      headers: incoming.headers,
      bytes,
      text: bytes.toString(),
      json: () => JSON.parse(bytes.toString()),
    };
    requests.push(request);
    const reply = await answer(request, response);
    if (!reply) return;
    const raw = reply.body === undefined || typeof reply.body === "string" || Buffer.isBuffer(reply.body);
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(raw ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
