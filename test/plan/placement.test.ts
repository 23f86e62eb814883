import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placeOperations } from "../../generator/plan/grouping/placement.ts";
import { apiOf, crud, operation } from "./operations.ts";

function place(lines, given = {}) {
  const operations = lines.map((line) => operation(line));
  const limits = { places: new Map(), domains: new Map(), maxTools: 12, nameLength: 20, ...given };
  const { places, descriptions } = placeOperations(apiOf(operations), operations, limits);
  const at = (key) => `${places.get(key).domain}.${places.get(key).action}`;
  return { places, descriptions, at, domains: [...descriptions.keys()].sort() };
}

describe("action names", () => {
  test.each([
    ["GET /orders", "list"],
    ["POST /orders", "create"],
    ["PUT /orders/{id}", "update"],
    ["GET /orders/{id}/comments", "list_comments"],
    ["POST /orders/{id}/comments", "create_comment"],
    ["POST /orders/{id}/cancel", "cancel"],
    ["POST /v1/orders/{id}:cancel", "cancel"],
    ["GET /orders/{id} getOrderById", "get"],
    ["GET /orders/{id}/comments orders/list-comments", "list_comments"],
    ["GET /orders OrdersController_findAll", "list"],
    ["GET /orders getAllOrdersUsingGET_1", "list"],
    ["GET /orders/{id} read_order_orders__id__get", "get"],
    ["GET /v1/orders/{order}/lines/{line} GetOrdersOrderLinesLine", "get_line"],
    ["DELETE /orders/{id} 5f4dcc3b5aa765d61d8327deb882cf99", "delete"],
    ["POST /orders 注文を作成", "create"],
    ["POST /orders/dispatch markRtd", "mark_rtd"],
    ["POST /orders/{id}/expedite shop.orders.expedite", "expedite"],
    ["GET /#Action=DeleteOrder GET_DeleteOrder", "delete"],
    ["GET /orders/me getUserOrders", "list_mine"],
    ["POST /orders.open orders_open", "open"],
    ["GET /orders.history orders_history", "get_history"],
    ["POST /orders/{id}/expedite", "expedite"],
    ["POST /orders/{id}/confirmation", "create_confirmation"],
    ["GET /orders/{id}/docks getdocksbyorder", "list_docks"],
    ["GET /orders_delete", "delete"],
    ["GET /deleteOrders deleteOrders", "delete"],
    ["GET /orders/cancel/{id} cancelOrder", "cancel"],
    ["GET /updateGroups UpdateGroups_Get", "list_update_groups"],
    ["POST /orders/delete postOrdersDelete", "delete"],
    ["GET /orders/{id}/giftcards listOrderGiftCard", "list_gift_cards"],
    ["GET /orders/{id}/sendAs shop.orders.sendAs.get", "get_send_as"],
    ["GET /shops/{shop}/orders getShopOrders", "list"],
    ["DELETE /purchaseorders/{id} deletePurchaseOrder", "delete_purchase_order"],
    ["DELETE /standingordertypes/{id} deleteStandingOrderType", "delete_standing_order_type"],
    ["DELETE /orders/{id}/notes/{note} getOrderNote", "delete_note"],
    ["GET /orders/{id}/settings orderSettingsUpdate", "get_settings"],
    ["GET /user/orders orders/list-for-authenticated-user", "list_mine"],
    ["PATCH /orders/{id}/ orders_partial_update", "update"],
    ["POST /orders/{id}/cancel/ orders_cancel_create", "cancel"],
    ["GET /orders/{id}/receipt/ orders_receipt_retrieve", "get_receipt"],
    ["GET /orders/{order_id}/notes/{note_id} get_orders_id_notes_id", "get_note"],
    ["POST /orders/{id}/cancel ordersIdCancel", "cancel"],
    ["GET /orders/{id}/change-request order_change_request_read", "get_change_request"],
    ["GET /orders/{id}/notes/{code} get_notes__code_", "get_note"],
    ["POST /orders/{id}/unflag", "unflag"],
    ["POST /orders/rate shop.orders.rate", "rate"],
    ["POST /orders/wishList/watch shop.wishList.watch", "watch_wish_list"],
    ["GET /orders/external_id/{id} getOrderByExternalId", "get_by_external_id"],
    ["GET /orders/settings/blocklist/buyers", "list_blocklist_buyers"],
  ])("%s is %s", (line, name) => {
    const key = line.split(" ").slice(0, 2).join(" ");
    expect(place([line], { places: new Map([[key, { domain: "orders" }]]) }).at(key)).toBe(`orders.${name}`);
  });

  test("twins are told apart by what differs", () => {
    const lines = [
      "GET /teams/{id}",
      "GET /teams/{slug}",
      "PATCH /teams/{id}",
      "PUT /teams/{id}",
      "GET /v2/teams/{id}",
    ];
    const { at } = place(lines);
    expect(lines.map(at)).toEqual(["get", "get_by_slug", "update", "replace", "get_v2"].map((name) => `teams.${name}`));
  });

  test("the plain name goes to the twin that other paths build on", () => {
    const lines = ["GET /teams/{id} teams/get-by-id", "GET /teams/{slug} teams/get-by-slug", "GET /teams/{slug}/fans"];
    const { at } = place(lines);
    expect([at("GET /teams/{slug}"), at("GET /teams/{id}")]).toEqual(["teams.get", "teams.get_by_id"]);
  });
});

