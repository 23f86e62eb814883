import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { variableName } from "../../../templates/model/environment.ts";
import { loopback } from "../../support/loopback.ts";
import { serve } from "../../support/server.ts";
import { CASES } from "./cases.ts";

const file = process.env.REQUEST_CASES;
const cases = file ? JSON.parse(readFileSync(file, "utf8")) : CASES;

/** The order of different names means nothing; that of one name's values does. */
const byName = (pairs) => [...pairs].sort(([a], [b]) => a.localeCompare(b, "en"));

async function bodyOf({ bytes, headers, json }) {
  if (bytes.length === 0) return undefined;
  if (headers["content-type"].includes("json")) return json();
  return byName(await new Response(bytes, { headers }).formData());
}

async function expectRequest(request, { method, path, query = [], headers = {}, body }) {
  expect([request.method, request.path, byName(request.query)]).toEqual([method, path, byName(query)]);
  expect({ ...request.headers, "content-type": request.headers["content-type"]?.split(";")[0] }).toMatchObject(headers);
  // In a file of cases, a body that is not stated is not checked.
  if (file && body === undefined && method !== "GET") return;
  expect(await bodyOf(request)).toEqual(headers["content-type"]?.includes("form") ? byName(body) : body);
}

test.each(cases)("$id", async ({ spec, credentials = {}, call, upstream = {}, expect: want }) => {
  const documentAt = (host) => JSON.stringify(spec).replaceAll("mock.invalid", host);
  const api = await loopback(({ path, headers }) => {
    if (path === "/openapi.json") return { body: documentAt(headers.host) };
    return upstream.body_base64 ? { ...upstream, body: Buffer.from(upstream.body_base64, "base64") } : upstream;
  });
  const relative = spec.servers?.[0].url.startsWith("/");
  const secrets = Object.entries(credentials).map(([scheme, secret]) => [variableName("test", scheme), secret]);
  const { client, run } = await serve({
    document: relative ? `${api.url}/openapi.json` : JSON.parse(documentAt(new URL(api.url).host)),
    options: { name: "test" },
    env: { TEST_MODE: "live", TEST_CONFIRM: "none", ...Object.fromEntries(secrets) },
  });
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    expect(name).toMatch(/^\w{1,40}$/);
    expect(Object.keys(inputSchema).filter((key) => key.endsWith("Of"))).toEqual([]);
    for (const [key, { type, items }] of Object.entries(inputSchema.properties))
      expect([key, type === "array" && !items]).toEqual([expect.stringMatching(/^[\w-]{1,64}$/), false]);
  }

  const { content, text, isError } = await run(call.operation, call.params);
  expect(isError, text).toBe(want.is_error);
  const sent = api.requests.filter(({ path }) => path !== "/openapi.json");
  expect(sent).toHaveLength(want.method ? 1 : 0);
  if (want.method) await expectRequest(sent[0], want);
  const shown = content.flatMap(Object.values).join("\n");
  for (const part of want.result_includes ?? []) expect(shown).toContain(part);
  for (const part of want.result_excludes ?? []) expect(shown).not.toContain(part);
});
