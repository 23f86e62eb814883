import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { unescape as decode } from "node:querystring";
import { expect, onTestFinished, test, vi } from "vitest";
import { readApi } from "../../generator/openapi/read.ts";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";
import { documentWith, json, posting, read, refusalOf } from "./documents.ts";

const YAML = `openapi: 3.0
info: {title: Café, version: 1.10}
x-base: &base {in: query, name: wrong}
paths:
  /lamps:
    get:
      summary: first
      summary: !custom second
      parameters:
        - <<: *base
          name: on
          schema: {type: string, enum: [no, 2024-01-02, 007, 1.50]}
`;
const utf16 = Buffer.from(`\ufeff${YAML}`, "utf16le");

test.each([
  ["plain", YAML],
  ["BOM and CRLF", `\ufeff${YAML.replaceAll("\n", "\r\n")}`],
  ["UTF-16 LE", utf16],
  ["UTF-16 BE", Buffer.from(utf16).swap16()],
])("YAML 1.2 keeps what was written: %s", async (_, content) => {
  const { api, operation } = await read(content);
  expect([api.title, api.version, operation.summary]).toEqual(["Café", "1.10", "second"]);
  expect(operation.parameters).toEqual([
    { name: "on", in: "query", schema: { type: "string", enum: ["no", "2024-01-02", "007", "1.50"] } },
  ]);
});

test("text that is not UTF-8 is warned of", async () => {
  expect((await read(Buffer.from(YAML, "latin1"))).codes).toEqual(["encoding"]);
});

const laughs = [..."abcdefghi"].map((name, n, all) => `${name}: &${name} [${Array(9).fill(n ? `*${all[n - 1]}` : 1)}]`);

