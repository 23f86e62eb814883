import { expect, test } from "vitest";
import { rateDemand } from "../../generator/plan/rating/demand.ts";
import { apiOf, crud, operation } from "./operations.ts";

const paths = ["/books", "/books/{id}/comments", "/books/{id}/shelves", "/books/{id}/hooks", "/books/{id}/blocks"];
const lines = [...paths.flatMap((path) => crud(path)), "GET /books/me", "GET /books/{id}/archive"];
const operations = lines.map((line) => operation(line));
const demand = rateDemand(apiOf(operations));
const of = (line) => demand(operations[lines.indexOf(line)]);

test.each([
  ["POST /books", "POST /books/{id}/shelves"],
  ["POST /books/{id}/comments", "POST /books/{id}/shelves"],
  ["POST /books/{id}/shelves", "POST /books/{id}/hooks"],
  ["GET /books/me", "GET /books/{id}/shelves"],
  ["PATCH /books/{id}", "GET /books/{id}/archive"],
  ["PATCH /books/{id}", "GET /books/{id}/blocks"],
])("%s is wanted more than %s", (more, less) => expect(of(more)).toBeGreaterThan(of(less)));
