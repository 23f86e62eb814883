import { expect, test } from "vitest";
import { serve } from "../../support/server.ts";
import { array, integer, object, operation, reading, shop, string } from "./shop.ts";

const parcel = object({ id: string, carrier: string, sent: integer, weight: integer, never: string });
const example = [{ id: "pcl_8f3a91bc", carrier: "Royal Mail", sent: 1500000000, weight: 750 }];
const replying = (media) => ({
  parameters: [{ name: "page", in: "query", schema: integer }],
  responses: { 200: { description: "Done", content: { "application/json": media } } },
});

function expectLikeExample(parcels) {
  expect(parcels[0]).toMatchObject({ id: "pcl_8f3a91bc", carrier: "Royal Mail", weight: 750 });
  expect(new Set(parcels.map(({ id }) => id)).size).toBe(23);
  for (const { id, sent, ...rest } of parcels) {
    expect(id).toMatch(/^pcl_[\da-f]{8}$/);
    expect(new Date(sent * 1000).toISOString()).toMatch(/^2025-12|^2026-01|^2025-11/);
    expect(Object.keys(rest)).toEqual(["carrier", "weight"]);
  }
}

test.each([
  ["a media type", { schema: array(parcel), example }],
  ["a list of them", { schema: array(parcel), examples: { one: { value: example } } }],
  ["a string of JSON", { schema: array(parcel), example: JSON.stringify(example) }],
  ["the list's schema", { schema: { ...array(parcel), example } }],
  ["the record's schema", { schema: array({ ...parcel, example: example[0] }) }],
  ["a reply with no schema", { example: { parcels: example, total: 1 } }],
])("records start from the example of %s", async (_, media) => {
  const { all } = await shop({ "/parcels": { get: replying(media) } });
  expectLikeExample(await all("GET /parcels"));
});

test("records start from a Swagger 2.0 example", async () => {
  const reply = { description: "Done", schema: array(parcel), examples: { "application/json": example } };
  const get = { parameters: [{ name: "page", in: "query", type: "integer" }], responses: { 200: reply } };
  const document = { swagger: "2.0", info: { title: "Post", version: "1" }, paths: { "/parcels": { get } } };
  const server = await serve({ document, env: { TEST_MODE: "mock" } });
  expectLikeExample(await reading(server).all("GET /parcels"));
  expect(JSON.stringify(server.plan.actions)).not.toContain("Royal Mail");
});

test("an example never overrules the schema", async () => {
  const schema = array(
    object({ id: integer, state: { type: "string", enum: ["new"] }, code: { ...string, maxLength: 2 } }),
  );
  const { all } = await shop({
    "/parcels": { get: replying({ schema, example: [{ id: "x", state: "old", code: "long" }] }) },
  });
  expect((await all("GET /parcels"))[0]).toEqual({ id: expect.any(Number), state: "new", code: "lo" });
});

test("`me` and the ids that the document offers are found, and others are not", async () => {
  const user = object({ id: string, name: string });
  const id = { name: "id", in: "path", required: true, schema: string, example: "u7", description: "Or `owner`." };
  const { json, all, run } = await shop({
    "/users": { get: operation(array(user)) },
    "/users/{id}": { parameters: [id], get: operation(user) },
  });
  expect(await all("GET /users")).toContainEqual(await json("GET /users/{id}", { id: "me" }));
  for (const offered of ["u7", "owner"]) expect((await json("GET /users/{id}", { id: offered })).id).toBe(offered);
  expect((await run("GET /users/{id}", { id: "nobody" })).text).toContain("404");
});

test("a record is found by the name in its metadata", async () => {
  const job = object({ metadata: object({ name: string, zone: string }), spec: object({ worker_name: string }) });
  const { json, all } = await shop({
    "/zones/{zone}/jobs": { get: operation(array(job)) },
    "/zones/{zone}/jobs/{name}": { get: operation(job) },
  });
  const [, listed] = await all("GET /zones/{zone}/jobs", { zone: "east" });
  expect(listed.metadata.zone).toBe("east");
  expect(await json("GET /zones/{zone}/jobs/{name}", listed.metadata)).toEqual(listed);
});

test("with no example, formats and prose tell what a value is, and a union keeps one form", async () => {
  const fields = {
    paid: { ...integer, format: "unix-time" },
    seen: { ...string, format: "int64", description: "In epoch ms." },
    stage: { ...string, description: "One of `draft` or `final`." },
    payer: { anyOf: [string, object({ id: string })] },
    amount_due: integer,
  };
  const { all } = await shop({ "/bills": { get: operation(array(object(fields))) } });
  for (const bill of await all("GET /bills")) {
    expect(`${bill.paid} ${bill.seen} ${bill.stage} ${bill.payer}`).toMatch(
      /^176\d{7} 176\d{10} (draft|final) \w{12}$/,
    );
    expect(bill.amount_due).toBeLessThan(20_000);
  }
});

test("a list finds the ids that it requires, and lies within the parent that its body names", async () => {
  const { responses } = replying({ schema: array(parcel) });
  const parameters = [{ name: "ids", in: "query", required: true, schema: string }];
  const requestBody = { content: { "application/json": { schema: { ...parcel, required: ["carrier"] } } } };
  const { run } = await shop({
    "/parcels": { get: { parameters, responses } },
    "/deliveries/search": { post: { requestBody, responses } },
  });
  expect((await run("GET /parcels", { ids: "p1,p2" })).text).toMatch(/\bp1\b.*\bp2\b/s);
  expect((await run("POST /deliveries/search", { carrier: "DHL" })).text).toContain("all: carrier=DHL");
});

test("a cursor fits its pattern, and leads on", async () => {
  const nextToken = { ...string, pattern: "^([A-Za-z0-9]{4})+$" };
  const get = operation(object({ parcels: array(parcel), nextToken }), { nextToken });
  const { all, run } = await shop({ "/parcels": { get } });
  expect((await run("GET /parcels", { nextToken: "0020" })).isError).toBe(false);
  expect(await all("GET /parcels")).toHaveLength(23);
});
