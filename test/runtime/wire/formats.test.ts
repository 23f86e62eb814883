import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText } from "../../../templates/model/digits.ts";
import { folderWith } from "../../support/folder.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";
import { asks, gives, listOf, object, takes, text, whole } from "./case.ts";

/** The request that a call makes, or the refusal as `text`. */
async function sent(key, operation, params, { root, env } = {}) {
  const [method, path] = key.split(" ");
  const api = await loopback();
  const { run } = await serve({
    document: documentWith({ [path]: { [method.toLowerCase()]: operation } }, root),
    env: { TEST_BASE_URL: api.url, TEST_CONFIRM: "none", ...env },
  });
  const result = await run(key, JSON.parse(JSON.stringify(params)));
  return api.requests[0] ?? result;
}
const posted = (operation, params, more) => sent("POST /jars", operation, params, more);
const PROLOG = '<?xml version="1.0" encoding="UTF-8"?>';

test("XML follows the XML Object and the document's order", async () => {
  const jar = {
    ...object({
      size: whole,
      id: { ...text, xml: { attribute: true } },
      lid: object({ value: { ...text, xml: { "x-text": true } } }),
      tags: { ...listOf({ ...text, xml: { name: "tag" } }), xml: { wrapped: true } },
      batch: listOf(whole),
    }),
    xml: { namespace: "urn:jars" },
  };
  const operation = takes({ $ref: "#/components/schemas/Jar" }, "application/xml");
  const more = { root: { components: { schemas: { Jar: jar } } } };
  const params = { batch: [1, 2], tags: ["a&b"], lid: { value: "</lid>" }, id: '"7"', size: 3 };
  expect((await posted(operation, params, more)).text).toBe(
    `${PROLOG}<Jar xmlns="urn:jars" id="&quot;7&quot;"><size>3</size><lid>&lt;/lid&gt;</lid><tags><tag>a&amp;b</tag></tags><batch>1</batch><batch>2</batch></Jar>`,
  );
  expect((await posted(operation, { body: "<Jar/>" }, more)).text).toBe("<Jar/>");
  expect((await posted(operation, { "body.a><b": 1 }, more)).text).toContain("is no name");
  expect((await posted(operation, { id: "\0" }, more)).text).toContain("control characters");
});

test("of several media types, a field or a text that only one takes picks it", async () => {
  const content = {
    "application/json": { schema: object({ name: text }) },
    "application/xml": { schema: object({ name: text }) },
    "multipart/form-data": { schema: object({ name: text, photo: { type: "string", format: "binary" } }) },
  };
  const typeOf = async (params) => (await posted({ requestBody: { content } }, params)).headers["content-type"];
  expect(await typeOf({ name: "a" })).toBe("application/json");
  expect(await typeOf({ body: "<name/>" })).toBe("application/xml");
  expect(await typeOf({ name: "a", "Content-Type": "application/xml" })).toBe("application/xml");
  expect(await typeOf({ name: "a", photo: "bytes" })).toMatch(/^multipart\/form-data; boundary=/);
});

test.each([
  ["application/x-ndjson", listOf(object({ n: whole })), [{ n: 1 }, { n: "2" }], '{"n":1}\n{"n":2}\n'],
  ["application/jsonl", object({ n: whole }), [{ n: 1 }], '{"n":1}\n'],
  ["application/json-seq", listOf(whole), [1, 2], "\x1e1\n\x1e2\n"],
  ["application/x-ndjson", listOf(object({ n: whole })), '{"n":1}\n{"n":2}\n', '{"n":1}\n{"n":2}\n'],
  ["application/yaml", object({ n: whole }), "n: 1", "n: 1"],
  ["application/yaml", object({ n: whole }), { n: 1 }, '{"n":1}'],
])("%s of %j takes %j", async (type, schema, body, wanted) => {
  expect((await posted(takes(schema, type), { body })).text).toBe(wanted);
});

test("multipart/related puts its description first, and multipart/mixed takes a list", async () => {
  const schema = object({ data: { type: "string", format: "binary" }, meta: object({ n: whole }) });
  const related = await posted(takes(schema, "multipart/related"), { data: "BYTES", meta: { n: 1 } });
  expect(related.headers["content-type"]).toMatch(/^multipart\/related; boundary=\w+; type="application\/json"$/);
  expect(related.text).toMatch(/\{"n":1\}.*BYTES/s);
  const mixed = await posted(takes(listOf(object({ n: whole })), "multipart/mixed"), { body: [{ n: 1 }, { n: 2 }] });
  expect(mixed.text.match(/--\w+\r\nContent-Type: application\/json\r\n\r\n\{"n":\d\}/g)).toHaveLength(2);
});

