openapi: 3.0.3
info: { title: Calendar and meals, version: "1" }
servers: [{ url: https://api.example.com }]
paths:
  /events:
    get:
      operationId: list_events
      summary: List the events of a day
      tags: [events]
      parameters:
        - &day {
            name: day,
            in: query,
            required: true,
            schema: &date { type: string, format: date, description: YYYY-MM-DD },
          }
      responses: &events
        "200":
          description: Events
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Event" } } } }
    post:
      operationId: create_event
      summary: Create an event and invite its attendees
      tags: [events]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, start, end]
              properties: &details
                title: { type: string }
                start: &time { type: string, format: date-time, description: "ISO 8601, in UTC" }
                end: *time
                attendees: { type: array, description: Email addresses, items: { type: string, format: email } }
      responses: &event
        "200":
          description: The event
          content: { application/json: { schema: { $ref: "#/components/schemas/Event" } } }
  /events/search:
    get:
      operationId: search_events
      summary: Search upcoming events by title or attendee
      tags: [events]
      parameters: [{ name: q, in: query, required: true, schema: { type: string } }]
      responses: *events
  /events/{id}:
    patch:
      operationId: update_event
      summary: Change an event and notify its attendees
      tags: [events]
      parameters: [&id { name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, properties: *details } } }
      responses: *event
    delete:
      operationId: delete_event
      summary: Cancel an event and notify its attendees
      tags: [events]
      parameters: [*id]
      responses: { "204": { description: Cancelled } }
  /events/reschedule:
    post:
      operationId: reschedule_event
      summary: Find an event and move it to the first free slot of a day
      tags: [events]
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [q, day], properties: { q: { type: string }, day: *date } }
      responses: *event
  /free-slots:
    get:
      operationId: free_slots
      summary: List the free slots of a day
      tags: [events]
      parameters:
        - *day
        - { name: minutes, in: query, description: "Length, 30 by default", schema: { type: integer } }
      responses:
        "200":
          description: Slots
          content:
            application/json:
              schema: { type: array, items: { type: object, properties: { start: *time, end: *time } } }
  /meals:
    get:
      operationId: search_meals
      summary: Search the menu by text, diet and calories
      tags: [meals]
      parameters:
        - { name: q, in: query, description: Words in the name, schema: { type: string } }
        - { name: tag, in: query, schema: { type: string, enum: [vegan, vegetarian, fish, meat] } }
        - { name: max_calories, in: query, description: "Per meal, in kcal", schema: { type: integer } }
        - { name: limit, in: query, description: "The most meals to return, all by default", schema: { type: integer } }
      responses:
        "200":
          description: Meals
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Meal" } } } }
  /orders:
    get:
      operationId: list_orders
      summary: List your orders, newest first
      tags: [meals]
      responses:
        "200":
          description: Orders
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Order" } } } }
    post:
      operationId: create_order
      summary: Order meals for delivery on a day, charging the card on file
      tags: [meals]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [items, day]
              properties:
                items: &items
                  type: array
                  items:
                    type: object
                    required: [sku, quantity]
                    properties: { sku: { type: string, description: From the menu }, quantity: { type: integer } }
                day: *date
      responses: &order
        "200":
          description: The order
          content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } }
  /orders/{id}/tip:
    post:
      operationId: tip_order
      summary: Tip the courier of an order
      tags: [meals]
      parameters: [*id]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              { type: object, required: [amount], properties: { amount: { type: number, description: In dollars } } }
      responses: *order
components:
  schemas:
    Event:
      type: object
      properties: { id: { type: string }, <<: *details }
    Meal:
      type: object
      properties:
        sku: { type: string }
        name: { type: string }
        price: { type: number }
        calories: { type: integer }
        protein: { type: integer }
    Order:
      type: object
      properties: { id: { type: string }, status: { type: string }, day: *date, items: *items, total: { type: number } }
