import { expect, test } from "vitest";
import { documentWith, json, read, readOperation } from "./documents.ts";

const text = { type: "string" };
const file = { type: "string", format: "binary" };
const swagger = { swagger: "2.0" };
const header = (name, rest) => ({ name, in: "header", schema: text, ...rest });
const names = ({ parameters }) => parameters.map((parameter) => `${parameter.in}.${parameter.name}`);

test.each([
  ["query", { type: "array" }, { explode: false }],
  ["query", { type: "array", collectionFormat: "multi" }, {}],
  ["query", { type: "array", collectionFormat: "tsv" }, { style: "tabDelimited", explode: false }],
  ["header", { type: "array" }, {}],
  ["query", { schema: { type: "array" } }, {}],
  ["query", { schema: {}, style: "pipeDelimited" }, { style: "pipeDelimited", explode: false }],
  ["query", { schema: {}, style: "matrix", allowReserved: true }, { allowReserved: true }],
  ["query", json({}), { mediaType: "application/json" }],
])("a %s parameter %j is encoded as %j", async (place, declared, wanted) => {
  const { operation } = await readOperation({ parameters: [{ name: "a", in: place, ...declared }] });
  expect(operation.parameters).toStrictEqual([{ name: "a", in: place, ...wanted, schema: expect.anything() }]);
});

test("an operation overrides its path's parameters, and managed headers are dropped", async () => {
  const get = { parameters: [header("x-a", { description: "Own" }), header("Accept"), { $ref: "#/gone" }] };
  const item = { parameters: [header("X-A"), { name: "z", in: "query" }], get };
  const { operation, codes } = await read(documentWith({ paths: { "/lamps": item } }));
  expect(names(operation)).toEqual(["query.z", "header.x-a"]);
  expect(operation.parameters[1].schema).toEqual({ ...text, description: "Own" });
  expect(codes).toEqual(["broken-ref"]);
});

test.each([
  ["/{b}/{a}", ["path.a", "path.b"], "/{b}/{a}", ["path.b", "path.a"], 0],
  ["/{id}", [], "/{id}", ["path.id"], 1],
  ["/{id}", ["path.lampId"], "/{id}", ["path.id"], 1],
  ["/{id}", ["query.id"], "/{id}", ["path.id"], 1],
  ["/lamps", ["path.id"], "/lamps", [], 1],
  ["lamps/:id{?q}", ["path.id", "query.q"], "/lamps/{id}", ["path.id", "query.q"], 0],
  ["/find?q={q}#{x}", ["query.q"], "/find?q={q}#{x}", ["query.q"], 0],
])("%s agrees with its parameters %j", async (written, declared, path, wanted, warned) => {
  const parameters = declared.map((each) => ({ in: each.split(".")[0], name: each.split(".")[1] }));
  const { operation, warnings } = await readOperation({ parameters }, {}, written);
  expect([operation.path, names(operation), warnings.length]).toEqual([path, wanted, warned]);
});

test.each([
  ["/{+key}"],
  ["/{key+}"],
  ["/{key=shelves/*}"],
  ["/{key}", "x-multi-segment"],
  ["/{key}", "x-ms-skip-url-encoding"],
])("%s %s spans segments", async (path, flag = "x-none") => {
  const get = { parameters: [{ name: "key", in: "path", [flag]: true }] };
  const { operation } = await read(documentWith({ paths: {}, "x-ms-paths": { [path]: { get } } }));
  expect(operation).toMatchObject({
    path: "/{key}",
    parameters: [{ name: "key", required: true, allowReserved: true }],
  });
});

test.each([
  [["text/plain", "application/vnd.a+json", "application/json"], {}, "json", "application/json"],
  [["application/json-patch+json", "application/merge-patch+json"], {}, "json", "application/merge-patch+json"],
  [["multipart/form-data", "application/x-www-form-urlencoded"], {}, "form", "application/x-www-form-urlencoded"],
  [["multipart/form-data", "application/json"], { properties: { file } }, "multipart", "multipart/form-data"],
  [["image/png", "application/xml"], { type: "object" }, "xml", "application/xml"],
  [["image/png", "application/xml"], text, "text", "application/xml"],
  [["*/*"], { type: "object" }, "json", "application/json"],
  [["application/*+json"], {}, "json", "application/json"],
  [["*/*"], file, "binary", "application/octet-stream"],
  [["application/json;\r\nX: y"], {}, "json", "application/json"],
])("of %j with %j, the body is %s", async (types, schema, kind, mediaType) => {
  const content = Object.fromEntries(types.map((type) => [type, { schema }]));
  expect((await readOperation({ requestBody: { content } })).operation.body).toMatchObject({ kind, mediaType });
});

