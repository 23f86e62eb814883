import { expect, test } from "vitest";
import { writeJson } from "../../templates/model/json.ts";
import { propertiesOf, resolve, variantsOf } from "../../templates/model/plan/schema.ts";
import { posting, read, readSchema, ref, refusalOf } from "./documents.ts";

const text = { type: "string" };
const whole = { type: "integer" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });

test.each([
  [{ type: ["string", "null"] }, { ...text, nullable: true }],
  [
    { ...text, "x-nullable": true },
    { ...text, nullable: true },
  ],
  [
    { anyOf: [text, { type: "null" }], default: "a" },
    { ...text, nullable: true, default: "a" },
  ],
  [{ enum: ["a", "a", null] }, { ...text, enum: ["a"], nullable: true }],
  [{ type: ["string", "integer"], maxLength: 3 }, { variants: [whole, { ...text, maxLength: 3 }] }],
  [
    { enum: ["auto", 1] },
    {
      variants: [
        { ...whole, enum: [1] },
        { ...text, enum: ["auto"] },
      ],
    },
  ],
  [{ const: false }, { type: "boolean", enum: [false] }],
  [
    { ...whole, oneOf: [{ const: 1 }, { enum: [2, 3] }] },
    { ...whole, enum: [1, 2, 3] },
  ],
  [
    { ...text, enum: [1, true] },
    { ...text, enum: ["1", "true"] },
  ],
  [
    { ...whole, enum: ["1", "x"], default: "1" },
    { ...whole, enum: [1], default: 1 },
  ],
  [
    { type: "array", items: text, enum: ["a"] },
    { type: "array", items: { ...text, enum: ["a"] } },
  ],
  [
    { ...whole, minimum: 0, exclusiveMinimum: true, maximum: "9", exclusiveMaximum: false },
    { ...whole, exclusiveMinimum: 0, maximum: 9 },
  ],
  [
    {
      allOf: [
        { ...whole, minimum: 1, maximum: 5 },
        { minimum: 0, maximum: 3 },
      ],
    },
    { ...whole, minimum: 1, maximum: 3 },
  ],
  [{ type: "file" }, { ...text, format: "binary" }],
  [
    { ...text, contentMediaType: "image/png" },
    { ...text, format: "binary" },
  ],
  [{ type: "Int" }, whole],
  [{ type: "array" }, { type: "array", items: {} }],
  [{ prefixItems: [text, whole, text] }, { type: "array", items: { variants: [text, whole] } }],
  [
    { properties: { a: { ...text, required: true }, b: true, c: false } },
    object({ a: text, b: {} }, { required: ["a"] }),
  ],
  [{ properties: { a: text }, required: ["b"] }, object({ a: text, b: {} }, { required: ["b"] })],
  [
    { patternProperties: { "^x": text }, additionalProperties: false },
    { type: "object", values: text },
  ],
  [{ additionalProperties: false }, { type: "object", values: false }],
  [
    { properties: { a: text }, oneOf: [{ required: ["a"] }, { properties: { b: whole } }] },
    { variants: [object({ a: text }, { required: ["a"] }), object({ a: text, b: whole })] },
  ],
])("%j is normalised", async (given, wanted) => {
  expect((await readSchema(given)).schema).toStrictEqual(wanted);
});

test("a shared schema stays a ref under every wrapper, and only reached ones are kept", async () => {
  const wrapped = {
    a: { allOf: [ref("Lamp")], nullable: true, description: "A" },
    b: { anyOf: [ref("Lamp"), { type: "null" }] },
    c: ref("Alias"),
    d: { ...ref("Hue"), default: "red" },
  };
  const schemas = { Lamp: object({ id: whole }), Alias: ref("Lamp"), Hue: { enum: ["red"] }, Unused: text };
  const { schema, shared } = await readSchema(object(wrapped), schemas);
  expect(schema.properties).toEqual({
    a: { ref: "Lamp", nullable: true, description: "A" },
    b: { ref: "Lamp", nullable: true },
    c: { ref: "Alias" },
    d: { ...text, enum: ["red"], default: "red" },
  });
  expect(shared).toEqual({ Alias: schemas.Lamp, Lamp: schemas.Lamp });
});

test("allOf merges through cycles without losing a property at any depth", async () => {
  const { schema, shared } = await readSchema(ref("Node"), {
    Node: { allOf: [ref("Base"), object({ next: { allOf: [ref("Node"), object({ depth: whole })] } })] },
    Base: { allOf: [ref("Node")], ...object({ id: whole }), required: ["id"] },
  });
  const lookup = (name) => shared[name];
  let node = schema;
  for (let depth = 0; depth < 5; depth++) {
    node = resolve(node, lookup).properties.next;
    expect([...propertiesOf(node, lookup).keys()]).toEqual(["depth", "id", "next"]);
  }
});

