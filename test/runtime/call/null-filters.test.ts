import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const requestBody = { content: { "application/json": { schema: { properties: { note: { type: "string" } } } } } };

test.each([
  ["PATCH /lamps", "ids", false, false],
  ["PATCH /lamps", "colour", true, false],
  ["PUT /lamp", "ids", true, false],
  ["POST /lamps/dim", "colour", false, false],
  ["POST /lamps/dim", "colour", true, false],
  ["POST /lamps", "colour", false, true],
  ["PATCH /lamp", "why", true, true],
])("%s with a null for %s (nullable: %s) is sent: %s", async (key, name, nullable, isSent) => {
  const [method, path] = key.split(" ");
  const parameters = [{ name, in: "query", schema: { type: "string", nullable } }];
  const document = documentWith({ [path]: { [method.toLowerCase()]: { parameters, requestBody } } });
  const api = await loopback(() => ({ body: { id: 1 } }));
  const { run } = await serve({ document, env: { TEST_BASE_URL: api.url, TEST_CONFIRM: "none" } });
  const { text } = await run(key, { [name]: null, note: "a" });
  expect(api.requests.length, text).toBe(isSent ? 1 : 0);
  if (!isSent) expect(text).toMatch(new RegExp(`${name} .*null`));
});