test.each([
  ["multipart/form-data", text, "object"],
  ["application/x-www-form-urlencoded", { type: "array", items: text }, "object"],
  ["application/x-www-form-urlencoded", text, "string"],
])("a %s body described as %j is taken as %s", async (mediaType, schema, type) => {
  const { operation } = await readOperation({ requestBody: { content: { [mediaType]: { schema } } } });
  expect(operation.body.schema).toEqual({ type });
});

test("Swagger form fields become one body", async () => {
  const parameters = [
    { name: "tags", in: "formData", type: "array", items: text },
    { name: "photo", in: "formData", type: "file", required: true },
  ];
  expect((await readOperation({ parameters }, swagger)).operation.body).toStrictEqual({
    kind: "multipart",
    mediaType: "multipart/form-data",
    required: true,
    schema: { type: "object", properties: { photo: file, tags: { type: "array", items: text } }, required: ["photo"] },
    encoding: { tags: { explode: false } },
  });
});

test.each([
  [
    { 202: json(text), 200: {}, default: json({}) },
    { status: 202, mediaType: "application/json", schema: text },
  ],
  [{ 204: json(text), 404: json(text) }, { status: 204 }],
  [{ "2XX": { content: { "text/csv": {} } } }, { status: 200, mediaType: "text/csv" }],
  [
    { 200: { schema: { type: "file" } } },
    { status: 200, mediaType: "application/octet-stream", schema: file, accept: "application/octet-stream, */*;q=0.8" },
  ],
  [{ 302: {} }, { status: 302, redirects: [302] }],
  [null, { status: 200 }],
])("the reply of %j", async (responses, wanted) => {
  expect((await readOperation({ responses })).operation.reply).toStrictEqual(wanted);
});

test.each([
  [
    { servers: [{ url: "https://{zone}.test/{v}/", variables: { zone: { default: "eu" }, v: { enum: [2] } } }] },
    "https://eu.test/2",
  ],
  [{ servers: [{ url: "https://{tenant}.test" }, { url: "https://u:p@b.test/v1?key=1" }] }, "https://b.test/v1"],
  [{ servers: [{ url: "api.depot.test/v1" }] }, "https://api.depot.test/v1"],
  [{ servers: [{ url: "/v1/" }] }, undefined, "/v1"],
  [{ ...swagger, host: "a.test", basePath: "v1", schemes: ["http", "https"] }, "https://a.test/v1"],
  [{ ...swagger, basePath: "/" }, undefined],
  [{ paths: { "/lamps": { servers: [{ url: "https://a.test" }], get: {} } } }, "https://a.test"],
])("the base of %j", async (members, baseUrl, basePath = undefined) => {
  const { api, operation } = await read(documentWith(members));
  expect([api.baseUrl, api.basePath, operation.baseUrl]).toEqual([baseUrl, basePath, undefined]);
});

test("a doubled prefix is repaired, and an operation keeps its own server", async () => {
  const paths = { "/api/lamps": { get: {} }, "/files": { put: { servers: [{ url: "https://up.test" }] } } };
  const { api, warnings } = await read(documentWith({ servers: [{ url: "https://a.test/api" }], paths }));
  expect([api.baseUrl, api.operations[1].baseUrl]).toEqual(["https://a.test", "https://up.test"]);
  expect(warnings[0].message).toContain("https://a.test/api/api/lamps");
});

test("schemes keep their descriptions, and operations their scopes", async () => {
  const flows = { implicit: {}, password: { tokenUrl: "/p" }, clientCredentials: { tokenUrl: "/token" } };
  const securitySchemes = {
    oauth: { type: "oauth2", flows, description: "Ask us" },
    token: { type: "http", scheme: "Token" },
    digest: { type: "http", scheme: "digest" },
  };
  const security = [{ digest: [] }, { token: [], oauth: ["write", "read"] }, {}];
  const { api, operation } = await readOperation(
    { security },
    { security: [{ token: [] }], components: { securitySchemes } },
  );
  expect(operation.security).toEqual([["oauth", "token"], []]);
  expect(operation.scopes).toEqual({ oauth: [["read", "write"]] });
  expect(api.schemes).toEqual({
    oauth: { type: "oauth2", tokenUrl: "/token", userTokenUrl: "/p", takesPassword: true, description: "Ask us" },
    token: { type: "apiKey", in: "header", name: "Authorization", prefix: "Token " },
  });
});

test("a credential is never a parameter", async () => {
  const parameters = [header("x-key"), header("authorization", { required: true })];
  const securityDefinitions = { key: { type: "apiKey", in: "header", name: "X-Key" } };
  const { api, operation } = await readOperation(
    { parameters },
    { ...swagger, securityDefinitions, security: [{ key: [] }] },
  );
  expect(operation).toMatchObject({ parameters: [], security: [["authorization", "key"]] });
  expect(api.schemes.authorization).toEqual({ type: "apiKey", in: "header", name: "Authorization" });
  expect((await readOperation({ parameters: [header("Authorization")] })).operation.security).toEqual([
    ["authorization"],
    [],
  ]);
});
