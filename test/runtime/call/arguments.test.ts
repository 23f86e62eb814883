import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const [text, integer] = [{ type: "string" }, { type: "integer" }];
const object = (properties, required = undefined) => ({ type: "object", properties, required });
const parameter = (name, place, schema = text, required = place === "path") => ({ name, in: place, required, schema });

/** Calls `POST /things/{id}` and gives the request that arrived, if any. */
async function attempt({ schema, parameters = [], required = true }, params, top = {}) {
  const api = await loopback();
  const requestBody = schema && { required, content: { "application/json": { schema } } };
  const document = documentWith({
    "/things/{id}": { post: { parameters: [parameter("id", "path"), ...parameters], requestBody } },
  });
  const { run, client } = await serve({ document, env: { TEST_BASE_URL: api.url } });
  const result = await run("POST /things/{id}", { id: "7", ...params }, top);
  return { ...result, request: api.requests[0], client };
}

const pet = {
  oneOf: [
    object({ kind: { enum: ["cat"] }, lives: integer }, ["kind"]),
    object({ kind: { enum: ["dog"] }, bark: text }, ["kind", "bark"]),
  ],
};

test.each([
  [
    "strings, where another type is wanted",
    { n: integer, b: { type: "boolean" } },
    { n: " 007", b: "True" },
    '{"n":7,"b":true}',
  ],
  [
    "no string, where a string is wanted",
    { s: text, any: {} },
    { s: '{"a":1}', any: "5" },
    '{"s":"{\\"a\\":1}","any":"5"}',
  ],
  ["a number as the string that is wanted", { s: text }, { s: 12 }, '{"s":"12"}'],
  [
    "long integers",
    { n: integer, list: { type: "array", items: integer } },
    { n: "9007199254740993", list: "[9007199254740995]" },
    '{"n":9007199254740993,"list":[9007199254740995]}',
  ],
  ["one item as its array", { tags: { type: "array", items: text } }, { tags: "a" }, '{"tags":["a"]}'],
  ["the alternative that needs no decoding", { v: { oneOf: [integer, text] } }, { v: "5" }, '{"v":"5"}'],
  ["the alternative that fits", { pet }, { pet: '{"kind":"cat","lives":"9"}' }, '{"pet":{"kind":"cat","lives":9}}'],
  ["null only where it clears", { a: text, b: { ...text, nullable: true } }, { b: null, other: null }, '{"b":null}'],
  [
    "a nested key on which the document is silent",
    { o: object({ title: text }) },
    { o: { extra: 1 } },
    '{"o":{"extra":1}}',
  ],
  [
    "other words that resemble a declared key",
    { o: object({ line1: text, lat: text, label: text, size_x: text }) },
    { o: { line2: "a", lon: "b", labels: "c", size_y: "d" } },
    '{"o":{"line2":"a","lon":"b","labels":"c","size_y":"d"}}',
  ],
  ["a null that is given by its place", { a: text }, { "body.a": null }, '{"a":null}'],
  ["a key given by its place", { a: text }, { "body.a": "x", "body.undocumented": 1 }, '{"a":"x","undocumented":1}'],
  ["the whole body at once", { a: integer }, { body: '{"a":"1"}' }, '{"a":1}'],
  [
    "inputs called action and params",
    { action: text, params: text },
    { action: "a", params: "p" },
    '{"action":"a","params":"p"}',
  ],
  ["no extra that a client adds", { a: text }, { wait_for_previous: true }, "{}"],
])("sends %s", async (_, properties, params, sent) => {
  expect((await attempt({ schema: object(properties) }, params)).request.text).toBe(sent);
});

