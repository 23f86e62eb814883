import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const text = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const contact = object({
  id: { type: "integer" },
  name: text,
  phone: text,
  rank: { ...text, default: "plain" },
  score: { type: "integer", readOnly: true },
  tags: { type: "array", items: text },
  group_ids: { type: "array", items: { type: "integer" } },
  address: object({ city: text, street: text }),
  lines: { type: "array", items: object({ id: text, count: { type: "integer" }, note: text }) },
});
const ann = { id: 7, name: "Ann", phone: "123", rank: "plain", score: 9, views: 4, tags: [] };
const MERGE = "application/merge-patch+json";

/** Updates contact 7, which is stored as `stored`. */
async function update(given, params) {
  const {
    method = "put",
    type = "application/json",
    schema = contact,
    stored = ann,
    status = 200,
    description,
    partial,
    env,
    readable = true,
  } = given;
  const api = await loopback((request) => ({ body: stored, status: request.method === "GET" ? status : 200 }));
  const path = {
    parameters: [{ name: "id", in: "path", required: true, schema: text }],
    ...(readable && { get: {} }),
    [method]: { description, requestBody: { content: { [type]: { schema } } } },
  };
  const actions = {
    ...(readable && { get: { operation: "GET /contacts/{id}" } }),
    update: { operation: `${method.toUpperCase()} /contacts/{id}`, partial },
  };
  const { run } = await serve({
    document: documentWith({ "/contacts/{id}": path }),
    annotations: { tools: { contacts: { actions } } },
    env: { TEST_BASE_URL: api.url, ...env },
  });
  const call = (more) => run("contacts.update", { id: "7", ...params, ...more });
  return { ...(await call()), call, methods: () => api.requests.map((request) => request.method) };
}

const lines = [{ id: "a", count: 1, note: "cold" }];
const jsonPatch = {
  method: "patch",
  type: "application/json-patch+json",
  schema: { type: "array" },
  stored: { tags: ["a"] },
};

test.each([
  ["a PUT of one field", {}, { name: "Bo" }, 'Would erase:\nphone: "123"\nTo keep them'],
  [
    "a PUT of a wrapped record",
    { schema: object({ contact }), stored: { data: ann } },
    { contact: { name: "Bo" } },
    'contact.phone: "123"',
  ],
  [
    "a PUT of a free-form record",
    { schema: { type: "object" }, stored: { a: 1, b: 2 } },
    { body: { a: 3 } },
    "erase:\nb: 2",
  ],
  ["a PUT that resets a default", { stored: { name: "Ann", rank: "" } }, { name: "Bo" }, 'rank: ""'],
  ["a PUT of a list", { schema: { type: "array" }, stored: ["a", "b"] }, { body: ["a"] }, 'from body: ["b"]'],
  ["a PUT that points to PATCH", { description: "For a partial update, use PATCH." }, { name: "Bo" }, "phone"],
  ["a PUT that denies being partial", { description: "Partial updates are not supported." }, { name: "Bo" }, "phone"],
  [
    "a list in a merge patch",
    { method: "patch", type: MERGE, stored: { tags: ["a", "b"] } },
    { tags: ["b", "c"] },
    'from tags: ["a"]',
  ],
  ["a list in a partial PUT", { partial: true, stored: { tags: ["a"] } }, { tags: ["c"] }, 'from tags: ["a"]'],
  [
    "a list of ids",
    { method: "patch", stored: { name: "Ann", groups: [{ id: 1 }, { id: 2 }] } },
    { group_ids: [2] },
    'from group_ids: [{"id":1}]',
  ],
  [
    "part of an element",
    { method: "patch", type: MERGE, stored: { lines } },
    { lines: [{ id: "a", count: 2 }] },
    'lines[0].note: "cold"',
  ],
  [
    "part of a nested object",
    { method: "patch", stored: { address: { city: "A", street: "B" } } },
    { address: { city: "C" } },
    'address.street: "B"',
  ],
  [
    "a JSON Patch of a whole list",
    jsonPatch,
    { body: [{ op: "replace", path: "/tags", value: ["b"] }] },
    'from tags: ["a"]',
  ],
  [
    "a PUT with no read",
    { readable: false },
    { name: "Bo" },
    "May erase: address, group_ids, lines, phone, rank, tags",
  ],
  ["a PUT whose read fails", { status: 403 }, { name: "Bo" }, "May erase"],
  [
    "a PUT whose read is denied",
    { env: { TEST_DENY: "contacts.get" } },
    { name: "Bo" },
    "contacts.get is not permitted",
  ],
  ["a PUT whose read has another shape", { stored: { result: { items: [ann] } } }, { name: "Bo" }, "May erase"],
  [
    "a list that cannot be read",
    { method: "patch", readable: false },
    { tags: ["a"] },
    "May erase: the other elements of tags",
  ],
])("%s waits for consent", async (_, api, params, named) => {
  const result = await update(api, params);
  expect(result.text).toContain(named);
  expect(result.methods().filter((method) => method !== "GET")).toEqual([]);
  await result.call({ confirm: handleIn(result, "confirm") });
  expect(result.methods().at(-1)).toMatch(/PUT|PATCH/);
});