describe("domains", () => {
  test("a small topic that people come for outlasts larger ones of upkeep", () => {
    const upkeep = ["tokens", "certificates", "webhooks"].flatMap((noun) => crud(`/${noun}`, noun));
    const messages = crud("/messages", "messages").slice(0, 3);
    const large = ["books", "loans", "shelves"].flatMap((noun) => [
      ...crud(`/${noun}`, noun),
      ...crud(`/${noun}/{id}/parts`, noun),
    ]);
    const { domains } = place([...upkeep, ...messages, ...large], { maxTools: 5, nameLength: 30 });
    expect(domains.join("_and_").split("_and_")).toHaveLength(7);
    expect(domains).toEqual(expect.arrayContaining(["books", "loans", "shelves"]));
  });

  test("unrelated topics share a tool only under both their names, or in a small misc", () => {
    const nouns = ["books", "loans", "shelves", "polls", "lamps", "roads", "ships", "cats"];
    const lines = [...nouns.flatMap((noun) => crud(`/${noun}`)), "GET /weather", "GET /motto"];
    const { places, descriptions } = place(lines, { maxTools: 6 });
    for (const [key, { domain }] of places)
      expect(domain === "misc" ? descriptions.get(domain) : domain).toContain(key.split("/")[1]);
    expect([...places.values()].filter(({ domain }) => domain === "misc")).toHaveLength(2);
  });

  test("by noun, each main noun has a short domain of its own, whatever maxTools is", () => {
    const nouns = Array.from({ length: 30 }, (_, at) => `${"bcdfgh"[at % 6]}l${"aeiou"[at % 5]}rps`);
    const lines = [...nouns.flatMap((noun) => crud(`/${noun}`)), ...crud("/repositories"), "GET /motto"];
    expect(place(lines, { byNoun: true, maxTools: 3 }).domains).toEqual([...nouns, "motto", "repos"].sort());
  });

  test("what only narrows a path is no domain, and the things under it are", () => {
    const kinds = ["disks", "queues", "routers", "buckets"];
    const lines = kinds.flatMap((kind) => [
      ...crud(`/apis/core.example.io/v1/zones/{zone}/${kind}`, "core"),
      `GET /apis/core.example.io/v1/${kind} @core`,
    ]);
    expect(place([...lines, ...crud("/apis/extra.example.io/v1/lamps", "lamps")], { byNoun: true }).domains).toEqual(
      [...kinds, "lamps"].sort(),
    );
  });

  test("a dozen operations make at most three tools", () => {
    const nouns = ["cats", "ships", "books", "taxes", "roads", "lamps"];
    const { domains } = place(nouns.flatMap((noun) => [`GET /${noun} @${noun}`, `POST /${noun} @${noun}`]));
    expect(domains.length).toBeLessThanOrEqual(3);
  });

  test.each(["", "Everything", "default", "全部"])("with the single tag %j, paths decide", (tag) => {
    const paths = ["books", "books/{book}/pages", "loans", "shelves"];
    const { domains } = place(paths.flatMap((path) => crud(`/api/v1/accounts/{account}/${path}`, tag)));
    expect(domains).toEqual(["books", "loans", "shelves"]);
  });

  test("a small topic joins its relative, whose description names it", () => {
    const lines = [...crud("/books", "books"), ...crud("/loans", "loans"), "GET /books/{id}/covers @covers"];
    const { at, descriptions } = place(lines);
    expect(at("GET /books/{id}/covers")).toBe("books.list_covers");
    expect(Object.fromEntries(descriptions)).toEqual({ books: "covers", loans: "" });
  });

  test("no domain bears a name that Windows refuses as a file's", () => {
    expect(place(crud("/aux", "aux")).domains).toEqual(["aux_api"]);
  });

  test("a new operation joins the pinned domain of its relatives and takes no name in use", () => {
    const old = [...crud("/books"), ...crud("/loans")];
    const places = new Map(old.map((key, at) => [key, { domain: at < 5 ? "shelf" : "desk", action: `old${at}` }]));
    const domains = new Map([["desk", new Set(["cancel_loan"])]]);
    const { at, ...placed } = place([...old, "POST /loans/{id}/cancel"], { places, domains });
    expect(placed.domains).toEqual(["desk", "shelf"]);
    expect(at("POST /loans/{id}/cancel")).toMatch(/^desk\.(?!cancel_loan$)/);
    for (const [key, pinned] of places) expect(placed.places.get(key)).toEqual(pinned);
  });
});