test.each([
  [{ title: text }, { titel: "x" }, "Unknown input titel. Did you mean title?"],
  [{ o: object({ title: text }) }, { o: { titel: "x" } }, "Unknown o.titel. Did you mean title?"],
  [{ o: object({ title: text }, ["title"]) }, { o: {} }, "Missing o.title."],
  [{ n: integer }, { n: "1.5" }, 'n must be of type integer, not "1.5".'],
  [{ n: integer }, { n: "" }, 'n must be of type integer, not "".'],
  [{ n: integer }, { n: 2 ** 60 }, "Give it as a string of digits."],
  [{ n: { ...integer, minimum: 1 } }, { n: 0 }, "n must be at least 1, not 0."],
  [{ s: { ...text, enum: ["a", "b"] } }, { s: "A" }, 's must be one of a|b, not "A".'],
  [{ tags: { type: "array", items: text } }, { tags: "a,b" }, 'tags must be a JSON array, not "a,b".'],
  [{ pet }, { pet: { kind: "dog" } }, "Missing pet.bark."],
  [{ a: text }, { a: null }, "a cannot be null."],
  [{ o: object({ a: text }) }, { o: { a: null } }, "o.a cannot be null."],
  [{ a: text }, { a: "x", "body.a": "y" }, "is given twice"],
  [{ a: text }, { a: "x", body: { a: "y" } }, "is given twice"],
  [{ a: text, made: { ...text, readOnly: true } }, { made: "x" }, "made is read-only."],
  [{ a: text }, { where: { a: "x" } }, "where narrows only reads"],
  [{ a: text }, { limit: 5 }, "limit narrows only reads"],
  [{ a: text }, { constructor: "x" }, "Unknown input constructor."],
  [{ a: text }, { limit: "many" }, "limit must be of type integer"],
])("refuses %j given %j, with the signature", async (properties, params, message) => {
  const { text, request, isError } = await attempt({ schema: object(properties) }, params);
  expect([request, isError]).toEqual([undefined, true]);
  expect(text).toContain(message);
  expect(text).toMatch(/\n\w+\(id,/);
});

test("a body of alternatives must fit one of them as a whole", async () => {
  expect((await attempt({ schema: pet }, { kind: "dog" })).text).toContain("Missing bark.");
  expect((await attempt({ schema: pet }, { kind: "dog", bark: "loud" })).request.json()).toEqual({
    kind: "dog",
    bark: "loud",
  });
});

test("a shared name never reaches an optional twin, which has a name of its own", async () => {
  const twin = { schema: object({ id: integer }), parameters: [parameter("id", "query")] };
  expect((await attempt(twin, {})).request).toMatchObject({ url: "/things/7", text: "{}" });
  expect((await attempt(twin, { "body.id": 8, "query.id": "9" })).request).toMatchObject({
    url: "/things/7?id=9",
    text: '{"id":8}',
  });
  expect((await attempt(twin, { x: 1 })).text).toContain("(id,query.id?,body.id?:int)");
});

test("a shared name reaches each place that requires it, unless that place is set", async () => {
  const twin = { schema: object({ id: integer, a: text }, ["id"]) };
  expect((await attempt(twin, {})).request.text).toBe('{"id":7}');
  expect((await attempt(twin, { "body.id": 8 })).request).toMatchObject({ url: "/things/7", text: '{"id":8}' });
  expect((await attempt({ ...twin, required: false }, {})).request.text).toBe("");
});

test("a signature shows required twins as one input only if one value can suit them all", async () => {
  const signature = async (id) => (await attempt({ schema: object({ id }, ["id"]) }, { x: 1 })).text;
  expect(await signature(integer)).toContain("(id:int(=path.id=body.id))");
  expect(await signature({ type: "string", enum: ["a", "b"] })).toContain("(path.id,body.id:a|b)");
  expect(await signature({ type: "array", items: integer })).toMatch(/\(path\.id,body\.id:/);
});

test("an input named like a control wins inside params, and the declared control at the top", async () => {
  const clash = { schema: object({ preview: { type: "boolean" } }) };
  const inside = await attempt(clash, { preview: true });
  expect(inside.request.json()).toEqual({ preview: true });
  expect((await attempt(clash, {}, { preview: true })).request).toBeUndefined();
});

test("two values for one input are refused", async () => {
  expect((await attempt({}, {}, { id: "8" })).text).toContain("id is given twice");
});

test("an empty list for a required parameter is refused when an annotation sends it, too", async () => {
  const api = await loopback();
  const ids = parameter("ids", "query", { type: "array", items: text }, true);
  const drop = { operation: "DELETE /things", arguments: { which: null }, send: { ids: "which" } };
  const { run } = await serve({
    document: documentWith({ "/things": { delete: { parameters: [ids] } } }),
    annotations: { tools: { things: { actions: { drop } } } },
    env: { TEST_BASE_URL: api.url, TEST_CONFIRM: "none" },
  });
  expect((await run("things.drop", { which: [] })).text).toContain("ids must not be empty.");
  expect(api.requests).toEqual([]);
});
