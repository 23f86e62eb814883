import { expect, test } from "vitest";
import { pagingAnnotation } from "../../generator/annotations/paging.ts";
import { planList } from "../../generator/plan/paging/paging.ts";

const [text, integer, flag] = [{ type: "string" }, { type: "integer" }, { type: "boolean" }];
const object = (properties) => ({ type: "object", properties });
const array = { type: "array", items: object({ id: text }) };
const query = (name) => ["query", name];

function plan(inputs, schema, annotation, body) {
  const parameters = Object.entries(inputs).map(([name, schema]) => ({ name, in: "query", schema }));
  const operation = { method: body ? "POST" : "GET", path: "/lamps", parameters, reply: { status: 200, schema } };
  return planList({ ...operation, body: body && { schema: body } }, () => undefined, annotation);
}

test.each([
  [
    "page numbers",
    { page: { ...integer, default: 1 }, per_page: { ...integer, default: 30, description: "Per page (max 100)." } },
    array,
    { paging: { style: "page", position: query("page"), first: 1, size: query("per_page"), max: 100, usual: 30 } },
  ],
  [
    "pages from 0",
    { page: { ...integer, description: "Zero-based page index" } },
    object({ content: array, totalElements: integer }),
    { list: "content", paging: { style: "page", position: query("page"), first: 0, total: ["body", "totalElements"] } },
  ],
  [
    "offsets with no reply schema",
    { $skip: integer, $top: integer },
    undefined,
    { paging: { style: "offset", position: query("$skip"), size: query("$top") } },
  ],
  [
    "a cursor",
    { pageToken: text },
    object({ "all-lamps": array, nextPageToken: text }),
    { list: '"all-lamps"', paging: { style: "cursor", position: query("pageToken"), next: ["body", "nextPageToken"] } },
  ],
  [
    "the last item's id",
    { starting_after: text, limit: integer },
    object({ data: array, has_more: flag }),
    {
      list: "data",
      paging: {
        style: "cursor",
        position: query("starting_after"),
        last: ["id"],
        size: query("limit"),
        more: ["body", "has_more"],
      },
    },
  ],
  [
    "a link beside a page number and a token",
    { Page: integer, PageToken: text },
    object({ calls: array, next_page_uri: text }),
    { list: "calls", paging: { style: "link", next: ["body", "next_page_uri"] } },
  ],
  ["dates that only sound like positions", { from: text, start: text, after: { ...text, format: "date" } }, array, {}],
  ["one object that holds an array", { size: integer }, object({ id: text, labels: array }), {}],
])("finds %s", (_, inputs, schema, want) => expect(plan(inputs, schema)).toEqual(want));

const search = object({ pagination: object({ pageSize: integer }), page_id: text });

test.each([
  [false, { style: "none" }],
  [
    { link: "nextPageUrl", base: "/sellers", size: "pagination.pageSize", max: 20 },
    {
      style: "link",
      next: ["body", "nextPageUrl"],
      base: "/sellers",
      fills: true,
      size: ["body", "pagination", "pageSize"],
      max: 20,
    },
  ],
  [
    { cursor: "page_id", next: "mark", more: "again", total: "header.X-All" },
    {
      style: "cursor",
      position: ["body", "page_id"],
      size: ["body", "pagination", "pageSize"],
      next: ["body", "mark"],
      more: ["body", "again"],
      total: ["header", "x-all"],
    },
  ],
  [
    { page: "query.p", first: 0, default: 5 },
    { style: "page", position: query("p"), first: 0, size: ["body", "pagination", "pageSize"], usual: 5 },
  ],
])("follows the annotation %j", (paging, want) => {
  expect(plan({}, array, { paging: pagingAnnotation.parse(paging) }, search).paging).toEqual(want);
});

test("refuses an annotation that names no input, two styles or an unknown key", () => {
  expect(() => plan({ page: integer }, array, { paging: { page: "pge" } })).toThrow(
    "GET /lamps: paging names pge, which is no input. Did you mean page?",
  );
  expect(() => pagingAnnotation.parse({ page: "a", cursor: "b" })).toThrow("only one of");
  expect(() => pagingAnnotation.parse({ pages: "a" })).toThrow("pages");
});
