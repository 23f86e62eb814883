import { expect, test } from "vitest";
import { countTokens } from "../../../generator/plan/definitions/tokens.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const properties = { title: { type: "string" }, note: { type: "string", nullable: true }, limit: { type: "integer" } };
const requestBody = { content: { "application/json": { schema: { type: "object", properties } } } };
const ids = { name: "ids", in: "query", required: true, schema: { type: "array", items: { type: "string" } } };
const document = documentWith({
  "/card": { get: {}, patch: { requestBody } },
  "/cards": { delete: { parameters: [ids] } },
});

/** A server whose API always answers `body`. `action` is the annotation of `cards.act`. */
async function cards(body = {}, action = undefined, options = {}) {
  const api = await loopback(() => ({ body }));
  const annotations = action && { tools: { cards: { actions: { act: action } } } };
  const env = { TEST_BASE_URL: api.url, TEST_CONFIRM: "none" };
  return { ...(await serve({ document, annotations, options, env })), requests: api.requests };
}

test("a null clears a field, unless the client sends one for everything declared", async () => {
  const { client, call, requests } = await cards({}, undefined, { layout: "flat" });
  const { name, inputSchema } = (await client.listTools()).tools.find((tool) => tool.inputSchema.properties.note);
  const nulls = Object.fromEntries(Object.keys(inputSchema.properties).map((key) => [key, null]));
  await call(name, { ...nulls, title: "A" });
  await call(name, { ...nulls, params: { note: null } });
  await call(name, { note: null });
  expect(requests.map((request) => request.json())).toEqual([{ title: "A" }, { note: null }, { note: null }]);
});

test("a write says when its input was taken as a control", async () => {
  const { run, requests } = await cards();
  const { text } = await run("PATCH /card", { title: "A" }, { limit: 500 });
  expect(requests[0].json()).toEqual({ title: "A" });
  expect(text).toBe("limit was taken as a control. The API's own is params.limit.\nOK (200)");
});

test("an empty array is no value for a required parameter", async () => {
  const { run, requests } = await cards();
  expect((await run("DELETE /cards", { ids: [] })).text).toMatch(/^ids must not be empty. Not sent./);
  expect(requests).toEqual([]);
});

test("what a result expression picks keeps its digits and its odd keys", async () => {
  const card = '{"fee":10.50,"__proto__":{"rate":1.0},"isLosslessNumber":true}';
  const { run } = await cards(`[{"fee":2},${card}]`, { operation: "GET /card", result: "reply[?fee > `10`] | [0]" });
  expect((await run("cards.act", { detail_level: "full" })).text).toBe(card);
});

test("failed items come first in a list that an expression made", async () => {
  const action = { operation: "PATCH /card", list: "items(@)[*].merge({id: @[0]}, @[1])", failed: "!ok" };
  const { run } = await cards({ a: { ok: true }, b: { ok: false } }, action);
  expect((await run("cards.act", { title: "A" })).text).toMatch(/listed first.*\nid\|ok\n-\|-\nb\|false\na\|true$/);
});

test("a value that an action always sets is previewed and checked", async () => {
  const { run } = await cards(
    { title: "open" },
    {
      arguments: {},
      steps: [{ name: "card", operation: "GET /card" }],
      operation: "PATCH /card",
      send: { title: "'closed'" },
      record: "{title: card.title}",
      sets: { title: "closed" },
    },
  );
  expect((await run("cards.act", { preview: true })).text).toContain('Would change:\ntitle: "open" → "closed"');
  expect((await run("cards.act")).text).toContain('Did not take: title is "open"');
});

test("annotated columns count the fields that they pass over", async () => {
  const card = { id: 1, owner: { name: "Ann" }, fee: 2, note: "x", void: null };
  const { run } = await cards(card, { operation: "GET /card", columns: { id: "id", owner: "owner.name" } });
  expect((await run("cards.act")).text).toBe("id: 1\nowner: Ann");
});

test("full stays under the clients' cap in a script that costs several tokens a letter", async () => {
  const { run } = await cards({ id: 1, note: "ሰላም ዓለም ".repeat(5000) });
  expect(countTokens((await run("GET /card", { detail_level: "full" })).text)).toBeLessThan(25_000);
});
