import { expect, test } from "vitest";
import { createSearch } from "../../../templates/runtime/catalog/search.ts";
import { operation } from "../../plan/operations.ts";

const schemas = {
  Settings: {
    type: "object",
    properties: {
      visibility: { type: "string", enum: ["public", "private"] },
      ttl: { type: "integer", description: "Days before it expires" },
    },
  },
};
const lookup = (name) => schemas[name];
const body = { kind: "json", mediaType: "application/json", schema: { ref: "Settings" } };

function entry([key, line, description, more]) {
  const [domain, name] = key.split(".");
  const step = { name, operation: operation(line, more), risk: line.startsWith("GET") ? "read" : "write" };
  return { domain, name, action: { description, popularity: 0.5, steps: [step] } };
}
const namesFound = (rows, query, limit) =>
  createSearch(rows.map(entry), lookup)(query, limit).matches.map(({ entry }) => entry.name);

const entries = [
  ["repos.list", "GET /repositories", "List repositories"],
  ["repos.get", "GET /repositories/{id}", "Get a repository"],
  ["repos.create", "POST /repositories", "Create a repository"],
  ["repos.configure", "PATCH /repositories/{id}", "Configure a repository", { body }],
  ["repos.delete", "DELETE /repositories/{id}", "Delete a repository"],
  ["repos.list_webhooks", "GET /repositories/{id}/webhooks", "List a repository's webhooks"],
  ["issues.update", "PATCH /issues/{id}", "Update an issue"],
  ["issues.list_comments", "GET /issues/{id}/comments", "List an issue's comments"],
  ["issues.create_comment", "POST /issues/{id}/comments", "Create a comment"],
  ["issues.delete_pin", "DELETE /issues/{id}/pin", "Delete a pin"],
].map(entry);
const search = createSearch(entries, lookup);

test.each([
  ["show my repos", "list"],
  ["make a new repo", "create"],
  ["erase a repository", "delete"],
  ["web hooks", "list_webhooks"],
  ["rename a ticket", "update"],
  ["reply to an issue", "create_comment"],
  ["which coments are there", "list_comments"],
  ["issues.update", "update"],
  ["private", "configure"],
  ["change when it expires", "configure"],
  ["how do I delete a repository", "delete"],
  ["I want to get rid of one of my repos", "delete"],
  ["pull up the comments of an issue", "list_comments"],
  ["take the pin off an issue", "delete_pin"],
  ["change the visibility of a repository", "configure"],
  ["unpin", "delete_pin"],
  ["get repositories", "list"],
  ["show the repository", "get"],
  ["show the repositories", "list"],
  ["comments an issue has", "list_comments"],
])("%j finds %s first", (query, name) =>
  expect(search(query, 1).matches.map(({ entry }) => entry.name)).toEqual([name]),
);

test.each(["", "the of", "zebra", "constructor __proto__", "x".repeat(100_000)])("nonsense %# finds nothing", (query) =>
  expect(search(query, 5).matches).toEqual([]),
);

test("the order of the entries does not matter", () => {
  expect(createSearch(entries.toReversed(), lookup)("repository", 5).matches).toEqual(search("repository", 5).matches);
});

test("one job in many scopes leaves room for another", () => {
  const twins = ["a", "b", "c", "d", "e"].map((scope) => [`${scope}.list`, `GET /${scope}/keys`, "List keys"]);
  const other = ["z.list_usage", "GET /keys/usage", "List the usage of keys"];
  const names = namesFound([...twins, other], "keys", 5);
  expect(names[0]).toBe("list");
  expect(names).toContain("list_usage");
});

const forge = [
  ["zibs.get", "GET /zibs/{id}", "Get a zib"],
  ["snarks.list", "GET /zibs/{id}/snarks", "List a zib's snarks"],
  ["snarks.get", "GET /zibs/{id}/snarks/{n}", "Get a snark"],
  ["snarks.create", "POST /zibs/{id}/snarks", "Create a snark"],
  ["snarks.update", "PATCH /zibs/{id}/snarks/{n}", "Edit a snark"],
  ["snarks.list_murbles", "GET /zibs/{id}/snarks/{n}/murbles", "List all murbles on a snark"],
  ["snarks.create_murble", "POST /zibs/{id}/snarks/{n}/murbles", "Add a murble to a snark"],
  ["snarks.list_murble_glims", "GET /zibs/{id}/snarks/murbles/{m}/glims", "List the glims of a snark's murble"],
  ["snarks.remove_glim", "DELETE /zibs/{id}/snarks/{n}/glims/{g}", "Remove a glim from a snark"],
  ["glims.delete", "DELETE /zibs/{id}/glims/{g}", "Delete a glim"],
];

test.each([
  ["snarks", "list"],
  ["snark murbles", "list_murbles"],
  ["list snark murbles", "list_murbles"],
  ["murble on a snark", "create_murble"],
  ["update snark", "update"],
  ["frobnicate a snark", "update"],
  ["delete glim", "delete"],
  ["remove glim from snark", "remove_glim"],
])("in invented nouns, %j finds %s first", (query, name) => expect(namesFound(forge, query, 1)).toEqual([name]));

test("scores are shares of the best, and a weak match comes with the API's nouns", () => {
  const find = createSearch(forge.map(entry), lookup);
  const clear = find("list snark murbles", 2);
  expect(clear).toMatchObject({ isWeak: false, nouns: [], matches: [{ score: 1 }, {}] });
  expect(clear.matches[1].score).toBeLessThan(0.9);
  expect(find("list tickets", 2)).toMatchObject({ isWeak: true, nouns: ["snarks", "glims", "murbles", "zibs"] });
});

test("a synonym is a weak match, and yields to the API's own word", () => {
  const tags = ["tags.create", "POST /tags", "Create a tag"];
  expect(createSearch([entry(tags)], lookup)("create label", 1)).toMatchObject({ isWeak: true, nouns: ["tags"] });
  const labels = ["boards.create_label", "POST /boards/{id}/labels", "Create a label for a board"];
  expect(namesFound([tags, labels], "create label", 1)).toEqual(["create_label"]);
});

test("a value of a required enum tells what an action does", () => {
  const kind = (value) => ({ type: "object", required: ["type"], properties: { type: { enum: [value] } } });
  const choice = { body: { ...body, schema: { variants: [kind("reboot"), kind("snapshot")] } } };
  const rows = [
    ["servers.create_action", "POST /servers/{id}/actions", "Start an action", choice],
    ["servers.create", "POST /servers", "Create a server"],
    ["snapshots.delete", "DELETE /snapshots/{id}", "Delete a snapshot"],
  ];
  for (const query of ["take a snapshot", "reboot a server"])
    expect(namesFound(rows, query, 1)).toEqual(["create_action"]);
});

test("initials stand for a noun that the summaries often use", () => {
  const rows = [..."abcdefgh"].map((part) => [
    `x.get_${part}`,
    `GET /work_orders/{id}/${part}`,
    `Get work order part ${part}`,
  ]);
  const others = [
    ["x.list_work_orders", "GET /work_orders", "List work orders"],
    ["y.list", "GET /y", "List things"],
  ];
  expect(namesFound([...rows, ...others], "list WOs", 1)).toEqual(["list_work_orders"]);
});
