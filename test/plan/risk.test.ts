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

const text = { type: "string" };
const taking = (properties) => ({ body: { kind: "json", schema: { type: "object", properties } } });
const querying = (...names) => ({ parameters: names.map((name) => ({ name, in: "query", schema: text })) });
const money = taking({ amount: { type: "integer" }, currency: text });

test.each([
  ["POST /items/delete/{id}", {}, "destructive"],
  ["GET /items/delete/{id}", {}, "destructive"],
  ["POST /notes/deleteall", {}, "destructive"],
  ["POST /files/batch", { summary: "Bulk delete files" }, "destructive"],
  ["POST /logs/cleanup", { summary: "Permanently delete old logs" }, "destructive"],
  ["POST /logs/compact", { description: "Compacts the log. This cannot be undone." }, "destructive"],
  ["PUT /zones/{id}/records", { summary: "Replace all DNS records" }, "destructive"],
  ["POST /pods/{name}/eviction createPodEviction", {}, "destructive"],
  ["POST /files/{id}/shred", {}, "destructive"],
  ["POST /clientes/{id}/eliminar", {}, "destructive"],
  ["POST /clients/{id} supprimerClient", {}, "destructive"],
  ["POST /kunden/{id}", { summary: "Löscht einen Kunden" }, "destructive"],
  ["POST /keys/{id}/rotate", {}, "destructive"],
  ["POST /payouts", {}, "destructive"],
  ["POST /refunds", {}, "destructive"],
  ["POST /transfers", money, "destructive"],
  ["POST /remesas", money, "destructive"],
  ["POST /payments/{id}/capture", {}, "destructive"],
  ["POST /databases/{id}/query", taking({ sql: text }), "destructive"],
  ["POST /databases/{id}/query queryDatabase", taking({ query: text }), "destructive"],
  ["GET /wallet/transfer", querying("to", "amount"), "destructive"],
  ["GET /wallet/transfer", {}, "destructive"],
  ["GET /pods/{name}/exec connectGetPodExec", querying("command"), "destructive"],
  ["POST /notes/tidy", { scopes: { oauth: [["notes:delete"]] } }, "destructive"],
  ["POST /notes/tidy", { scopes: { oauth: [["notes:delete"], ["notes:write"]] } }, "write"],
  ["POST /jobs/fetch", { scopes: { oauth: [["jobs:write"]] } }, "write"],
  ["POST /hosts getAccess", { description: "Returns a short-lived login link." }, "write"],
  ["POST /search/reindex", {}, "write"],
  ["POST /search/warm searchWarm", {}, "write"],
  ["POST /prices", money, "write"],
  ["POST /refunds/{id}", { summary: "Update a refund" }, "write"],
  ["POST /tickets/{id}/transfer", {}, "write"],
  ["POST /trash/{id}/restore", {}, "write"],
  ["POST /images/{id}/rotate", {}, "write"],
  ["POST /containers createContainer", taking({ command: text }), "write"],
  ["POST /notes", { summary: "Create a note", description: "Old drafts are permanently deleted." }, "write"],
  ["POST /databases/{id}/query queryDatabase", taking({ filter: { type: "object" } }), "read"],
  ["POST /payments/search", money, "read"],
  ["POST /search/issues searchIssues", taking({ query: text }), "read"],
  ["GET /settings/sendAs", {}, "read"],
  ["GET /settings/sendAs settings.sendAs.list", {}, "read"],
  ["POST /notes/{id}/untrash", { description: "Removes a note from the bin." }, "write"],
  ["POST /orders/{id}/actions", taking({ action: { enum: ["hold", "delete"] } }), "destructive"],
  ["POST /rules", taking({ action: { enum: ["keep", "delete"] } }), "write"],
  ["POST /items/bulk", taking({ delete: { type: "array" } }), "destructive"],
  ["POST /orders", taking({ side: { enum: ["buy", "sell"] } }), "destructive"],
  ["POST /envios", taking({ monto: text, moneda: text }), "destructive"],
  ["POST /sync", { description: "Items not present in the request will be deleted." }, "destructive"],
  ["POST /disks/{id}/format", {}, "destructive"],
  ["POST /accounts/{id}/close", {}, "destructive"],
  ["POST /issues/{id}/close", {}, "write"],
  ["POST /servers/{id}/console", taking({ command: text }), "destructive"],
  ["GET /sql", querying("q"), "destructive"],
  ["GET /cache", { description: "Permanently deletes the cache." }, "destructive"],
  ["GET /jobs/{id}/run", {}, "write"],
  ["GET /commands", querying("command"), "read"],
  ["GET /trash", {}, "read"],
  ["GET /transfers", querying("amount"), "read"],
])("%s with %j is %s", (line, more, risk) => expect(riskOf(operation(line, more))).toBe(risk));
