const order = { $ref: "#/components/schemas/Order" };
const reply = (schema) => ({ 200: { description: "OK", content: { "application/json": { schema } } } });
const id = { name: "id", in: "path", required: true, schema: { type: "integer", format: "int64" } };

/** A small API. `change` edits a fresh copy of it. */
export function shop(change = (_document) => {}) {
  const text = { type: "string" };
  const document = structuredClone({
    openapi: "3.0.3",
    info: { title: "Shop", version: "1" },
    servers: [{ url: "https://shop.example" }],
    security: [{ key: [] }],
    paths: {
      "/orders": {
        get: { tags: ["orders"], summary: "List orders", responses: reply({ type: "array", items: order }) },
      },
      "/orders/{id}": {
        get: { tags: ["orders"], summary: "Get an order", parameters: [id], responses: reply(order) },
        delete: { tags: ["orders"], parameters: [id], responses: { 204: { description: "Gone" } } },
      },
    },
    components: {
      securitySchemes: { key: { type: "apiKey", in: "header", name: "x-key" } },
      schemas: { Order: { type: "object", properties: { id: { type: "integer" }, title: text, body: text } } },
    },
  });
  change(document);
  return document;
}
