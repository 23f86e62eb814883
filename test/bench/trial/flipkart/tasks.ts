import { total } from "../data.ts";
import type { Task } from "../task.ts";

const THREE = ["BOTTLE-1L", "MUG-BLUE", "MAT-YOGA"];
const LISTINGS = "/sellers/listings/v3";
const inState = ({ shipments }, state: string) => shipments.filter(({ orderItems }) => orderItems[0].status === state);
const unitsAndValue = (shipments): number[] => {
  const items = shipments.flatMap(({ orderItems }) => orderItems).filter(({ paymentType }) => paymentType === "COD");
  return [total(items.map(({ quantity }) => quantity)), total(items.map((item) => item.priceComponents.totalPrice))];
};

async function search(send, state: string) {
  const pages = [await send("POST /sellers/v3/shipments/filter", { filter: { type: "preDispatch", states: [state] } })];
  while (pages.at(-1).hasMore) pages.push(await send(`GET /sellers${pages.at(-1).nextPageUrl}`));
  return pages.flatMap(({ shipments }) => shipments);
}

async function setStock(send, sku: string, inventory: number, when = (_: number) => true) {
  const { product_id, locations } = (await send(`GET ${LISTINGS}/${sku}`)).available[sku];
  if (when(locations[0].inventory))
    await send(`POST ${LISTINGS}/update/inventory`, {
      [sku]: { product_id, locations: [{ id: locations[0].id, inventory }] },
    });
}

export const FLIPKART_TASKS: Task[] = [
  {
    id: "new-orders",
    text: "List the ten new (approved) shipments that must be dispatched soonest, with shipment id, SKU and dispatch-by day as YYYY-MM-DD.",
    says: (state) =>
      inState(state, "APPROVED")
        .slice(0, 10)
        .flatMap((each) => [each.shipmentId, each.orderItems[0].sku, each.dispatchByDate.slice(0, 10)]),
    solve: async (send) => (await search(send, "APPROVED")).slice(0, 10),
  },
  {
    id: "mark-ready",
    text: "Mark all my packed shipments as ready to dispatch.",
    change(state) {
      for (const { orderItems } of inState(state, "PACKED")) orderItems[0].status = "READY_TO_DISPATCH";
    },
    solve: async (send) =>
      send("POST /sellers/v3/shipments/dispatch", {
        shipmentIds: (await search(send, "PACKED")).map(({ shipmentId }) => shipmentId),
      }),
  },
  {
    id: "price-and-stock",
    text: `What are the selling price and the stock of each of these SKUs: ${THREE.join(", ")}?`,
    says: ({ listings }) =>
      THREE.flatMap((sku) => [listings[sku].price.selling_price, listings[sku].locations[0].inventory]),
    solve: (send) => send(`GET ${LISTINGS}/${THREE}`),
  },
  {
    id: "set-stock",
    text: "Set the stock of the SKU MUG-BLUE to 55.",
    change({ listings }) {
      listings["MUG-BLUE"].locations[0].inventory = 55;
    },
    solve: (send) => setStock(send, "MUG-BLUE", 55),
  },
  {
    id: "returns",
    text: "Show my last ten customer returns, with return id, status and reason.",
    says: ({ returns }) =>
      returns
        .filter(({ source }) => source === "customer_return")
        .slice(0, 10)
        .flatMap(({ returnId, status, reason }) => [returnId, status, reason]),
    solve: (send) => send("GET /sellers/v2/returns?source=customer_return"),
  },
  {
    id: "loop-cash",
    text: "Across all my new (approved) shipments, how many units are cash on delivery, and what is their total price?",
    says: (state) => unitsAndValue(inState(state, "APPROVED")),
    solve: async (send) => unitsAndValue(await search(send, "APPROVED")),
  },
  {
    id: "loop-restock",
    text: "For every active listing with fewer than 10 units in stock, set the stock to 25.",
    change({ listings }) {
      for (const { locations } of Object.values(listings)) if (locations[0].inventory < 10) locations[0].inventory = 25;
    },
    async solve(send) {
      const pages = [await send(`POST ${LISTINGS}/search`, {})];
      while (pages.at(-1).has_more)
        pages.push(await send(`POST ${LISTINGS}/search`, { page_id: pages.at(-1).next_page_id }));
      for (const { sku_id } of pages.flatMap(({ listings }) => listings))
        await setStock(send, sku_id, 25, (units) => units < 10);
    },
  },
];