test.each([
  ["<!DOCTYPE html><html></html>", "api.yaml: This is an HTML page"],
  ['{"info": {}, "item": []}', "Postman collection"],
  ["swaggerVersion: '1.2'", "Swagger 1.x"],
  ["asyncapi: 3.0.0", "AsyncAPI"],
  ["openapi: 4.0.0", 'Version "4.0.0" is not supported'],
  ["just words", "no `openapi` or `swagger` version"],
  [" \n# nothing\n", "The file is empty."],
  ["openapi: 3.1.0\npaths: {}", "no operations"],
  ['{"openapi": "3.1.0",\n"paths": {"/la', "api.yaml:2: Invalid JSON: it ends too early"],
  ['{"openapi": "3.1.0",\n\n"paths": {},\n}', "api.yaml:4: Invalid JSON"],
  ["openapi: 3.1.0\npaths:\n  a: 1\n b: 2", "api.yaml:4: Invalid YAML"],
  [laughs.join("\n"), "YAML aliases add more than 2000000 values"],
  ["a: &a [*a]", "nest more than 200 deep"],
  [`{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, "nest more than 200 deep"],
])("refusal %#", async (content, message) => {
  expect(await refusalOf(read(content))).toContain(message);
});

test("a folder, a missing file and a huge file are refused as such", async () => {
  const folder = folderWith({ "huge.json": "" });
  truncateSync(join(folder, "huge.json"), 2 ** 28);
  expect(await refusalOf(readApi(folder))).toContain("This is a folder");
  expect(await refusalOf(readApi(join(folder, "gone.json")))).toContain("gone.json: No such file.");
  expect(await refusalOf(readApi(join(folder, "huge.json")))).toContain("larger than 128 MB");
});

const MANY = {
  "api.yaml": documentWith({
    paths: { "/lamps": { $ref: "paths/lamps.yaml" } },
    "x-hue": { enum: ["red"] },
    "x-odd": [{ $ref: "http://[" }, { $ref: "%zz#%" }, { $ref: "urn:a" }, { $ref: "a%2Fb%00" }],
  }),
  "paths/lamps.yaml": { post: { requestBody: json({ $ref: "../my models/lampé.json" }) } },
  "my models/lampé.json": {
    properties: { twin: { $ref: "#" }, hue: { $ref: "../api.yaml#/x-hue" }, spot: { $ref: "spot.yaml#/Spot" } },
  },
  "my models/spot.yaml": "Spot: {type: integer}",
};

test("many files give the same model in any folder and from a URL", async () => {
  const moved = Object.entries(MANY).map(([name, content]) => [`a #1 (100%) é [x]/${name}`, content]);
  const server = await loopback(({ path }) => ({ body: MANY[decode(path.slice(1))] }));
  const { api, warnings } = await read(MANY["api.yaml"], MANY);
  expect(warnings).toEqual([]);
  expect(Object.values(api.schemas).map(({ type }) => type)).toEqual(["integer", "object", "string"]);
  expect((await readApi(join(folderWith(Object.fromEntries(moved)), moved[0][0]))).api).toEqual(api);
  expect((await readApi(`${server.url}/api.yaml`)).api).toEqual({ ...api, baseUrl: server.url });
});

test("a broken file costs only what refers to it", async () => {
  const { operation, warnings } = await read(posting({ $ref: "bad.yaml" }), { "bad.yaml": "a: 1\n b: [" });
  expect(operation.body.schema).toEqual({});
  expect(warnings[0].message).toContain("bad.yaml:2: Invalid YAML");
});

test.each(["../private/a.json", "link/a.json", "%2e%2e/private/a.json"])(
  "%s is read only when allowed",
  async ($ref) => {
    const folder = folderWith({ "docs/api.json": posting({ $ref }), "private/a.json": { const: "hidden" } });
    symlinkSync(join(folder, "private"), join(folder, "docs/link"));
    const confined = await readApi(join(folder, "docs/api.json"));
    expect(confined.warnings.map(({ code }) => code)).toEqual(["forbidden-ref"]);
    expect(JSON.stringify(confined)).not.toContain("hidden");
    const allowed = await readApi(join(folder, "docs/api.json"), { allowRefs: [join(folder, "private")] });
    expect(JSON.stringify(allowed.api)).toContain("hidden");
  },
);

test("a fetched document reaches no other origin and no file, and its login stays with its origin", async () => {
  const other = await loopback(() => ({ body: { const: "far" } }));
  const local = join(folderWith({ "a.json": { const: "hidden" } }), "a.json");
  const properties = { a: { $ref: `${other.url}/a` }, b: { $ref: "moved" }, c: { $ref: `file://${local}` } };
  const document = { ...posting({ properties }), servers: [{ url: "../v2" }] };
  const home = await loopback(({ path }) =>
    path.endsWith("moved") ? { status: 302, headers: { location: other.url } } : { body: document },
  );
  const source = `${home.url.replace("//", "//me:s3cret@")}/depot/docs/api.json?key=s3cret`;

  const confined = await readApi(source);
  expect(confined.api.baseUrl).toBe(`${home.url}/depot/v2`);
  expect(confined.warnings.map(({ code }) => code)).toEqual(Array(3).fill("forbidden-ref"));
  expect(JSON.stringify(confined)).not.toMatch(/s3cret|hidden/);
  expect(other.requests).toEqual([]);
  expect(home.requests[0]).toMatchObject({
    url: "/depot/docs/api.json?key=s3cret",
    headers: { authorization: `Basic ${btoa("me:s3cret")}` },
  });

  await readApi(source, { allowRefs: [other.url] });
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test.each([
  [{ status: 403 }, "The server answered with status 403."],
  [{ status: 302, headers: { location: "/again?key=s3cret" } }, "It redirects to URL/again. More than 5 redirects."],
])("a failed fetch shows no secret: %j", async (reply, message) => {
  const { url } = await loopback(() => reply);
  expect(await refusalOf(readApi(`${url.replace("//", "//me:s3cret@")}/api?key=s3cret`))).toBe(
    `${url}/api: ${message.replace("URL", url)} Check that the credential is right and has not expired.`,
  );
});

test("the proxy variables are honoured", async () => {
  const origin = await loopback();
  const proxy = await loopback(() => ({ body: documentWith() }));
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("http_proxy", proxy.url).stubEnv("no_proxy", "other.test");
  await readApi(`${origin.url}/api`);
  expect([origin.requests, proxy.requests[0].url]).toEqual([[], `${origin.url}/api`]);
});
