import type { Task } from "../task.ts";

const shipmentsIn = (state: string) => ({
  operation: "POST /sellers/v3/shipments/filter",
  body: { filter: { type: "preDispatch", states: [state] } },
  words: "search shipments by state",
  annotated: { action: "shipments.search", args: { state } },
});

const listings = (skuIds: string[]) => ({
  operation: "GET /sellers/listings/v3/{skuIds}",
  path: { skuIds },
  words: "get listings by SKU",
  annotated: { action: "inventory.get_details", args: { skus: skuIds } },
});

export const FLIPKART_TASKS: Task[] = [
  {
    title: "Ten new orders, with SKU and due day",
    run: (take) =>
      take({
        ...shipmentsIn("APPROVED"),
        first: { count: 10, input: ["body", "pagination", "pageSize"] },
        facts:
          'shipments[].{shipmentId: shipmentId, "orderItems.sku": orderItems[].sku, dispatchByDate: dispatchByDate[:10]}',
      }),
  },
  {
    title: "Mark the packed shipments ready to dispatch",
    async run(take) {
      const packed = await take({ ...shipmentsIn("PACKED"), facts: "shipments[].{shipmentId: shipmentId}" });
      const shipmentIds = packed.map(({ shipmentId }) => shipmentId);
      await take({
        operation: "POST /sellers/v3/shipments/dispatch",
        body: { shipmentIds },
        writes: true,
        words: "mark ready to dispatch",
        facts: "shipments[].{shipmentId: shipmentId, status: status}",
        annotated: { action: "shipments.mark_rtd", args: { shipment_ids: shipmentIds } },
      });
    },
  },
  {
    title: "Price and stock of three SKUs",
    run: (take) =>
      take({
        ...listings(["BOTTLE-1L", "MUG-BLUE", "MAT-YOGA"]),
        facts: `values(available)[].{"price.selling_price": price.selling_price,
          "locations.inventory": locations[].inventory}`,
      }),
  },
  {
    title: "Set the stock of an SKU",
    async run(take) {
      const [sku, quantity] = ["MUG-BLUE", 40];
      const [{ product_id, "locations.id": id }] = await take({
        ...listings([sku]),
        facts: 'values(available)[].{product_id: product_id, "locations.id": locations[0].id}',
        annotated: "lookup",
      });
      await take({
        operation: "POST /sellers/listings/v3/update/inventory",
        body: { [sku]: { product_id, locations: [{ id, inventory: quantity }] } },
        writes: true,
        words: "update stock",
        facts: "values(@)[].{status: status}",
        annotated: { action: "inventory.update_stock", args: { sku, quantity } },
      });
    },
  },
  {
    title: "The last ten customer returns, with reasons",
    run: (take) =>
      take({
        operation: "GET /sellers/v2/returns",
        query: { source: "customer_return" },
        words: "list returns",
        first: { count: 10 },
        facts: "returnItems[].{returnId: returnId, status: status, reason: reason}",
      }),
  },
];
