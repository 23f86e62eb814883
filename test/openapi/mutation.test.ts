import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import yaml from "js-yaml";
import { expect, test } from "vitest";
import { Problem } from "../../generator/base/problem.ts";
import { readApi } from "../../generator/openapi/read.ts";
import { folderWith } from "../support/folder.ts";
import { documentWith, json, read, ref } from "./documents.ts";
import { faultsOf, reversed } from "./invariants.ts";

const RUNS = { seed: 7, numRuns: 250 };

const id = { name: "id", in: "path", schema: { type: "integer", minimum: 1, exclusiveMinimum: true } };
const form = { schema: ref("Cat"), encoding: { tags: { style: "form", contentType: "text/plain" } } };
const SAMPLES = [
  documentWith({
    servers: [{ url: "https://{zone}.test/v1", variables: { zone: { default: "eu" } } }],
    security: [{ oauth: ["read"] }],
    tags: [{ name: "pets", description: "Pets" }],
    paths: {
      "/pets/{id}": {
        parameters: [id, { name: "Authorization", in: "header" }],
        put: { tags: ["pets"], requestBody: json(ref("Pet")), responses: { 200: json({ items: ref("Cat") }) } },
        post: { servers: [{ url: "/up" }], requestBody: { content: { "multipart/form-data": form } } },
      },
    },
    components: {
      securitySchemes: { oauth: { type: "oauth2", flows: { password: { tokenUrl: "/token" } } } },
      schemas: {
        Pet: {
          oneOf: [ref("Cat"), { type: ["string", "null"] }],
          discriminator: { propertyName: "kind", mapping: { cat: "Cat" } },
        },
        Cat: {
          allOf: [ref("Pet")],
          required: ["kind"],
          properties: { kind: { enum: ["cat"], default: "cat" }, pal: ref("Cat") },
        },
      },
    },
  }),
  documentWith({
    swagger: "2.0",
    host: "a.test",
    basePath: "/v1",
    consumes: ["application/json"],
    securityDefinitions: { key: { type: "apiKey", in: "query", name: "key" } },
    paths: {
      "/pets": {
        put: { parameters: [{ name: "pet", in: "body", schema: { $ref: "#/definitions/Pet" } }] },
        post: { parameters: [{ name: "tags", in: "formData", type: "array", items: {}, collectionFormat: "ssv" }] },
      },
    },
    definitions: {
      Pet: { discriminator: "kind", additionalProperties: true },
      Cat: { allOf: [{ $ref: "#/definitions/Pet" }] },
    },
  }),
];
const ODD = [
  null,
  true,
  -1,
  1e300,
  "",
  "{",
  "__proto__",
  "%",
  [],
  [null],
  [[]],
  {},
  { toString: 1 },
  { $ref: "#" },
  { $ref: 1 },
  { $ref: "%zz#/%" },
  ref("Pet"),
  ref("Cat"),
];

const spotsOf = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...spotsOf(value[key])])
    : [];

async function outcome(file, content) {
  writeFileSync(file, content);
  try {
    const { api } = await readApi(file);
    expect(faultsOf(api)).toEqual([]);
    return JSON.stringify(api);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return "refused";
  }
}

test("changed values end in a sound model or a Problem, whatever the order of keys", async () => {
  const file = join(folderWith(), "api.json");
  const edit = fc.tuple(
    fc.nat(),
    fc.oneof(
      fc.nat(),
      fc.constantFrom(...ODD).map((value) => [value]),
    ),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...SAMPLES),
    fc.array(edit, { maxLength: 4 }),
    async (sample, edits) => {
      const document = JSON.parse(JSON.stringify(sample));
      for (const [where, what] of edits) {
        const spots = spotsOf(document);
        const [holder, key] = spots[where % spots.length];
        const [from, fromKey] = Array.isArray(what) ? [what, 0] : spots[what % spots.length];
        holder[key] = structuredClone(from[fromKey]);
      }
      expect(await outcome(file, JSON.stringify(reversed(document)))).toBe(
        await outcome(file, JSON.stringify(document)),
      );
    },
  );
  await fc.assert(property, RUNS);
});

test("damaged text ends in a sound model or a Problem", async () => {
  const file = join(folderWith(), "api.yaml");
  const texts = SAMPLES.flatMap((sample) => [JSON.stringify(sample), yaml.dump(sample)]);
  const noise = fc.string({ unit: fc.constantFrom(...'{}[]:,"&*!|>#%-? \n\t\\01\0'), maxLength: 3 });
  const property = fc.asyncProperty(
    fc.constantFrom(...texts),
    fc.nat(),
    fc.nat(2000),
    noise,
    async (text, spot, cut, added) => {
      const at = spot % text.length;
      await outcome(file, text.slice(0, at) + added + text.slice(at + cut));
    },
  );
  await fc.assert(property, RUNS);
});

test.each(["devto", "flipkart"])("%s reads without a warning, and the same with its keys reversed", async (name) => {
  const file = `specs/${name}.openapi.yaml`;
  const { api, warnings } = await readApi(file);
  expect(warnings).toEqual([]);
  expect(JSON.stringify((await read(reversed(yaml.load(readFileSync(file, "utf8"))))).api)).toBe(JSON.stringify(api));
});
