import { expect, test } from "vitest";
import { mockAnnotation } from "../../../generator/annotations/mock.ts";
import { array, integer, object, operation, ref, shop, string } from "./shop.ts";

const order = ref("Order");
const schemas = { Order: object({ id: string, item: string, state: string, label: string }) };
const paths = {
  "/orders": {
    get: operation(array(order), { page: integer, per_page: integer, state: string }),
    post: operation(order, {}, object({ item: string })),
  },
  "/orders/{id}": { get: operation(order), delete: operation() },
  "/shipping": {
    post: operation(array(object({ id: string, ok: { type: "boolean" } })), {}, object({ ids: array(string) })),
  },
  "/invoices": { get: operation(array(object({ item: string }))) },
  "/broken": { get: operation(order) },
};
const byId = { collection: "orders", where: "record.id == path.id" };
const mock = {
  collections: {
    orders: {
      like: "GET /orders",
      count: 12,
      defaults: { state: "open", cost: 5 },
      records: [{ item: "Lamp" }, { item: "Kettle", state: "shipped" }],
      computed: { label: "join(' ', [item, state])" },
    },
    invoices: { from: "orders", count: 2 },
  },
  operations: {
    "GET /orders": { collection: "orders" },
    "POST /orders": { collection: "orders", create: "body" },
    "GET /orders/{id}": byId,
    "DELETE /orders/{id}": { ...byId, remove: true },
    "POST /shipping": {
      collection: "orders",
      each: "body.ids",
      where: "record.id == item",
      change: "{state: 'shipped'}",
      reply: "results[].{id: item, ok: record != `null`}",
    },
    "GET /invoices": { collection: "invoices", also: ["cost"] },
    "GET /broken": { reply: "length(body)" },
  },
};

test("operations share a collection", async () => {
  const { json, all, run } = await shop(paths, schemas, mock);
  const { id, ...made } = await json("POST /orders", { item: "Mug" });
  expect(made).toEqual({ item: "Mug", state: "open", label: "Mug open" });
  const shipped = await run("POST /shipping", { ids: [id, "nope"], detail_level: "full" });
  expect(shipped.text).toContain(`[{"id":"${id}","ok":true},{"id":"nope","ok":false}]`);
  expect((await json("GET /orders/{id}", { id })).label).toBe("Mug shipped");
  expect(await all("GET /orders", { state: "shipped" })).toHaveLength(7);
  await run("DELETE /orders/{id}", { id });
  expect((await run("GET /orders/{id}", { id })).text).toContain("404");
  expect(await all("GET /orders")).toHaveLength(12);
});

test("a collection can copy another, and show fields that the schema lacks", async () => {
  const { json } = await shop(paths, schemas, mock);
  expect(await json("GET /invoices")).toEqual([
    { item: "Lamp", cost: 5 },
    { item: "Kettle", cost: 5 },
  ]);
});

test("an expression that fails is an error that says why", async () => {
  const { run } = await shop(paths, schemas, mock);
  expect(await run("GET /broken")).toMatchObject({
    isError: true,
    text: expect.stringMatching(/mock failed.*length/s),
  });
});

test.each([
  [{ collections: { orders: {} }, operations: { "GET /a": { collection: "order" } } }, "Did you mean orders?"],
  [{ collections: { a: { from: "b" }, b: { from: "a" } } }, "a would be a copy of itself."],
  [{ operations: { "GET /a": { change: "body" } } }, "Name a collection, or give only a reply."],
  [{ operations: { "GET /a": { reply: "{" } } }, "JMESPath"],
])("%j is refused", (annotation, message) => {
  expect(mockAnnotation.safeParse(annotation).error.issues[0].message).toContain(message);
});
