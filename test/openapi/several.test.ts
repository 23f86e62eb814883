import { join } from "node:path";
import { expect, test } from "vitest";
import { readApi } from "../../generator/openapi/read.ts";
import { folderWith } from "../support/folder.ts";
import { loopback } from "../support/loopback.ts";
import { serve } from "../support/server.ts";
import { documentWith, json, ref, refusalOf } from "./documents.ts";
import { faultsOf } from "./invariants.ts";

function filesOf(documents) {
  const folder = folderWith(Object.fromEntries(documents.map((members, at) => [`${at}.json`, documentWith(members)])));
  return documents.map((_, at) => join(folder, `${at}.json`));
}

const object = (properties) => ({ type: "object", properties });
const posting = (path, schemas) => ({
  paths: { [path]: { post: { requestBody: json(ref("Item")) } } },
  components: { schemas },
});

test("schemas of one name stay apart if they differ at any depth, and are shared if they do not", async () => {
  const common = {
    Item: object({ next: ref("Item"), ref: ref("Id"), note: ref("Note") }),
    Note: object({ text: { type: "string" } }),
  };
  const withId = (path, type) => posting(path, { ...common, Id: object({ value: { type } }) });
  const { api } = await readApi(filesOf([withId("/a", "string"), withId("/b", "integer"), withId("/c", "integer")]));
  const items = api.operations.map(({ body }) => api.schemas[body.schema.ref].properties);
  expect(items.map((item) => api.schemas[item.ref.ref].properties.value.type)).toEqual([
    "string",
    "integer",
    "integer",
  ]);
  expect(items.map(({ next }) => next.ref)).toEqual(api.operations.map(({ body }) => body.schema.ref));
  expect([Object.keys(api.schemas).length, faultsOf(api)]).toEqual([5, []]);
});

test("an operation that stands in two documents is one, and a document without any is a warning", async () => {
  const tagged = (tag) => ({ paths: { "/lamps": { get: { tags: [tag] } } } });
  const { api, warnings } = await readApi(filesOf([{ paths: {} }, tagged("a"), tagged("b")]));
  expect(api.operations).toMatchObject([{ path: "/lamps", tags: ["a", "b"] }]);
  expect(warnings).toMatchObject([{ code: "no-operations" }]);
});

test.each([
  ["body", posting("/a", { Item: object({ x: {} }) }), posting("/a", { Item: object({ y: {} }) })],
  ["server", { servers: [{ url: "https://a.test/v1" }] }, { servers: [{ url: "https://a.test/v2" }] }],
  ["path names", { paths: { "/{a}": { get: {} } } }, { paths: { "/{b}": { get: {} } } }],
])("operations on one route that differ in %s are refused", async (what, ...documents) => {
  expect(await refusalOf(readApi(filesOf(documents)))).toMatch(
    new RegExp(`1.json: .* is also in .*0.json, and they differ in ${what}`),
  );
});

test("an overlay applies to every document, or to the one that it extends", async () => {
  const specs = filesOf([
    { paths: { "/a": { get: { summary: "First" } } } },
    { paths: { "/a": { get: {} }, "/b": { get: {} } } },
  ]);
  const folder = folderWith({
    "one.json": { overlay: "1.0.0", extends: "1.json", actions: [{ target: "$.paths['/a']", remove: true }] },
    "all.json": { overlay: "1.0.0", actions: [{ target: "$.paths['/b'].get", update: { summary: "Second" } }] },
  });
  const { api, warnings } = await readApi(specs, { overlays: [join(folder, "one.json"), join(folder, "all.json")] });
  expect([api.operations.map(({ summary }) => summary), warnings]).toEqual([["First", "Second"], []]);
});

const keyed = (path, url, name) => ({
  servers: [{ url }],
  paths: { [path]: { get: {} } },
  security: [{ key: [] }],
  components: { securitySchemes: { key: { type: "apiKey", in: "header", name } } },
});

test("each operation goes to its document's server with its document's credential", async () => {
  const [one, two] = [await loopback(), await loopback()];
  const spec = filesOf([
    keyed("/a", `${one.url}/v1`, "X-A"),
    keyed("/b", one.url, "X-A"),
    keyed("/c", `${two.url}/v2`, "X-C"),
  ]);
  const { run } = await serve({ options: { spec }, env: { DEPOT_KEY: "first-key", DEPOT_KEY_2: "second-key" } });
  for (const path of ["/a", "/b", "/c"]) await run(`GET ${path}`);
  const seen = ({ requests }) => requests.map(({ path, headers }) => [path, headers["x-a"], headers["x-c"]]);
  expect(seen(one)).toEqual([
    ["/v1/a", "first-key", undefined],
    ["/b", "first-key", undefined],
  ]);
  expect(seen(two)).toEqual([["/v2/c", undefined, "second-key"]]);
});

test("servers that are only paths follow the base URL's origin", async () => {
  const { url, requests } = await loopback();
  const spec = filesOf([keyed("/a", "/v1", "X-A"), keyed("/b", "/v2", "X-A")]);
  const { run } = await serve({ options: { spec }, env: { DEPOT_KEY: "first-key", DEPOT_BASE_URL: `${url}/v1` } });
  for (const path of ["/a", "/b"]) await run(`GET ${path}`);
  expect(requests.map(({ path }) => path)).toEqual(["/v1/a", "/v2/b"]);
});
