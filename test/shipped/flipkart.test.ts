import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { countDefinitions, countTokens } from "../../generator/plan/definitions/tokens.ts";
import { handleIn } from "../support/connect.ts";
import { folderWith } from "../support/folder.ts";
import { planOf, serve } from "../support/server.ts";
import { standIn } from "./stand-in.ts";

const document = "specs/flipkart.openapi.yaml";
const toolNames = async ({ client }) =>
  (await client.listTools()).tools.map(({ name }) => name.replace("flipkart_manage_", ""));

test("there are five tools, and a live server has ads only with their base URL", async () => {
  expect(await toolNames(await serve({ document }))).toEqual([
    "ads",
    "financials",
    "inventory",
    "returns",
    "shipments",
    "flipkart_run",
  ]);
  expect(await toolNames(await standIn("flipkart", () => ({}), { FLIPKART_ADS_BASE_URL: "" }))).not.toContain("ads");
});

test("500 tokens still hold every action's name", async () => {
  const { index } = (await planOf({ document, options: { budget: 500 } })).plan;
  expect(index.enumerated).toBe(true);
  expect(countDefinitions(index).total).toBeLessThanOrEqual(500);
});

test("in mock mode, search leads to inspect and mark_rtd", async () => {
  const { call } = await serve({ document });
  const shipments = (args) => call("flipkart_manage_shipments", args);
  const { text } = await shipments({ action: "search", state: "APPROVED" });
  const full = await shipments({ action: "search", state: "APPROVED", detail_level: "full" });
  const ids = text.match(/^[\w-]{36}(?=\|)/gm);
  expect(ids).toHaveLength(10);
  expect(countTokens(text) * 8).toBeLessThanOrEqual(countTokens(full.text));
  const shipment_ids = ids.slice(0, 2);
  expect((await shipments({ action: "inspect", shipment_ids })).text).toContain("APPROVED");
  expect((await shipments({ action: "mark_rtd", shipment_ids })).isError).toBe(false);
  expect((await shipments({ action: "inspect", shipment_ids })).text).toContain("state=READY_TO_DISPATCH");
});

test.each([
  ["PACKED", "preDispatch"],
  ["SHIPPED", "postDispatch"],
  ["CANCELLED", "cancelled"],
])("searching %s asks for the type %s", async (state, type) => {
  const { run, bodiesTo } = await standIn("flipkart", () => ({ body: { hasMore: false, shipments: [] } }));
  await run("shipments.search", { state });
  expect(bodiesTo("/sellers/v3/shipments/filter").at(-1).filter).toMatchObject({ type, states: [state] });
});

const twelve = (key, from) => Array.from({ length: 12 }, (_, at) => ({ [key]: `item-${from + at}` }));

test.each([
  [
    "shipments.search",
    { state: "APPROVED" },
    "shipments",
    "shipmentId",
    { hasMore: true, nextPageUrl: "/v3/shipments/filter?next_token=t" },
  ],
  [
    "returns.list",
    { source: "courier_return" },
    "returnItems",
    "returnId",
    { hasMore: true, nextUrl: "/returns?source=courier_return&createdAfter=t" },
  ],
  ["inventory.search", {}, "listings", "sku_id", { has_more: true, next_page_id: "t" }],
])("%s pages to the end", async (action, params, list, id, onward) => {
  const { run } = await standIn("flipkart", (_, { url, text }) => ({
    body: text.includes('"hold":true')
      ? { hasMore: false, shipments: [] }
      : /=t$|"t"/.test(url + text)
        ? { hasMore: false, has_more: false, [list]: twelve(id, 12) }
        : { ...onward, [list]: twelve(id, 0) },
  }));
  const seen = [];
  for (let next = params; next; ) {
    const result = await run(action, next);
    seen.push(...result.text.match(/item-\d+/g));
    next = handleIn(result, "cursor") && { cursor: handleIn(result, "cursor") };
  }
  expect(seen).toEqual(Array.from({ length: 24 }, (_, at) => `item-${at}`));
});

