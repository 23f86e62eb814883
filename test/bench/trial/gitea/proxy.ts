import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import type { Gitea } from "../../../../scripts/gitea/instance.ts";
import { type Renaming, renamedJson, renamedUrl } from "./renaming.ts";

export const BASE_PATH = "/api/v1";
const PASSED_HEADERS = /^(content-type|link|location|x-(total|page|perpage|hasmore).*)$/;

function renamedBody(body: string, renaming: Renaming): string {
  try {
    return JSON.stringify(renamedJson(JSON.parse(body), renaming));
  } catch {
    return body;
  }
}

/** Stands before Gitea for one run. It renames, notes every write, and adds the token, which no side ever holds. */
export async function startProxy(gitea: Gitea, renaming: Renaming) {
  const writes: { path: string; succeeded: boolean }[] = [];

  async function forward(request, response): Promise<void> {
    const url = renamedUrl(request.url, renaming);
    if (!url.startsWith(`${BASE_PATH}/`)) return response.writeHead(404).end();
    const reply = await fetch(gitea.origin + url, {
      method: request.method,
      headers: {
        authorization: `token ${gitea.token}`,
        "content-type": request.headers["content-type"] ?? "application/json",
      },
      body: renamedBody(await text(request), renaming) || undefined,
      redirect: "manual",
    });
    if (!["GET", "HEAD"].includes(request.method))
      writes.push({ path: url.slice(BASE_PATH.length).split("?")[0], succeeded: reply.ok });

    const outward = (link: string): string => renamedUrl(link, renaming).replace(gitea.origin, origin);
    for (const [name, value] of reply.headers)
      if (PASSED_HEADERS.test(name))
        response.setHeader(name, name === "location" ? outward(value) : value.replace(/(?<=<)[^>]+/g, outward));
    let body = await reply.text();
    if (!reply.ok) body = renaming.name(body);
    else if (reply.headers.get("content-type")?.includes("json")) body = renamedBody(body, renaming);
    response.writeHead(reply.status).end(body.replaceAll(new URL(gitea.origin).host, new URL(origin).host));
  }

  const server = createServer((request, response) =>
    forward(request, response).catch(() => response.writeHead(502).end()),
  );
  // A model may think for long between two calls.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { baseUrl: origin + BASE_PATH, writes, close: () => server.close().closeAllConnections() };
}
