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