test("a base64 field takes an upload", async () => {
  const env = { TEST_UPLOAD_DIR: folderWith({ "a.txt": "plum" }) };
  const operation = takes(object({ files: listOf({ type: "string", format: "byte" }) }));
  const request = await posted(operation, { files: [{ path: "a.txt" }, { name: "b", text: "fig" }] }, { env });
  expect(request.json()).toEqual({ files: [btoa("plum"), btoa("fig")] });
});

test.each([
  [{ type: "string", format: "int-or-string" }, 8080, 8080],
  [{ "x-kubernetes-int-or-string": true }, "http", "http"],
  [text, -2.5e-7, "-0.00000025"],
  [{ ...text, "x-extensible-enum": ["a"] }, "b", "b"],
  [{ ...text, enum: ["a"], "x-ms-enum": { modelAsString: true } }, "b", "b"],
  [{ ...text, enum: ["only"] }, undefined, "only"],
  [object({ kind: { const: "jar" } }, ["kind"]), {}, { kind: "jar" }],
])("a field %j given %j", async (schema, value, wanted) => {
  const request = await posted(takes(object({ value: schema, n: whole }, ["value"])), { value, n: 1 });
  expect(request.json().value).toEqual(wanted);
});

test("a discriminator is never filled in", async () => {
  const oneOf = ["cat", "dog"].map((kind) => object({ kind: { const: kind }, name: text }, ["kind"]));
  expect((await posted(takes({ oneOf }), { name: "Rex" })).isError).toBe(true);
});

test("plain digits keep a number's value", () => {
  const keeps = (number) => !/e/.test(plainText(number)) && Number(plainText(number)) === number;
  fc.assert(fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), keeps), { seed: 3 });
});

test("a form clears a field with the empty text", async () => {
  const clearable = { anyOf: [listOf(text), { enum: [""] }] };
  const schema = object({ a: { ...text, nullable: true }, b: clearable, c: object({ d: clearable }) });
  const content = { "application/x-www-form-urlencoded": { schema, encoding: { c: { style: "deepObject" } } } };
  const request = await sent("PATCH /jars", { requestBody: { content } }, { a: null, b: null, c: { d: [] } });
  expect(request.text).toBe("a=&b=&c%5Bd%5D=");
});

test.each([
  ["/jars('{x}')", text, "o'k", "/jars('o%27%27k')"],
  ["/jars/{x}", text, "o'k", "/jars/o%27k"],
  ["/jars/{x}", { type: "number" }, 1e-7, "/jars/0.0000001"],
  ["/v1/{x}:seal", { ...text, pattern: "^shelves/[^/]+$" }, "shelves/a b", "/v1/shelves/a%20b:seal"],
  ["/v1/{x}", { ...text, pattern: "^shelves/[^/]+$" }, "shelves/a/keys", undefined],
  ["/v1/{x}", { ...text, description: "Format: `shelves/{shelf}`" }, "shelves/a", "/v1/shelves/a"],
  ["/jars/{x}", { ...text, pattern: "^\\w+(/\\w+)?$" }, "a/b", "/jars/a%2Fb"],
  ["/jars/{x}", { ...text, pattern: "^urn:jar/.+$" }, "urn:jar/b", "/jars/urn%3Ajar%2Fb"],
  ["/jars/{x}", { ...text, enum: ["all"] }, undefined, "/jars/all"],
])("%s with %j and %j", async (path, schema, x, wanted) => {
  expect((await sent(`GET ${path}`, asks({ "path x": schema }), { x })).url).toBe(wanted);
});

test.each([
  [["*/*"], "application/json, */*;q=0.8"],
  [["application/json"], "application/json"],
  [["text/csv", "application/json"], "application/json, text/csv;q=0.8"],
  [["image/*"], "image/*"],
  [["application/json", "application/vnd.raw"], "application/json, application/*;q=0.8"],
])("Accept covers %j", async (types, wanted) => {
  const content = Object.assign({}, ...types.map((type) => gives({}, type).responses[200].content));
  expect((await sent("GET /jars", { responses: { 200: { content } } }, {})).headers.accept).toBe(wanted);
});

test("Swagger 2.0's Content-Type parameter is an input", async () => {
  const parameters = [
    { name: "Content-Type", in: "header", type: "string" },
    { name: "body", in: "body", schema: object({ n: whole }) },
  ];
  const root = { openapi: undefined, swagger: "2.0" };
  const request = await posted({ parameters }, { n: 1, "Content-Type": "application/vnd.v2+json" }, { root });
  expect([request.headers["content-type"], request.text]).toEqual(["application/vnd.v2+json", '{"n":1}']);
});

test("a resource name keeps its slashes in every operation once one shows its form", async () => {
  const shown = { get: asks({ "path x": { ...text, pattern: "^shelves/[^/]+$" } }) };
  const root = { paths: { "/v1/{x}": shown, "/v1/{x}/keys": { get: asks({ "path x": text }) } } };
  expect((await sent("GET /v1/{x}/keys", {}, { x: "shelves/a" }, { root })).url).toBe("/v1/shelves/a/keys");
});