test("mark_rtd finds each location, splits long batches and shows each shipment's fate", async () => {
  const ids = Array.from({ length: 130 }, (_, at) => `S${at}`);
  const { run, bodiesTo } = await standIn("flipkart", (operation, { query, json }) => {
    const located = (shipmentId) => ({ shipmentId, locationId: shipmentId === "S1" ? "LOC-B" : "LOC-A" });
    const outcome = (shipmentId) =>
      shipmentId === "S77"
        ? { shipmentId, status: "FAILURE", errorMessage: "On hold" }
        : { shipmentId, status: "SUCCESS" };
    const known = query
      .get("shipmentIds")
      ?.split(",")
      .filter((id) => ids.includes(id));
    return { body: { shipments: operation.startsWith("GET") ? known.map(located) : json().shipmentIds.map(outcome) } };
  });
  expect((await run("shipments.mark_rtd", { shipment_ids: ["S0", "typo"] })).text).toContain(
    'no location for ["typo"]',
  );
  const { text, isError } = await run("shipments.mark_rtd", { shipment_ids: ids });
  const batches = bodiesTo("/sellers/v3/shipments/dispatch").map(
    ({ locationId, shipmentIds }) => `${locationId}:${shipmentIds.length}`,
  );
  expect(batches).toEqual([...Array(5).fill("LOC-A:25"), "LOC-A:4", "LOC-B:1"]);
  expect(isError).toBe(true);
  expect(text).toMatch(/S77\|FAILURE\|On hold.*S129\|SUCCESS/s);
});

test("cancelling more than one request holds is split too", async () => {
  const { run, bodiesTo } = await standIn("flipkart", () => ({ body: { shipments: [] } }), {
    FLIPKART_CONFIRM: "none",
  });
  await run("shipments.cancel", { shipments: Array.from({ length: 30 }, (_, at) => ({ shipmentId: `S${at}` })) });
  expect(bodiesTo("/sellers/v3/shipments/cancel").map(({ shipments }) => shipments.length)).toEqual([25, 5]);
});

const price = { mrp: 900, selling_price: 500, mop: 450, currency: "INR" };
const place = (id, inventory) => ({ id, status: "ENABLED", inventory, pending_inventory: 2 });

async function shopWith(locations) {
  const settings = {
    product_id: "P1",
    listing_status: "ACTIVE",
    fulfillment_profile: "NON_FBF",
    tax: { hsn: "1" },
    packages: [],
    price,
    locations,
  };
  const listing = { listing_id: "L1", ...settings };
  const server = await standIn("flipkart", (operation, { path, json }) => {
    if (operation.startsWith("GET")) return { body: { available: path.endsWith("/MUG") ? { MUG: listing } : {} } };
    const { locations: changed = [], ...rest } = json().MUG;
    Object.assign(listing, rest, {
      locations: listing.locations.map((old) => changed.find(({ id }) => id === old.id) ?? old),
    });
    return { body: { MUG: { status: "SUCCESS" } } };
  });
  return { ...server, settings };
}

test("update_price carries the other prices over, and can be undone", async () => {
  const { run, bodiesTo } = await shopWith([place("A", 5)]);
  const updated = await run("inventory.update_price", { sku: "MUG", price: 480 });
  expect(updated.text).toContain("price: 500 → 480");
  await run("inventory.update_price", { undo: handleIn(updated, "undo") });
  const sent = [480, 500].map((selling_price) => ({ MUG: { product_id: "P1", price: { ...price, selling_price } } }));
  expect(bodiesTo("/sellers/listings/v3/update/price")).toEqual(sent);
  expect((await run("inventory.update_price", { sku: "CUP", price: 1 })).text).toBe("No listing has the SKU CUP.");
});

test("update_stock asks when there are several locations, and can be undone", async () => {
  const { run, bodiesTo } = await shopWith([place("A", 5), place("B", 9)]);
  expect((await run("inventory.update_stock", { sku: "MUG", quantity: 0 })).text).toMatch(
    /several locations.*\{"A":5,"B":9\}/,
  );
  expect((await run("inventory.update_stock", { sku: "MUG", quantity: 0, location_id: "C" })).text).toContain(
    '["A","B"]',
  );
  const undo = handleIn(await run("inventory.update_stock", { sku: "MUG", quantity: 0, location_id: "B" }), "undo");
  await run("inventory.update_stock", { undo });
  const sent = [0, 9].map((stock) => ({ MUG: { product_id: "P1", locations: [place("B", stock)] } }));
  expect(bodiesTo("/sellers/listings/v3/update/inventory")).toEqual(sent);
});

