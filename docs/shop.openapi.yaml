# The API that the manual's examples use.
openapi: 3.0.3
info: { title: Shop, version: "1" }
servers: [{ url: "https://shop.example.com/v1" }]
security: [{ api_key: [] }]
paths:
  /orders:
    get:
      summary: List orders
      parameters:
        - { name: state, in: query, schema: { $ref: "#/components/schemas/State" } }
        - { name: page, in: query, schema: { type: integer } }
        - { name: per_page, in: query, schema: { type: integer } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  orders: { type: array, items: { $ref: "#/components/schemas/Order" } }
                  count: { type: integer }
              example:
                orders:
                  - { id: 103, item: Kettle, quantity: 2, price: 35, state: open, email: ana@example.com, address: { city: Lyon, postcode: "69001" }, created_at: "2026-01-15T09:30:00Z" }
                  - { id: 102, item: Desk lamp, quantity: 1, price: 48, state: open, email: raj@example.com, address: { city: Bonn, postcode: "53111" }, created_at: "2026-01-14T16:05:00Z" }
                  - { id: 101, item: Teapot, quantity: 3, price: 19, state: shipped, email: mei@example.com, address: { city: Turin, postcode: "10121" }, created_at: "2026-01-12T11:45:00Z" }
    post:
      summary: Place an order
      requestBody: { $ref: "#/components/requestBodies/Order" }
      responses: { "201": { $ref: "#/components/responses/Order" } }
  /orders/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
    get:
      summary: Get an order
      responses: { "200": { $ref: "#/components/responses/Order" } }
    patch:
      summary: Change an order
      requestBody: { $ref: "#/components/requestBodies/Order" }
      responses: { "200": { $ref: "#/components/responses/Order" } }
    delete:
      summary: Delete an order
      responses: { "204": { description: Gone. } }
  /orders/ship:
    post:
      summary: Ship orders
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [ids], properties: { ids: { type: array, maxItems: 25, items: { type: integer } } } }
      responses:
        "200":
          description: How each order fared.
          content:
            application/json:
              schema: { type: array, items: { type: object, properties: { id: { type: integer }, ok: { type: boolean } } } }
components:
  securitySchemes:
    api_key: { type: apiKey, in: header, name: X-Api-Key }
  requestBodies:
    Order:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              item: { type: string }
              quantity: { type: integer, minimum: 1 }
              address: { $ref: "#/components/schemas/Address" }
  responses:
    Order: { description: The order., content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } }
  schemas:
    State: { type: string, enum: [open, shipped] }
    Address: { type: object, properties: { city: { type: string }, postcode: { type: string, pattern: "^[0-9]{5}$" } } }
    Order:
      type: object
      properties:
        id: { type: integer }
        item: { type: string }
        quantity: { type: integer, minimum: 1 }
        price: { type: integer, minimum: 5, maximum: 90 }
        state: { $ref: "#/components/schemas/State" }
        address: { $ref: "#/components/schemas/Address" }
        email: { type: string, format: email }
        created_at: { type: string, format: date-time }
