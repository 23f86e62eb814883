import { join } from "node:path";
import { expect, test } from "vitest";
import { readAnnotations } from "../../generator/annotations/read.ts";
import { folderWith } from "../support/folder.ts";
import { notesDocument } from "../support/notes-api.ts";
import { documentWith, planOf } from "../support/server.ts";

/** Plans with an annotation file whose action begins on line 5. */
function planWith(action, { document = notesDocument, save = (text) => text } = {}) {
  const text = `tools:\n  notes:\n    actions:\n      one:\n${action.map((line) => `        ${line}\n`).join("")}`;
  return planOf({ document, annotations: join(folderWith({ "a.mcp.yaml": save(text) }), "a.mcp.yaml") });
}
const [GET, PATCH] = ["operation: GET /notes/{id}", "operation: PATCH /notes/{id}"];

test.each([
  [[GET, "colums: {}"], 6, "Unknown key colums. Did you mean columns?"],
  [[GET, "risk: destructiv"], 6, "Did you mean destructive?"],
  [["operation: GET /note/{id}"], 5, "no operation GET /note/{id}. Did you mean GET /notes/{id}?"],
  [["operation: getNote"], 5, "Write the method and the path"],
  [["everyday: true"], 4, "An action needs an operation or steps."],
  [[GET, "columns:", "  a: title", "  b: tags[0"], 8, "is not JMESPath"],
  [[GET, "failed: '!result.ok'"], 6, "Write !(a.b)."],
  [[GET, "failed: '!results[?ok]'"], 6, "Write !(a.b)."],
  [["operation: GET /notes", "paging: { page: pge }"], 6, "Did you mean page?"],
  [[GET, "columns:", "  a: [title]"], 7, "Put quotes around"],
  [[GET, "failed: !ok"], 6, "Put quotes around a value that begins with !."],
  [[GET, "columns:", "  title:"], 7, "has no value"],
  [[GET, "columns: [id, title]"], 6, "Expected keys and values"],
  [[GET, "max_tokens: 1,500"], 6, "Expected a number"],
  [[GET, "paging: { pag: page }"], 6, "Unknown key pag. Did you mean page?"],
  [[GET, "risk: read", "risk: write"], 7, "not valid YAML"],
  [[GET, "columns: &row", "  <<: *row"], 7, "*row stands inside &row itself."],
  [[GET, "arguments: &all { id: *all }"], 6, "*all stands inside &all itself."],
  [[GET, "arguments: { id: integr }"], 6, "Did you mean integer?"],
  [[PATCH, "arguments: { id: , name: }", "send:", "  titel: name"], 8, "has no input titel. Did you mean title?"],
  [
    [PATCH, "arguments: { id: , name: }", "send:", "  title: nam"],
    8,
    "nam is no argument and no earlier step. Did you mean name?",
  ],
  [[PATCH, "send: { title: untitled }"], 6, `For a fixed text, write "'untitled'".`],
  [[PATCH, "arguments: { id: , shade: }"], 6, "Nothing uses the argument shade."],
  [[PATCH, "arguments: { title: }"], 5, "requires id, and nothing is sent there."],
  [[PATCH, "undo: restore"], 6, "To restore, an action needs a record."],
  [[PATCH, "undo: { action: remove_it }"], 6, "No action notes.remove_it."],
  [
    [GET, "risk: read", "steps:", "  - { name: gone, operation: 'DELETE /notes/{id}' }"],
    6,
    "A step's risk is destructive.",
  ],
])("%j is an error on line %i", async (action, line, message) => {
  const { diagnostics } = await planWith(action).catch((error) => error);
  expect(diagnostics).toContainEqual(
    expect.objectContaining({
      place: expect.stringMatching(`a.mcp.yaml:${line}$`),
      message: expect.stringContaining(message),
    }),
  );
});

test("a column that the schema lacks is a warning", async () => {
  const { warnings } = await planWith([GET, "columns:", "  a: upper(title)", "  b: pined"]);
  expect(warnings).toEqual([
    {
      code: "column-field",
      place: expect.stringMatching(/:8$/),
      message: "Column b: the response schema has no pined. Did you mean pinned?",
    },
  ]);
});

test("a path parameter's name is ignored only while one operation fits", async () => {
  const { plan } = await planWith(["operation: get /notes/{key}", "arguments: { key: }"]);
  expect(plan.actions.notes.one.steps[0].send).toEqual([{ to: ["path", "id"], value: "key" }]);
  const document = documentWith({ "/notes/{id}": { get: {} }, "/notes/{slug}": { get: {} } });
  await expect(planWith(["operation: GET /notes/{key}"], { document })).rejects.toThrow(
    "could be GET /notes/{id} or GET /notes/{slug}",
  );
});

test.each([
  ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a file saved with %s gives the same plan", async (_, save) => {
  const action = [GET, "description: Café"];
  expect((await planWith(action, { save })).plan).toEqual((await planWith(action)).plan);
});

test("the schema, and not the quotes, decides what a scalar is", async () => {
  const text = `budget: "700"
include:
headers: { X-Version: 1.10, X-Tenant: 007 }
tools:
  notes:
    description:
    actions:
      one: &one { operation: GET /notes, everyday: yes, description: 2024, paging: , arguments: { id: } }
      two: { <<: *one, paging: { page: , max: "5" } }
`;
  const { annotations } = await readAnnotations(join(folderWith({ "a.mcp.yaml": text }), "a.mcp.yaml"));
  const one = { operation: "GET /notes", everyday: true, description: "2024", arguments: { id: null } };
  expect(annotations).toStrictEqual({
    budget: 700,
    headers: { "X-Version": "1.10", "X-Tenant": "007" },
    tools: { notes: { actions: { one, two: { ...one, paging: { max: 5 } } } } },
  });
});