test("a listing is switched off with all its settings, after consent, and on again by undo", async () => {
  const { run, bodiesTo, settings } = await shopWith([place("A", 5)]);
  const confirm = handleIn(await run("inventory.deactivate", { sku: "MUG" }), "confirm");
  await run("inventory.deactivate", {
    undo: handleIn(await run("inventory.deactivate", { sku: "MUG", confirm }), "undo"),
  });
  expect(bodiesTo("/sellers/listings/v3/update")).toEqual([
    { MUG: { ...settings, listing_status: "INACTIVE" } },
    { MUG: settings },
  ]);
});

test("a label is saved as a PDF", async () => {
  const folder = folderWith();
  const reply = { headers: { "content-type": "application/pdf" }, body: "%PDF-1.4 label" };
  const { run, requests } = await standIn("flipkart", () => reply, { FLIPKART_DOWNLOAD_DIR: folder });
  const { text } = await run("shipments.labels", { shipment_ids: ["S1", "S2"] });
  expect(requests.at(-1).path).toBe("/sellers/v3/shipments/S1,S2/labels");
  expect(readFileSync(text.slice(text.indexOf(folder), text.lastIndexOf(".pdf") + 4), "utf8")).toBe("%PDF-1.4 label");
});

test("a search leaves out no shipment that Flipkart's defaults would", async () => {
  const stored = [
    { shipmentId: "plain", state: "APPROVED" },
    { shipmentId: "paused", state: "APPROVED", hold: true },
    { shipmentId: "lite", state: "APPROVED", profile: "FBF_LITE" },
    { shipmentId: "by-buyer", state: "CANCELLED", by: "buyerCancellation" },
    { shipmentId: "by-seller", state: "CANCELLED", by: "sellerCancellation" },
  ];
  const { run } = await standIn("flipkart", (_, { json }) => {
    const { states, hold = false, serviceProfiles = ["NON_FBF"], cancellationType } = json().filter;
    const shipments = stored
      .filter(({ state, by }) => states.includes(state) && by === cancellationType)
      .filter((each) => (each.hold ?? false) === hold && serviceProfiles.includes(each.profile ?? "NON_FBF"));
    return { body: { hasMore: false, shipments } };
  });
  const found = async (params) => (await run("shipments.search", params)).text.match(/plain|paused|lite|by-\w+/g);
  expect(await found({ state: "APPROVED" })).toEqual(["plain", "lite", "paused"]);
  expect(await found({ state: "APPROVED", filter: { hold: true } })).toEqual(["paused"]);
  expect(await found({ state: "CANCELLED" })).toEqual(["by-seller", "by-buyer"]);
  expect(await found({ state: "CANCELLED", filter: { cancellationType: "buyerCancellation" } })).toEqual(["by-buyer"]);
});

test("a price that is read as flipkart_selling_price is shown, and written as selling_price", async () => {
  const price = { mrp: 499, flipkart_selling_price: 299, currency: "INR" };
  const mug = (await serve({ document })).run("inventory.get_details", { skus: ["MUG-BLUE"], detail_level: "full" });
  const { available } = JSON.parse((await mug).content.find(({ text }) => text.startsWith("{")).text);
  const listing = { available: { MUG: { ...available["MUG-BLUE"], price } } };
  const answer = (operation) => ({ body: operation.startsWith("GET") ? listing : { MUG: { status: "SUCCESS" } } });
  const { run, bodiesTo } = await standIn("flipkart", answer);
  expect((await run("inventory.get_details", { skus: ["MUG"] })).text).toContain("299");
  await run("inventory.update_price", { sku: "MUG", price: 279 });
  await run("inventory.activate", { sku: "MUG" });
  const sent = (path) => bodiesTo(`/sellers/listings/v3/${path}`)[0].MUG.price;
  expect(sent("update/price")).toEqual({ mrp: 499, selling_price: 279, currency: "INR" });
  expect(sent("update")).toEqual({ mrp: 499, selling_price: 299, currency: "INR" });
});

test("no shipment is listed twice if Flipkart ignores the filter on paused ones", async () => {
  const shipments = [
    { shipmentId: "moving", hold: false },
    { shipmentId: "paused", hold: true },
  ];
  const { run } = await standIn("flipkart", () => ({ body: { shipments, hasMore: false } }));
  const { text } = await run("shipments.search", { state: "APPROVED" });
  expect(text.match(/moving|paused/g)).toEqual(["moving", "paused"]);
});