test.each([
  ["a PUT that omits only empty, default and server-set fields", {}, { name: "Bo", phone: "1" }, ["GET", "PUT"]],
  ["a PUT that creates", { status: 404 }, { name: "Bo" }, ["GET", "PUT"]],
  ["a PUT of every field", { schema: object({ name: text }) }, { name: "Bo" }, ["PUT"]],
  ["a PUT annotated as partial", { partial: true }, { name: "Bo" }, ["PUT"]],
  ["a PUT described as partial", { description: "Only the fields provided are updated." }, { name: "Bo" }, ["PUT"]],
  ["a PUT that keeps the rest", { description: "Omitted fields are left unchanged." }, { name: "Bo" }, ["PUT"]],
  ["a PUT where nothing asks", { env: { TEST_CONFIRM: "none" } }, { name: "Bo" }, ["PUT"]],
  ["a PATCH of one field", { method: "patch" }, { name: "Bo" }, ["PATCH"]],
  ["a nested merge patch", { method: "patch", type: MERGE }, { address: { city: "C" } }, ["PATCH"]],
  ["a list that grows", { method: "patch", stored: { tags: ["a"] } }, { tags: ["a", "b"] }, ["GET", "PATCH"]],
  ["a list that is plainly cleared", { method: "patch", stored: { tags: ["a"] } }, { tags: [] }, ["PATCH"]],
  ["a JSON Patch that appends", jsonPatch, { body: [{ op: "add", path: "/tags/-", value: "b" }] }, ["PATCH"]],
])("%s goes out unasked", async (_, api, params, methods) => {
  expect((await update(api, params)).methods()).toEqual(methods);
});

test("a confirmation covers only the losses that it showed", async () => {
  const stored = { ...ann };
  const result = await update({ stored }, { name: "Bo" });
  stored.tags = ["new"];
  expect((await result.call({ confirm: handleIn(result, "confirm") })).text).toContain("has changed since");
  expect(result.methods()).toEqual(["GET", "GET"]);
});

test("an update that waits for another write's reply asks about all that it might erase", async () => {
  const api = await loopback();
  const parameters = [{ name: "id", in: "path", required: true, schema: text }];
  const requestBody = { content: { "application/json": { schema: object({ name: text, phone: text }) } } };
  const steps = [{ name: "made", operation: "POST /names" }];
  const rename = { arguments: { id: null }, steps, operation: "PUT /contacts/{id}", send: { name: "made.name" } };
  const { run } = await serve({
    document: documentWith({ "/names": { post: {} }, "/contacts/{id}": { parameters, put: { requestBody } } }),
    annotations: { tools: { contacts: { actions: { rename } } } },
    env: { TEST_BASE_URL: api.url },
  });
  expect((await run("contacts.rename", { id: "7" })).text).toContain("(may erase phone)");
  expect(api.requests).toEqual([]);
});

test("an empty list in place of a whole collection needs consent", async () => {
  const result = await update({ schema: { type: "array", items: text }, stored: ["a", "b"] }, { body: [] });
  expect(result.methods()).toEqual(["GET"]);
});
