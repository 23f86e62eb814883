// A stand-in for the shipments, listings and returns of Flipkart, in the shapes of specs/flipkart.openapi.yaml.
import { picker, times } from "../data.ts";
import { openStandIn, refuse } from "../stand-in.ts";

const LOCATION = "LOC4f1c9a27";
const SKUS = [
  "BOTTLE-1L",
  "MUG-BLUE",
  "MAT-YOGA",
  ...["LAMP", "TOWEL", "PLATE", "BAG", "PEN", "CAP"].flatMap((thing) =>
    ["RED", "GREY", "GREEN", "BLACK", "WHITE"].map((shade) => `${thing}-${shade}`),
  ),
];
const STAGES = {
  preDispatch: ["APPROVED", "PACKED", "READY_TO_DISPATCH"],
  postDispatch: ["SHIPPED", "DELIVERED"],
  cancelled: ["CANCELLED"],
};
const hoursOn = (hours: number): string =>
  new Date(Date.parse("2027-01-05T06:00:00Z") + hours * 3_600_000).toISOString();

function firstState() {
  const pick = picker(4242);
  const listings = SKUS.map((sku, at) => [
    sku,
    {
      ...{
        listing_id: `LSTHOM${7_310_000 + at * 913}`,
        product_id: `HOMF${5_520_000 + at * 371}`,
        listing_status: "ACTIVE",
      },
      price: { mrp: 999 + at * 20, selling_price: 449 + at * 15, currency: "INR" },
      ...{ tax: { hsn: "39241090", tax_code: "GST_18" }, fulfillment_profile: "NON_FBF", archived_status: "NONE" },
      shipping_fees: { local: 0, zonal: 30, national: 50, currency: "INR" },
      locations: [{ id: LOCATION, status: "ENABLED", inventory: (at * 17 + 23) % 61, pending_inventory: 0 }],
    },
  ]);
  const shipments = times(96, (at) => {
    const [sku, { product_id, listing_id, price }] = pick([
      listings[1],
      pick(listings),
      pick(listings),
      pick(listings),
    ]);
    const status =
      at % 14 === 3 ? "PACKED" : pick(["APPROVED", "APPROVED", "APPROVED", "APPROVED", "SHIPPED", "DELIVERED"]);
    const [quantity, sellingPrice] = [pick([1, 1, 2, 3]), price.selling_price];
    const item = {
      ...{
        orderItemId: `${43_100_200_300 + at * 977}`,
        orderId: `OD${43_100_200_000 + at * 977}`,
        orderDate: hoursOn(at - 100),
      },
      ...{ status, quantity, sku, title: sku.toLowerCase().replace("-", ", "), fsn: product_id, listingId: listing_id },
      ...{ paymentType: pick(["COD", "PREPAID"]), serviceProfile: "NON_FBF", is_replacement: false },
      priceComponents: {
        sellingPrice,
        shippingCharge: 0,
        customerPrice: sellingPrice,
        totalPrice: sellingPrice * quantity,
      },
    };
    const dates = {
      dispatchAfterDate: hoursOn(at - 99),
      dispatchByDate: hoursOn(at * 2 + 4),
      updatedAt: hoursOn(at - 98),
    };
    return {
      shipmentId: `SHP-${70_001 + at * 13}`,
      shipmentType: "NORMAL",
      locationId: LOCATION,
      ...dates,
      hold: false,
      mps: false,
      orderItems: [item],
    };
  });
  const returns = times(44, (at) => ({
    ...{ source: at % 4 === 2 ? "courier_return" : "customer_return", returnId: `RT-${90_500 - at * 7}` },
    ...{
      status: pick(["created", "approved", "completed"]),
      reason: pick(["DAMAGED", "DEFECTIVE", "MISSHIPMENT", "QUALITY"]),
    },
    ...{
      type: "REFUND",
      quantity: 1,
      orderId: `OD${43_000_100_000 + at * 331}`,
      orderItemId: `${43_000_100_300 + at * 331}`,
    },
    ...{
      locationId: LOCATION,
      createdDate: hoursOn(-9 * at),
      updatedDate: hoursOn(1 - 9 * at),
      trackingId: `FMPR${880_000 + at}`,
    },
  }));
  return { listings: Object.fromEntries(listings), shipments, returns };
}

const encoded = (value: object): string => Buffer.from(JSON.stringify(value)).toString("base64url");
const decoded = (token: string) => JSON.parse(Buffer.from(token, "base64url").toString());
const within = (date: string, { from, to } = {}): boolean =>
  !(Date.parse(date) < Date.parse(from) || Date.parse(date) > Date.parse(to));

