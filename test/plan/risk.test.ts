import { expect, test } from "vitest";
import { riskOf } from "../../generator/plan/risk/risk.ts";
import { operation } from "./operations.ts";

test.each([
  ["GET /orders", "read"],
  ["GET /orders/{id}/refund getRefund", "read"],
  ["GET /orders/deleted listDeletedOrders", "read"],
  ["POST /orders/search", "read"],
  ["POST /orders/filter listOrders", "read"],
  ["POST /#Action=DescribeOrders", "read"],
  ["POST /orders", "write"],
  ["PUT /search", "write"],
  ["POST /guests check_in", "write"],
  ["POST /items list_item_for_sale", "write"],
  ["POST /items list_items_for_sale", "write"],
  ["POST /users get_or_create", "write"],
  ["POST /oauth getToken", "write"],
  ["POST /graphql query", "write"],
  ["POST /mailing-list", "write"],
  ["POST /list", "write"],
  ["POST /songs shuffleList", "write"],
  ["POST /messages/{id}/read", "write"],
  ["GET /views.open views_open", "write"],
  ["GET /flows.stepFailed", "write"],
  ["GET /users.info users_info", "read"],
  ["GET /inviteRequests.list inviteRequests_list", "read"],
  ["GET /robots.txt", "read"],
  ["GET /logout", "write"],
  ["GET /session getLogout", "write"],
  ["GET /#Action=PurchaseHost GET_PurchaseHost", "write"],
  ["GET /#Action=DeleteQueue GET_DeleteQueue", "destructive"],
  ["GET /orders/{id}/delete", "destructive"],
  ["GET /orders/drop deleteOrders", "destructive"],
  ["POST /orders search_and_delete", "destructive"],
  ["POST /orders/{id}/cancel", "destructive"],
  ["PUT /articles/{id}/unpublish", "destructive"],
  ["DELETE /orders/{id} getRidOf", "destructive"],
])("%s is %s", (line, risk) => expect(riskOf(operation(line))).toBe(risk));

test("a dotted procedure reads if its prose says so", () => {
  expect(riskOf(operation("GET /rooms.history", { description: "Fetches a room's messages." }))).toBe("read");
});

test("a search that answers 201, or whose summary saves, is no read", () => {
  expect(riskOf(operation("POST /search", { reply: { status: 201 } }))).toBe("write");
  expect(riskOf(operation("POST /search", { summary: "Saves a search" }))).toBe("write");
});
