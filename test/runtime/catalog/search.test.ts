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
  ["unpin", "delete_pin"],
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
