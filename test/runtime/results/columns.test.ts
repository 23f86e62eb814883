import { expect, test } from "vitest";
import { resultFields } from "../../../templates/runtime/results/result-fields.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, planOf, serve } from "../../support/server.ts";
import { stage } from "./stage.ts";

/** Makes an item too large to be shown whole. */
const etag = "0f".repeat(300);
const three = (make) => [1, 2, 3].map((n) => ({ ...make(n), etag }));
const columnsIn = (text) => /^(.*)\n-/m.exec(text)[1].split("|");
const body = "It fails when the file is saved twice.\n".repeat(9);

test.each([
  [
    "a summary among a ticket's fields",
    (n) => ({
      id: `1000${n}`,
      key: `AB-${n}`,
      fields: { description: body, summary: `Crash ${n}`, status: { id: `${n}`, name: `Step ${n}` } },
    }),
    ["id", "key", "fields.summary", "fields.status.name"],
  ],
  [
    "a state inside a status",
    (n) => ({
      metadata: { name: `web-${n}`, uid: `u${n}` },
      status: { conditions: [{ type: "Ready", status: `${n}` }], phase: n === 2 ? "Failed" : "Running" },
    }),
    ["metadata.name", "status.phase"],
  ],
  [
    "an own summary beside a nested title",
    (n) => ({ id: n, summary: `Lunch with guest ${n}`, description: body, details: { title: `Page ${n}` } }),
    ["id", "summary"],
  ],
  ["an id that is an address", (n) => ({ id: `https://a.example/${"x".repeat(130)}/${n}`, name: `n${n}` }), ["id"]],
  [
    "an id and a name under a noun that the path lacks",
    (n) => ({ zoneId: `z${n}`, poolId: `p${n}`, poolName: `web${n}`, description: body }),
    ["poolId", "poolName"],
  ],
  [
    "a name in parts, inside the thing that a row holds",
    (n) => ({ userId: `u${n}`, profile: { id: `u${n}`, name: { fullName: `Ana ${n}`, givenName: "Ana" } } }),
    ["userId", "profile.name.fullName"],
  ],
  ["several names", (n) => ({ Id: `a${n}`, Names: [`/web-${n}`], State: `s${n}` }), ["Id", "Names", "State"]],
  [
    "what only the values explain",
    (n) => ({
      id: 90 + n,
      body,
      x: n,
      y: `Crash number ${n}`,
      z: n > 1 ? "open" : "closed",
      url: `https://a.example/${n}`,
    }),
    ["x", "y", "z"],
  ],
])("the columns hold %s", async (_, make, want) => {
  const columns = columnsIn((await stage({ json: three(make) }).call()).text);
  expect(columns).toEqual(expect.arrayContaining(want));
  expect(columns.join()).not.toMatch(/body|description/);
});

const [string, integer] = [{ type: "string" }, { type: "integer" }];
const json = (schema) => ({ content: { "application/json": { schema } } });
const gives = (schema, links = undefined) => ({ 200: { description: "", ...json(schema), links } });
const inPath = (name, schema, description = undefined) => ({ name, in: "path", required: true, schema, description });
const note = { $ref: "#/components/schemas/Note" };
const properties = {
  id: integer,
  answers: integer,
  body: string,
  ordinal: integer,
  blurb: string,
  posture: string,
  tag: string,
};
const filter = { name: "posture", in: "query", schema: { ...string, enum: ["open", "closed"] } };

function notesWith(parameter, links = undefined) {
  const create = json({ type: "object", required: ["blurb"], properties: { blurb: string, body: string } });
  const paths = {
    "/notes": {
      get: { parameters: [filter], responses: gives({ type: "array", items: note }) },
      post: { requestBody: create, responses: gives(note, links) },
    },
    [`/notes/{${parameter.name}}`]: { get: { operationId: "read", parameters: [parameter], responses: gives(note) } },
  };
  return documentWith(paths, { components: { schemas: { Note: { type: "object", properties } } } });
}

const actionsOf = (plan) => Object.values(plan.actions).flatMap(Object.values);

test("the document explains fields whose names and values do not", async () => {
  const make = (n) => ({ id: 90 + n, answers: n, body, ordinal: n, blurb: `b${n}`, posture: `p${n}`, tag: `t${n}` });
  const api = await loopback(() => ({ body: three(make) }));
  const { run, plan } = await serve({ document: notesWith(inPath("index", integer)), env: { TEST_BASE_URL: api.url } });
  expect(columnsIn((await run("GET /notes")).text).slice(0, 4)).toEqual(["ordinal", "id", "blurb", "posture"]);
  for (const action of actionsOf(plan)) {
    const fields = resultFields(action, (name) => plan.schemas[name]).map(({ name }) => name);
    expect(fields.slice(0, 5)).toEqual(["ordinal", "blurb", "posture", "id", "body"]);
  }
});

test.each([
  ["its type", inPath("index", integer), undefined, "ordinal"],
  ["its description", inPath("which", string, "The tag of the note"), undefined, "tag"],
  [
    "a link",
    inPath("which", string),
    { read: { operationId: "read", parameters: { which: "$response.body#/tag" } } },
    "tag",
  ],
  ["nothing", inPath("which", string), undefined, undefined],
  ["only its name", inPath("note_id", integer), undefined, undefined],
])("an input that shows its field by %s", async (_, parameter, links, want) => {
  const { plan } = await planOf({ document: notesWith(parameter, links) });
  const parameters = actionsOf(plan).flatMap(({ steps }) => steps[0].operation.parameters);
  expect(parameters.find(({ name }) => name === parameter.name).takes).toBe(want);
});

test("a false flag beside a list is shown, also with fields", async () => {
  const { call } = stage({ json: { valid: false, has_more: false, items: [{ id: 1 }] } });
  for (const view of [{}, { fields: ["id"] }]) expect((await call(view)).text).toMatch(/^valid: false\nid\n/);
});
