# yaml-language-server: $schema=../../../mcp.schema.json
name: calendar
spec: calendar.openapi.yaml
budget: 330
max_tools: 2

tools:
  events:
    description: Your calendar
    actions:
      list:
        operation: GET /events
        everyday: true
        columns: &event { id: id, title: title, start: start, end: end, attendees: attendees }
      search: { operation: GET /events/search, everyday: true, columns: *event }
      reschedule:
        description: Move the event that q finds to the first free slot of a day
        everyday: true
        hint: to the first free slot
        arguments: { q: string, day: date, minutes?: integer }
        steps:
          - name: found
            operation: GET /events/search
            send: { q: q }
            refuse:
              - { if: "length(found) != `1`", message: "q must find one event, and found: {found[].title}" }
          - name: slots
            operation: GET /free-slots
            send: { day: day, minutes: minutes }
            refuse:
              - { if: "!slots", message: "No slot is free on {day}." }
        operation: PATCH /events/{id}
        send: { id: "found[0].id", start: "slots[0].start", end: "slots[0].end" }
        columns: *event
      create: { operation: POST /events, columns: *event }
      update: { operation: "PATCH /events/{id}", columns: *event }
      delete: { operation: "DELETE /events/{id}" }
      free_slots: { operation: GET /free-slots }
      move: { operation: POST /events/reschedule, everyday: true, columns: *event }

  meals:
    description: Menu, orders
    actions:
      search:
        operation: GET /meals
        everyday: [q, tag, max_calories]
        rows: 20
        columns: { sku: sku, name: name, price: price, calories: calories, protein: protein }
      order:
        operation: POST /orders
        everyday: true
        columns: &order { id: id, status: status, day: day, total: total }
      orders: { operation: GET /orders, everyday: true, columns: *order }
      tip: { operation: "POST /orders/{id}/tip", columns: *order }
