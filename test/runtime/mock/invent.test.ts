import Ajv from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { sampleArguments, sampleReply } from "../../../templates/runtime/mock/sample.ts";

const ajv = addFormats(new Ajv({ strict: false }));
const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const string = { type: "string" };

function sample(item, schemas = {}, path = "/things") {
  const reply = { status: 200, mediaType: "application/json", schema: { type: "array", items: item } };
  const step = { name: "list", risk: "read", operation: { method: "GET", path, parameters: [], security: [], reply } };
  return sampleReply(step, planInMemory({ schemas, mock: {} }));
}

describe.each(["id", "title", "created_at", "other"])("a value named %s", (name) => {
  test.each([
    ...["date-time", "date", "time", "duration", "email", "uuid", "uri", "hostname", "ipv4", "ipv6", "byte"].map(
      (format) => ({ type: "string", format }),
    ),
    { type: "string", minLength: 60 },
    { type: "string", maxLength: 3 },
    { type: "string", pattern: "^AC[0-9a-fA-F]{32}$", minLength: 34, maxLength: 34 },
    { type: "string", pattern: "^[A-Z]{3}$" },
    { type: "string", pattern: "^[a-z]+$", minLength: 30, maxLength: 50 },
    { type: "string", enum: ["a", "b"] },
    { type: "integer", minimum: 5, maximum: 7 },
    { type: "integer", exclusiveMaximum: -3 },
    { type: "integer", format: "int32", example: 123456789012 },
    { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 0.01 },
    { type: "array", items: { type: "integer" }, minItems: 4, maxItems: 4 },
    { type: "array", items: string, maxItems: 0 },
  ])("fits %j in replies and in arguments", (schema) => {
    const valid = ajv.compile(schema);
    const values = [
      ...sample(object({ [name]: schema })),
      sampleArguments([{ name, schema, required: true }], () => {}),
    ];
    expect(values.filter((value) => !valid(value[name]))).toEqual([]);
  });
});

test("records are believable", () => {
  const time = { type: "string", format: "date-time" };
  const id = { type: "string", example: "OD431862075493518100" };
  const fields = { id, title: string, body: string, url: string, created_at: time, updated_at: time, due_at: time };
  const posts = sample(object(fields), {}, "/posts");
  expect(new Set(posts.map((post) => post.id)).size).toBe(posts.length);
  expect(new Set(posts.map((post) => post.title)).size).toBe(posts.length);
  for (const post of posts) {
    expect(post.id).toMatch(/^OD\d{18}$/);
    expect(post.title).toMatch(/^[A-Z]\S* \S+ \S+/);
    expect(post.body.length).toBeGreaterThan(2000);
    expect(new URL(post.url).host).toBe("example.com");
    expect(post.created_at < post.updated_at && post.updated_at < post.due_at).toBe(true);
  }
});

test("each record is one whole alternative", () => {
  const cat = object({ kind: { type: "string", enum: ["cat"] }, lives: { type: "integer" } });
  const dog = object({ kind: { type: "string", enum: ["dog"] }, breed: string });
  const shapes = sample({ variants: [cat, dog] }).map((pet) => `${pet.kind} ${Object.keys(pet)}`);
  expect(new Set(shapes)).toEqual(new Set(["cat kind,lives", "dog kind,breed"]));
});

test("a field that is added changes no other", () => {
  const before = sample(object({ id: string, title: string }));
  expect(sample(object({ added: string, id: string, title: string }))).toMatchObject(before);
});

test("replies leave out what is write-only, and arguments what is read-only or optional", () => {
  const fields = { id: { ...string, readOnly: true }, password: { ...string, writeOnly: true }, note: string };
  const schema = object(fields, ["id", "password"]);
  expect(Object.keys(sample(schema)[0])).toEqual(["id", "note"]);
  const inputs = [
    { name: "user", schema, required: true },
    { name: "extra", schema: string },
  ];
  expect(sampleArguments(inputs, () => {})).toEqual({ user: { password: expect.any(String) } });
});

const many = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, schema]));

test.each([
  ["optional recursion", object({ id: string, ...many(200, { ref: "node" }) }, ["id"]), 50_000],
  ["required recursion", object(many(20, { ref: "node" })), 1_000_000],
  ["an endless array", object({ all: { type: "array", items: { type: "boolean" }, minItems: 1e9 } }), 1_000_000],
  ["an endless pattern", object({ text: { ...string, pattern: "^((a{999}){999}){999}$" } }), 5000],
  ["a pattern of another dialect", object({ text: { ...string, pattern: "(?P<x>\\A[" } }), 5000],
])("%s stays bounded", (_, node, most) => {
  expect(JSON.stringify(sample({ ref: "node" }, { node })).length).toBeLessThan(most);
});

test("arguments make up one whole alternative of a body", () => {
  const body = { schema: { variants: [object({ file: string }), object({ url: string })] } };
  const inputs = ["file", "url"].map((name) => ({ name, schema: string }));
  expect(Object.keys(sampleArguments(inputs, () => {}, body))).toEqual(["file"]);
});

test("a field's value follows its description, or an earlier word of its name", () => {
  const source = { type: "string", description: "The IP address of the caller." };
  const [row] = sample(object({ id: string, source, clone_url_ssh: string, dns_servers: string }));
  expect(row.source).toMatch(/^192\.0\.2\.\d+$/);
  expect(row.clone_url_ssh).toMatch(/^https:/);
  expect(row.dns_servers).toMatch(/\.example\.com$/);
});

test("times stay real under a pattern or an unknown format", () => {
  const example = "2020-09-30T07:43:32.000Z";
  const created = { ...string, example, pattern: "^\\d{4}-\\d{2}-\\d{2}T\\d{2}:\\d{2}:\\d{2}\\.\\d{3}Z$" };
  const rows = sample(object({ created, seen: { ...string, example, format: "iso8601" } }));
  expect(rows.flatMap(Object.values).filter((time) => !time.startsWith("2026-01-"))).toEqual([]);
});

test("the record inside a wrapper differs from row to row", () => {
  const rows = sample(object({ added_at: string, song: { ref: "Song" } }), { Song: object({ id: string }) });
  expect(new Set(rows.map(({ song }) => song.id)).size).toBe(rows.length);
});

test("a healthy record reports no failure, even in required fields", () => {
  const result = { ...string, enum: ["FAILURE", "OK"] };
  const rows = sample(object({ failed: { type: "array", items: string }, error: string, result }));
  expect(rows).toEqual(rows.map(() => ({ failed: [], error: "", result: "OK" })));
});

test("an array repeats no choice", () => {
  const days = { type: "array", minItems: 3, items: { ...string, enum: ["a", "b", "c"] } };
  for (const row of sample(object({ days }))) expect(row.days.toSorted()).toEqual(["a", "b", "c"]);
});

test("prose tells a time, a name tells whose it is, and a long enum gives its usual code", () => {
  const completed = { ...string, description: "Completion date of the task." };
  const currency = { ...string, enum: [...Array.from({ length: 60 }, (_, at) => `A${at}`), "USD"] };
  const [row] = sample(object({ name: string, company_name: string, completed, currency }), {}, "/customers");
  expect(row).toMatchObject({ completed: expect.stringMatching(/^2026-01-/), currency: "USD" });
  expect(row.name).toMatch(/^\w+ \w+$/);
  expect(row.company_name).toMatch(/^\w+$/);
});