test("any document gets valid, distinct names within the limits, whatever its order", () => {
  const word = fc.constantFrom(
    ..."users items help constructor __proto__ con 2fa 注文 v1 {id} search misc 42 aVeryLongNameThatGoesOnAndOnForEverAndEver".split(
      " ",
    ),
  );
  const line = fc
    .tuple(
      fc.constantFrom("GET", "POST", "PUT", "DELETE"),
      fc.array(word, { maxLength: 4 }),
      fc.option(word),
      fc.option(word),
    )
    .map(([method, path, id, tag]) => [method, `/${path.join("/")}`, id, tag && `@${tag}`].filter(Boolean));
  const lines = fc.uniqueArray(line, { selector: ([method, path]) => method + path, maxLength: 120, size: "max" });
  const limits = fc.record({ maxTools: fc.integer({ min: 1, max: 12 }), nameLength: fc.integer({ min: 3, max: 20 }) });
  const property = fc.property(lines, limits, (parts, given) => {
    const all = parts.map((part) => part.join(" "));
    const { places, domains, descriptions, at } = place(all, given);
    expect(new Set([...places.keys()].map(at)).size).toBe(all.length);
    expect(domains.length).toBeLessThanOrEqual(given.maxTools);
    for (const domain of domains)
      expect(domain).toMatch(new RegExp(`^(?!con$)[a-z][a-z0-9_]{0,${given.nameLength - 1}}$`));
    for (const { action } of places.values()) expect(action).toMatch(/^(?!help$)[a-z][a-z0-9_]{0,47}$/);
    const reversed = place(all.toReversed(), given);
    expect([[...reversed.places], [...reversed.descriptions]]).toEqual([[...places], [...descriptions]]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
