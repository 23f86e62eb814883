import { expect, test } from "vitest";
import { createSearch } from "../../../templates/runtime/catalog/search.ts";
import { operation } from "../../plan/operations.ts";

const entries = [
  ["repos.list", "GET /repositories", "List repositories"],
  ["repos.create", "POST /repositories", "Create a repository"],
  ["repos.delete", "DELETE /repositories/{id}", "Delete a repository"],
  ["repos.list_webhooks", "GET /repositories/{id}/webhooks", "List a repository's webhooks"],
  ["issues.update", "PATCH /issues/{id}", "Update an issue"],
  ["issues.list_comments", "GET /issues/{id}/comments", "List an issue's comments"],
  ["issues.create_comment", "POST /issues/{id}/comments", "Create a comment"],
].map(([key, line, description]) => {
  const [domain, name] = key.split(".");
  const step = { name, operation: operation(line), risk: line.startsWith("GET") ? "read" : "write" };
  return { domain, name, action: { description, popularity: 0.5, steps: [step] } };
});
const search = createSearch(entries);

test.each([
  ["show my repos", "list"],
  ["make a new repo", "create"],
  ["erase a repository", "delete"],
  ["web hooks", "list_webhooks"],
  ["rename a ticket", "update"],
  ["reply to an issue", "create_comment"],
  ["which coments are there", "list_comments"],
  ["issues.update", "update"],
])("%j finds %s first", (query, name) => expect(search(query, 1).map((entry) => entry.name)).toEqual([name]));

test.each(["", "the of", "zebra", "constructor __proto__", "x".repeat(100_000)])("nonsense %# finds nothing", (query) =>
  expect(search(query, 5)).toEqual([]),
);

test("the order of the entries does not matter", () => {
  expect(createSearch(entries.toReversed())("repository", 5)).toEqual(search("repository", 5));
});
