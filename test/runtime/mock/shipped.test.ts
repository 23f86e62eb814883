import { expect, test } from "vitest";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { sampleReply } from "../../../templates/runtime/mock/sample.ts";
import { planOf, serve } from "../../support/server.ts";
import { reading } from "./shop.ts";

const shipped = async (name) =>
  reading(await serve({ document: `specs/${name}.openapi.yaml`, env: { [`${name.toUpperCase()}_CONFIRM`]: "none" } }));

test("one set of articles stands behind DEV.to's lists, gets and writes", async () => {
  const { all, json, run } = await shipped("devto");
  const published = await all("articles.list_mine");
  const drafts = await all("articles.list_drafts");
  expect([published.length, drafts.length]).toEqual([31, 4]);
  expect(await all("articles.list_all_mine")).toEqual([...drafts, ...published]);
  expect(drafts[0]).toMatchObject({ published: false, published_at: null, page_views_count: 0 });
  expect((await run("articles.get", { id: drafts[0].id })).text).toContain("404");

  const { id, body_markdown, tag_list, comments_count } = published[3];
  expect(body_markdown.length).toBeGreaterThan(2000);
  expect(await json("articles.get", { id })).toMatchObject({
    body_markdown,
    tags: tag_list,
    tag_list: tag_list.join(", "),
  });
  const comments = await all("articles.comments", { id });
  expect(comments).toHaveLength(comments_count);
  expect(comments.flatMap((comment) => comment.children)[0].body_html).toMatch(/^<p>/);

  await run("articles.update", { id, published: false });
  expect(await all("articles.list_drafts")).toContainEqual(expect.objectContaining({ id, published_at: null }));
  const made = await json("articles.create", { title: "Fresh", body_markdown: "Text", published: true, tags: ["zig"] });
  expect(made).toMatchObject({ published_at: "2026-01-15T12:00:00Z", body_html: "<p>Text</p>" });
  expect(await all("articles.list", { tag: "zig" })).toMatchObject([{ id: made.id, title: "Fresh" }]);
});

test("Flipkart's shipments move through their states", async () => {
  const { all, run } = await shipped("flipkart");
  const idsIn = async (state) => (await all("shipments.search", { state })).map((shipment) => shipment.shipmentId);
  const approved = await idsIn("APPROVED");
  expect(new Set(approved).size).toBe(28);
  const [ready, packed, cancelled] = approved;
  await run("shipments.mark_rtd", { shipment_ids: [ready] });
  await run("shipments.pack", { shipments: [{ shipmentId: packed }] });
  const result = await run("shipments.cancel", { shipments: [{ shipmentId: cancelled }, { shipmentId: "nope" }] });
  expect(result).toMatchObject({ isError: true, text: expect.stringMatching(/nope\|FAILURE/) });
  expect(await idsIn("READY_TO_DISPATCH")).toContain(ready);
  expect(await idsIn("PACKED")).toContain(packed);
  expect(await idsIn("CANCELLED")).toContain(cancelled);
  expect(await idsIn("APPROVED")).toEqual(approved.slice(3));
});

test("Flipkart's listings, returns, reports and campaigns keep their changes", async () => {
  const { all, json, run } = await shipped("flipkart");
  const listing = async (sku) => (await json("inventory.get_details", { skus: [sku] })).available[sku];
  const { listing_id, ...lamp } = await listing("LAMP-DESK");
  await run("inventory.update_stock", { sku: "LAMP-DESK", quantity: 3, location_id: lamp.locations[1].id });
  await run("inventory.update_price", { sku: "LAMP-DESK", price: 999 });
  expect(await listing("LAMP-DESK")).toMatchObject({
    price: { mrp: 1999, selling_price: 999 },
    locations: [{ inventory: 18 }, { inventory: 3 }],
  });
  await run("inventory.create_listing", { body: { NEW: lamp } });
  expect(await listing("NEW")).toMatchObject(lamp);
  expect(await all("inventory.search")).toHaveLength(24);

  const returns = await all("returns.list", { source: "customer_return" });
  expect(returns).toHaveLength(30);
  await run("returns.complete", { returnIds: [returns[0].returnId] });
  expect((await all("returns.list", { source: "customer_return" }))[0].status).toBe("completed");

  const { report_id } = await json("financials.request", { type: "sales_ledger", from_date: "2026-01-01" });
  expect(await json("financials.get", { report_id })).toMatchObject({ report_id, status: "COMPLETED" });
  await run("ads.update_bid", { id: "CMP7K2Q9XA", bid: 9 });
  expect((await all("ads.list_campaigns"))[0]).toMatchObject({ budget: 1500, bid: 9 });
});

test.each(["devto", "flipkart"])("every JSON reply of %s has a sample", async (name) => {
  const { plan } = await planOf({ document: `specs/${name}.openapi.yaml` });
  const source = planInMemory(plan);
  const steps = Object.values(plan.actions).flatMap((actions) => Object.values(actions).flatMap(({ steps }) => steps));
  const lacking = steps.filter((step) => /json/.test(step.operation.reply.mediaType) && !sampleReply(step, source));
  expect(lacking.map((step) => step.operation.path)).toEqual([]);
});
