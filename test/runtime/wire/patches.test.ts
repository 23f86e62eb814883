import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";
import { asks, gives, listOf, object, text, whole } from "./case.ts";

const [MERGE, STRATEGIC, EDITS, JSON_TYPE] = ["merge-patch+", "strategic-merge-patch+", "json-patch+", ""].map(
  (kind) => `application/${kind}json`,
);
const merging = { "x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "name" };
const hive = object(
  {
    name: text,
    site: object({ town: text, field: text }, ["town", "field"]),
    frames: { ...listOf(object({ name: text, cells: whole, marks: listOf(text) }, ["name", "cells"])), ...merging },
  },
  ["name", "site"],
);
const ref = { $ref: "#/components/schemas/Hive" };
const stored = {
  name: "east",
  site: { town: "Ely", field: "low" },
  frames: [
    { name: "a", cells: 1, marks: ["red", "blue"] },
    { name: "b", cells: 2 },
  ],
};

async function patching(types, schema = ref) {
  const api = await loopback(() => ({ body: stored }));
  const content = Object.fromEntries(types.map((type) => [type, { schema }]));
  const inputs = asks({ "path id": text, "query dry": text });
  const paths = {
    "/hives": {
      post: {
        ...asks({ "query dry": text }),
        requestBody: { content: { [JSON_TYPE]: { schema: object({ name: text, note: text }) } } },
      },
    },
    "/hives/{id}": {
      get: { ...inputs, ...gives(ref) },
      patch: { ...inputs, requestBody: { content } },
      delete: inputs,
    },
  };
  const server = await serve({
    document: documentWith(paths, { components: { schemas: { Hive: hive } } }),
    env: { TEST_BASE_URL: api.url },
  });
  async function patch(params, route = "PATCH /hives/{id}") {
    api.requests.length = 0;
    const { text } = await server.run(route, route.includes("{") ? { id: "h", ...params } : params);
    const request = api.requests.find(({ method }) => method !== "GET");
    return request ? [request.headers["content-type"], request.json()] : text;
  }
  return { ...server, patch };
}

test("a merge patch sends null at any depth, and requires fields only of a list's items", async () => {
  const { patch } = await patching([JSON_TYPE, MERGE]);
  expect(await patch({ site: { field: null } })).toEqual([MERGE, { site: { field: null } }]);
  expect(await patch({ body: { name: null } })).toEqual([MERGE, { name: null }]);
  expect(await patch({ name: "west", queen: null })).toContain("Unknown input queen");
  expect(await patch({ name: "west", "Content-Type": `${MERGE}; v=2` })).toEqual([`${MERGE}; v=2`, { name: "west" }]);
  expect(await patch({ frames: [{ name: "a" }] })).toContain("Missing frames[0].cells");
});

test("a plain PATCH that borrows the record's schema needs none of its required fields", async () => {
  const { patch } = await patching([JSON_TYPE]);
  expect(await patch({ name: "west" })).toEqual([JSON_TYPE, { name: "west" }]);
});

test("the shape of the body or Content-Type picks the media type, and help names them", async () => {
  const { patch, call } = await patching([EDITS, MERGE, STRATEGIC], { type: "object" });
  const edits = [{ op: "remove", path: "/frames/0" }];
  expect(await patch({ body: { name: "west" } })).toEqual([STRATEGIC, { name: "west" }]);
  expect(await patch({ body: edits })).toEqual([EDITS, edits]);
  expect(await patch({ body: JSON.stringify(edits) })).toEqual([EDITS, edits]);
  expect(await patch({ body: { name: "west" }, "content-type": MERGE })).toEqual([MERGE, { name: "west" }]);
  expect(await patch({ body: {}, "Content-Type": "text/csv" })).toContain(`Content-Type must be ${STRATEGIC} or`);
  const { text } = await call("test_run", { code: 'help("PATCH /hives/{id}")' });
  for (const type of [EDITS, MERGE, STRATEGIC]) expect(text).toContain(type);
});

test("consent follows the media type that is used", async () => {
  const { patch } = await patching([MERGE, STRATEGIC, JSON_TYPE], { type: "object" });
  const body = { frames: [{ name: "a", cells: 9 }] };
  expect(await patch({ body })).toEqual([STRATEGIC, body]);
  expect(await patch({ body, "Content-Type": MERGE })).toMatch(/content-type: application\/merge.*Would erase.*"b"/s);
  expect(await patch({ body: { frames: [{ name: "a", marks: ["red"] }] } })).toMatch(/Would erase.*blue/s);
  expect(await patch({ body: { frames: [...body.frames, { $patch: "replace" }] } })).toContain("Would erase");
  const site = { site: { town: "Wells" } };
  expect(await patch({ body: site, "Content-Type": MERGE })).toEqual([MERGE, site]);
  expect(await patch({ body: site, "Content-Type": JSON_TYPE })).toMatch(/Would erase.*low/s);
});

test("null is not given where nothing stored can be meant, and is refused elsewhere", async () => {
  const { patch } = await patching([JSON_TYPE]);
  expect(await patch({ name: "new", note: null, dry: null }, "POST /hives")).toEqual([JSON_TYPE, { name: "new" }]);
  expect(await patch({ name: "west", dry: null })).toContain("dry cannot be null");
  expect(await patch({ name: null })).toContain("name cannot be null");
  expect(await patch({ dry: null }, "DELETE /hives/{id}")).toContain("dry cannot be null");
});