function searchShipments({ shipments }, search) {
  const { filter, pagination, sort, start = 0 } = search;
  const stage = STAGES[filter?.type] ?? refuse(400, "filter.type must be preDispatch, postDispatch or cancelled");
  const found = shipments.filter(
    ({ orderItems: [item], dispatchByDate }) =>
      stage.includes(item.status) &&
      (filter.states ?? stage).includes(item.status) &&
      (filter.sku?.includes(item.sku) ?? true) &&
      within(item.orderDate, filter.orderDate) &&
      within(dispatchByDate, filter.dispatchByDate),
  );
  // All of a shipment's dates rise with its place in the list.
  if (sort?.order === "desc") found.reverse();
  const end = start + Math.min(pagination?.pageSize ?? 20, 20);
  const hasMore = end < found.length;
  const nextPageUrl = hasMore ? `/v3/shipments/filter?next_token=${encoded({ ...search, start: end })}` : undefined;
  return { hasMore, nextPageUrl, shipments: found.slice(start, end) };
}

function listReturns({ returns }, { query }) {
  if (!query.source) refuse(400, "source is required");
  const found = returns.filter(
    (each) =>
      each.source === query.source && within(each.createdDate, { from: query.createdAfter, to: query.createdBefore }),
  );
  const start = Number(query.start ?? 0);
  const hasMore = start + 25 < found.length;
  const nextUrl = hasMore ? `/returns?${new URLSearchParams({ ...query, start: start + 25 })}` : undefined;
  return { hasMore, nextUrl, returnItems: found.slice(start, start + 25).map(({ source: _, ...rest }) => rest) };
}

const nextShipments = (state, { query }) => searchShipments(state, decoded(query.next_token));
const shipmentsIn = ({ shipments }, ids = "") => ({
  shipments: shipments.filter(({ shipmentId }) => ids.split(",").includes(shipmentId)),
});

/** A batch of changes by SKU, each with an outcome of its own. */
const updating =
  (apply) =>
  ({ listings }, { body }) =>
    Object.fromEntries(
      Object.entries(body).map(([sku, change]) => {
        if (!listings[sku] || listings[sku].product_id !== change.product_id)
          return [
            sku,
            {
              status: "FAILURE",
              errors: [{ severity: "ERROR", code: 10_000, description: "Unknown SKU, or wrong product_id" }],
            },
          ];
        apply(listings[sku], change);
        return [sku, { status: "SUCCESS" }];
      }),
    );

const ROUTES = {
  "POST /sellers/v3/shipments/filter": (state, { body }) => searchShipments(state, body),
  "GET /sellers/v3/shipments/filter": nextShipments,
  "GET /sellers/v2/returns": listReturns,
  // The document does not say what its links are relative to, so they also work as they stand.
  "GET /v3/shipments/filter": nextShipments,
  "GET /returns": listReturns,
  "GET /sellers/v3/shipments": (state, { query }) => shipmentsIn(state, query.shipmentIds),
  "GET /sellers/v3/shipments/{ids}": (state, { path }) => shipmentsIn(state, path.ids),
  "POST /sellers/v3/shipments/dispatch": (state, { body }) => ({
    shipments: body.shipmentIds.map((shipmentId) => {
      const item = shipmentsIn(state, shipmentId).shipments[0]?.orderItems[0];
      if (item?.status !== "PACKED")
        return { shipmentId, status: "FAILURE", errorMessage: "The shipment is not packed" };
      item.status = "READY_TO_DISPATCH";
      return { shipmentId, status: "SUCCESS" };
    }),
  }),
  "POST /sellers/listings/v3/search"({ listings }, { body }) {
    const all = body?.filters?.listing_status === "INACTIVE" ? [] : Object.entries(listings);
    const start = body?.page_id ? decoded(body.page_id).start : 0;
    const page = all
      .slice(start, start + 20)
      .map(([sku_id, { product_id, listing_id }]) => ({ sku_id, product_id, listing_id }));
    const has_more = start + 20 < all.length;
    return { has_more, next_page_id: has_more ? encoded({ start: start + 20 }) : undefined, listings: page };
  },
  "GET /sellers/listings/v3/{skus}"({ listings }, { path }) {
    const skus = path.skus.split(",");
    const available = Object.fromEntries(skus.map((sku) => [sku, listings[sku]]));
    return { available, unavailable: [], invalid: skus.filter((sku) => !listings[sku]) };
  },
  "POST /sellers/listings/v3/update/price": updating((listing, { price }) => Object.assign(listing.price, price)),
  "POST /sellers/listings/v3/update/inventory": updating(({ locations }, change) => {
    for (const given of change.locations)
      Object.assign(locations.find(({ id }) => id === given.id) ?? refuse(400, "Unknown location"), given);
  }),
};

export const openFlipkart = () => openStandIn(firstState(), ROUTES);