const pets = (pet) => ({
  Pet: {
    ...object({ kind: text }),
    discriminator: { propertyName: "kind", mapping: { cat: ref("Cat").$ref } },
    ...pet,
  },
  Cat: { allOf: [ref("Pet"), object({ lives: whole })] },
  Dog: { allOf: [ref("Pet"), object({ tricks: whole })] },
});
const cat = { kind: { ...text, enum: ["cat"] }, lives: whole };
const dog = { kind: { ...text, enum: ["Dog"] }, tricks: whole };

test.each([
  ["lists", { oneOf: [ref("Cat"), ref("Dog")] }, [cat, dog]],
  ["does not list", {}, [cat, dog, { kind: text }]],
])("a discriminator is pinned in each subtype of a base that %s them", async (_, pet, wanted) => {
  const { schema, shared } = await readSchema(ref("Pet"), pets(pet));
  expect(variantsOf(schema, (name) => shared[name]).map(({ properties }) => properties)).toEqual(wanted);
});

test("choices that multiply too far keep their properties, unchecked", async () => {
  const allOf = [..."abcdefghijkl"].map((name) => ({ oneOf: [object({ [name]: text }), object({ [name]: whole })] }));
  const { schema, codes } = await readSchema({ allOf });
  expect(Object.keys(schema.properties).join("")).toBe("abcdefghijkl");
  expect(codes).toEqual(["loose-schema"]);
});

test("a chain of allOf past the limit is refused", async () => {
  const chain = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`S${n}`, { allOf: [ref(`S${n + 1}`)] }]));
  expect(await refusalOf(readSchema(ref("S0"), chain))).toContain("Schemas extend one another more than 200 deep");
});

test.each(["", "# YAML\n"])("large integers keep every digit, or are no bound (%j)", async (prefix) => {
  const schema = { ...whole, enum: ["BIG"], default: "BIG", maximum: "BIG", example: "BIG" };
  const { operation } = await read(prefix + JSON.stringify(posting(schema)).replaceAll('"BIG"', "9007199254740993"));
  expect(writeJson(operation.body.schema)).toBe(
    '{"type":"integer","default":9007199254740993,"enum":[9007199254740993]}',
  );
});

test("names that objects inherit are ordinary names", async () => {
  const schemas = JSON.parse('{"__proto__": {"properties": {"__proto__": {}, "constructor": {"type": "string"}}}}');
  const { shared, codes } = await readSchema(object({ a: ref("__proto__"), b: ref("constructor") }), schemas);
  expect(JSON.stringify(shared)).toBe(
    '{"__proto__":{"type":"object","properties":{"__proto__":{},"constructor":{"type":"string"}}}}',
  );
  expect(codes).toEqual(["broken-ref"]);
});

test("a pasted schema's refs find their targets, and a dangling one accepts anything", async () => {
  const members = { a: { $ref: "#/$defs/A" }, b: { $ref: "#/definitions/B" }, c: ref("Gone") };
  const { schema, shared, warnings } = await readSchema(object(members, { $defs: { A: whole } }), { B: text });
  expect(Object.values(schema.properties).map((each) => resolve(each, (name) => shared[name]))).toEqual([
    whole,
    text,
    {},
  ]);
  expect(warnings.at(-1)).toEqual({
    code: "broken-ref",
    message: '$ref "#/components/schemas/Gone" leads nowhere and is ignored.',
    place: expect.stringMatching(/api\.yaml#\/paths\/~1lamps\/post\/.*\/properties\/c$/),
  });
});

test("a $ref finds a schema by its $id or $anchor, from the nearest $id", async () => {
  const schemas = {
    Size: { $anchor: "size", ...whole },
    Lamp: {
      $id: "urn:example:lamp",
      ...object({ watts: { $ref: "#watts" } }),
      $defs: { w: { $anchor: "watts", ...whole } },
    },
    Room: { $id: "/schemas/room", ...object({ door: { $ref: "door" } }) },
    Door: { $id: "/schemas/door", ...text },
  };
  const refs = { size: "#size", watts: "urn:example:lamp#/properties/watts", door: "/schemas/room#/properties/door" };
  for (const [name, $ref] of Object.entries(refs)) {
    const { schema, shared, codes } = await readSchema({ $ref }, schemas);
    expect(codes).toEqual([]);
    expect(resolve(schema, (ref) => shared[ref])).toEqual(name === "door" ? text : whole);
  }
});
