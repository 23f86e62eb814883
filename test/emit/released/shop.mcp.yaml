tools:
  orders:
    actions:
      list:
        operation: GET /orders
        columns: { id: id, name: title }
