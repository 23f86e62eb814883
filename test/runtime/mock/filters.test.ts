import { expect, test } from "vitest";
import { array, integer, object, operation, shop, string } from "./shop.ts";

const time = { type: "string", format: "date-time" };
const order = object({ id: integer, name: string, price: integer, created_at: time, updated_at: time });
const DAY = "2026-01-08T00:00:00Z";

async function orders(query) {
  const get = operation(array(order), { page: integer, ...query });
  for (const parameter of get.parameters) if (parameter.schema.properties) parameter.style = "deepObject";
  const { all, run } = await shop({ "/orders": { get } });
  return { whole: await all("GET /orders"), all: (args) => all("GET /orders", args), run };
}

const schemaOf = (value) => {
  if (typeof value === "object") return object(schemasOf(value));
  return { type: typeof value === "number" ? "integer" : typeof value };
};
const schemasOf = (args) => Object.fromEntries(Object.entries(args).map(([name, value]) => [name, schemaOf(value)]));

test.each([
  [{ since: DAY }, (one) => one.created_at >= DAY],
  [{ until: "2026-01-12" }, (one) => one.created_at < "2026-01-13"],
  [{ from: "2026-01-01", to: "2026-01-12" }, (one) => one.created_at > "2026" && one.created_at < "2026-01-13"],
  [{ modifiedAfter: DAY }, (one) => one.updated_at > DAY],
  [{ created: { gte: Date.parse(DAY) / 1000 } }, (one) => one.created_at >= DAY],
  [{ "DateCreated<": DAY }, (one) => one.created_at <= DAY],
  [{ min_price: 3000, max_price: 9000 }, (one) => one.price >= 3000 && one.price <= 9000],
  [{ price__lt: 5000 }, (one) => one.price < 5000],
  [{ filter: { price: { $gt: 5000 } } }, (one) => one.price > 5000],
  [{ price: "gte.5000" }, (one) => one.price >= 5000],
  [{ price: "3000..9000" }, (one) => one.price >= 3000 && one.price <= 9000],
])("a list honours the range %j", async (args, holds) => {
  const { whole, all } = await orders(schemasOf(args));
  const kept = whole.filter(holds);
  expect(kept.length).toBeGreaterThan(0);
  expect(kept.length).toBeLessThan(whole.length);
  expect(await all(args)).toEqual(kept);
});

test.each([
  [{ sort: "price" }, "price", 1],
  [{ sort: "-price" }, "price", -1],
  [{ sort: "name,desc" }, "name", -1],
  [{ orderBy: "PRICE_DESC" }, "price", -1],
  [{ sort_by: "created", direction: "asc" }, "created_at", 1],
  [{ sort: "price", reverse: true }, "price", -1],
  [{ order: "oldest" }, "created_at", 1],
])("a list is sorted by %j on every page", async (args, field, sign) => {
  const { whole, all } = await orders(schemasOf(args));
  const values = whole.map((one) => one[field]).sort((a, b) => sign * (Number(a > b) - Number(a < b)));
  expect((await all(args)).map((one) => one[field])).toEqual(values);
});

test("a result names the inputs that the mock could not apply, and no others", async () => {
  const args = { colour: "red", sort: "popularity", q: "is:open", min_price: 1, expand: "lines" };
  const { run } = await orders(schemasOf(args));
  expect((await run("GET /orders", args)).text).toContain("Not filtered or sorted by colour, q, sort.");
  expect((await run("GET /orders", { min_price: 1 })).text).not.toContain("Not filtered");
});
