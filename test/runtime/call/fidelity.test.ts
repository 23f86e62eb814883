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

test("on a write, an input wins over a control of its name at the top level too", async () => {
  const { run, requests } = await cards();
  await run("PATCH /card", { title: "A" }, { limit: 500 });
  expect(requests[0].json()).toEqual({ title: "A", limit: 500 });
});

test.each([
  [{ "a?": "string", "b?": "string" }, "a || b", { a: "x", b: "y" }, "b"],
  [{ "a?": "string" }, "a || 'usual'", { a: "" }, "a"],
  [{ "a?": { type: "string", nullable: true } }, "join('', [a || ''])", { a: null }, "a"],
])("of %j mapped by %s, what %j would not send is refused", async (given, title, params, name) => {
  const { run, requests } = await cards({}, { operation: "PATCH /card", arguments: given, send: { title } });
  expect((await run("cards.act", params)).text).toContain(`${name} would have no effect`);
  expect(requests).toEqual([]);
});

test("an argument that only a skipped step would send is refused", async () => {
  const steps = [{ name: "noted", operation: "PATCH /card", if: "title == 'A'", send: { note: "remark" } }];
  const action = { arguments: { title: null, "remark?": "string" }, steps, operation: "PATCH /card" };
  const { run, requests } = await cards({}, action);
  expect((await run("cards.act", { title: "B", remark: "x" })).text).toContain("remark would have no effect");
  await run("cards.act", { title: "A", remark: "x" });
  expect(requests.map(({ text }) => text)).toEqual(['{"note":"x"}', '{"title":"A"}']);
});

test("a value is not given where a mapping would overwrite it", async () => {
  const { run, requests } = await cards({}, { operation: "PATCH /card", send: { title: "'closed'" } });
  expect((await run("cards.act", { body: { title: "open" } })).text).toContain("body.title is set by this action");
  expect(requests).toEqual([]);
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
