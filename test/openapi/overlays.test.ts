import { join } from "node:path";
import { expect, test } from "vitest";
import { openDocuments } from "../../generator/openapi/open.ts";
import { readApi } from "../../generator/openapi/read.ts";
import { writeJson } from "../../templates/model/json.ts";
import { folderWith } from "../support/folder.ts";
import { documentWith, refusalOf } from "./documents.ts";

const overlay = (actions, version = "1.1.0") => ({ overlay: version, info: { title: "Fix", version: "1" }, actions });

/** The member `x` of a document after the overlays, as JSON. */
async function applied(x, ...overlays) {
  const names = overlays.map((_, at) => `fix${at}.yaml`);
  const document = typeof x === "string" ? `openapi: 3.1.0\nx: ${x}` : { openapi: "3.1.0", x };
  const folder = folderWith({
    "api.yaml": document,
    ...Object.fromEntries(names.map((name, at) => [name, overlays[at]])),
  });
  const options = { overlays: names.map((name) => join(folder, name)) };
  const { documents, warnings } = await openDocuments([join(folder, "api.yaml")], options);
  return { json: writeJson(documents[0].root.node.x), warnings };
}

test.each([
  [
    "objects merge and lists grow",
    { a: { b: 1, c: [1] } },
    { target: "$.x", update: { a: { b: 2, c: [2], d: 3 } } },
    { a: { b: 2, c: [1, 2], d: 3 } },
  ],
  ["a list takes an item", [1], { target: "$.x", update: { a: 1 } }, [1, { a: 1 }]],
  ["a scalar is replaced", { a: "old" }, { target: "$.x.a", update: false }, { a: false }],
  ["an empty key adds nothing", { a: { b: 1 } }, { target: "$.x", update: { a: null } }, { a: { b: 1 } }],
  ["neighbours in a list are removed", [1, 2, 2, 3, 2], { target: "$.x[?@ == 2]", remove: true }, [1, 3]],
  [
    "nested matches are removed",
    [{ n: 1, m: [{ n: 1 }] }, { m: [{ n: 1 }, 2] }],
    { target: "$..[?@.n]", remove: true },
    [{ m: [2] }],
  ],
  ["a value that matches twice changes once", { a: [] }, { target: "$.x['a','a']", update: 1 }, { a: [1] }],
  ["remove wins over update", { a: {} }, { target: "$.x.a", remove: true, update: { b: 1 } }, {}],
  ["a value is copied into itself once", { a: [1], b: [] }, { target: "$.x.*", copy: "$.x.a" }, { a: [1, 1], b: [1] }],
  ["a hyphen needs no brackets", [{ "x-old": true }, {}], { target: "$.x[?(@.x-old == true)]", remove: true }, [{}]],
])("%s", async (_, given, action, want) => {
  expect(await applied(given, overlay([action]))).toEqual({ json: JSON.stringify(want), warnings: [] });
});

test("overlays apply in order, and what one action adds in two places stays apart", async () => {
  const first = overlay([{ target: "$.x.*", update: { list: [1] } }]);
  const second = overlay([{ target: "$.x.a.list", update: 2 }]);
  expect((await applied({ a: {}, b: {} }, first, second)).json).toBe('{"a":{"list":[1,2]},"b":{"list":[1]}}');
});

test("a YAML alias does not spread a change", async () => {
  const { json } = await applied(
    "{a: &one {n: [1]}, b: *one, c: {<<: *one}}",
    overlay([{ target: "$.x.a.n", update: 2 }]),
  );
  expect(json).toBe('{"a":{"n":[1,2]},"b":{"n":[1]},"c":{"n":[1]}}');
});

test("numbers keep their digits, and are numbers to a filter", async () => {
  const actions = `[{"target": "$.x", "update": 9007199254740995}, {"target": "$.x[?@ == 1.5]", "remove": true},
    {"target": "$..value", "remove": true}]`;
  const { json, warnings } = await applied("[9007199254740993, 1.50]", `{"overlay": "1.0.0", "actions": ${actions}}`);
  expect([json, warnings.length]).toEqual(["[9007199254740993,9007199254740995]", 1]);
});

test("a filter that cannot tell two long numbers apart is refused", async () => {
  const fix = overlay([{ target: "$.x[?@ == 9007199254740993]", remove: true }]);
  expect((await applied("[1, 9007199254740993]", fix)).json).toBe("[1]");
  expect(await refusalOf(applied("[9007199254740992, 9007199254740993]", fix))).toContain("Select by index");
});

test("a member named __proto__ is data", async () => {
  const { json } = await applied({}, "overlay: 1.0.0\nactions: [{target: $.x, update: {__proto__: {a: 1}}}]");
  expect([json, {}.a]).toEqual(['{"__proto__":{"a":1}}', undefined]);
});

test("in 1.0 a value replaces one of another kind", async () => {
  const fix = overlay([{ target: "$.x", update: { type: ["string", "null"] } }], "1.0.0");
  expect((await applied({ type: "string" }, fix)).json).toBe('{"type":["string","null"]}');
});

test("an action that does nothing is a warning with its line", async () => {
  const { warnings } = await applied(
    {},
    "overlay: 1.1.0\nactions:\n- target: $.y\n  remove: true\n- target: $.x\n- {target: $.x, copy: $.z}",
  );
  expect(warnings.map(({ place, message }) => `${place.replace(/.*:/, "")} ${message}`)).toEqual([
    '3 "$.y" matches nothing.',
    "5 This action does nothing. Give it `update`, `copy` or `remove: true`.",
    '6 "$.z" matches nothing.',
  ]);
});

test.each([
  ["overlay: 2.0.0", 'fix0.yaml:1: Overlay "2.0.0" is not supported'],
  ["openapi: 3.1.0", "not an OpenAPI Overlay"],
  ["overlay: 1.0.0", "needs a list of `actions`"],
  [
    "overlay: 1.0.0\nactions:\n- target: $.x\n  updates: {}",
    'fix0.yaml:3: Unknown key "updates". Did you mean update?',
  ],
  [overlay([{ target: "$.paths./a", remove: true }]), "is not valid JSONPath"],
  [overlay([{ target: "$", remove: true }]), "cannot be removed"],
  [overlay([{ target: "$.x", update: "text" }]), '"x" is an object, and cannot be updated with a scalar'],
  [overlay([{ target: "$.x", update: { a: [1] } }]), '"x.a" is a scalar, and cannot be updated with a list'],
  [overlay([{ target: "$.x", copy: "$..*" }]), "matches several values"],
  [overlay([{ target: "$.x", copy: "$.x", update: {} }]), "not both"],
])("a faulty overlay is refused: %#", async (faulty, message) => {
  expect(await refusalOf(applied({ a: 1 }, faulty))).toContain(message);
});

test("an overlay can add a $ref to a new file, and add to a path that is a $ref", async () => {
  const parameter = (name) => ({ name, in: "query" });
  const folder = folderWith({
    "api.json": documentWith({ paths: { "/lamps": { $ref: "lamps.json" } } }),
    "lamps.json": { get: { operationId: "listLamps", parameters: [parameter("a")] } },
    "b.json": parameter("b"),
    "fix.json": overlay([
      { target: "$.paths.*", update: { get: { summary: "Lamps", parameters: [{ $ref: "b.json" }] } } },
    ]),
  });
  const { api } = await readApi(join(folder, "api.json"), { overlays: [join(folder, "fix.json")] });
  expect(api.operations).toMatchObject([
    { id: "listLamps", summary: "Lamps", parameters: [{ name: "a" }, { name: "b" }] },
  ]);
});
