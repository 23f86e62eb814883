import { expect, test } from "vitest";
import { ratePopularity } from "../../generator/plan/rating/popularity.ts";
import { apiOf, crud, operation } from "./operations.ts";

const operations = [...crud("/books"), ...crud("/books/{book}/pages"), ...crud("/admin/books")].map((line) =>
  operation(line),
);
const rate = ratePopularity(apiOf(operations));

test("plain, shallow and current operations come first", () => {
  const top = rate(operation("GET /books"));
  for (const line of ["DELETE /books/{id}", "GET /books/{book}/pages", "GET /admin/books"])
    expect(rate(operation(line))).toBeLessThan(top);
  expect(rate(operation("GET /books", { deprecated: true }))).toBe(0);
});

test("a new operation leaves the others' values alone", () => {
  const grown = ratePopularity(apiOf([...operations, operation("POST /books/{id}/lend")]));
  expect(operations.map(grown)).toEqual(operations.map(rate));
});

const paths = ["/books", "/books/{id}/comments", "/books/{id}/shelves", "/books/{id}/hooks"];
const lines = [...paths.flatMap((path) => crud(path)), "GET /books/me", "GET /books/{id}/cover"];
const rateLibrary = ratePopularity(apiOf(lines.map((line) => operation(line))));

test.each([
  ["POST /books", "POST /books/{id}/shelves"],
  ["POST /books/{id}/comments", "POST /books/{id}/shelves"],
  ["POST /books/{id}/shelves", "POST /books/{id}/hooks"],
  ["GET /books/me", "GET /books/{id}/cover"],
  ["GET /books", "GET /v1beta1/books"],
])("%s is wanted more than %s", (more, less) =>
  expect(rateLibrary(operation(more))).toBeGreaterThan(rateLibrary(operation(less))),
);
