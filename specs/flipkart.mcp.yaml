# yaml-language-server: $schema=../mcp.schema.json
name: flipkart
spec: flipkart.openapi.yaml
budget: 750
max_tools: 5

auth:
  oauth:
    type: oauth2
    token_url: https://api.flipkart.net/oauth-service/oauth/token
    token_method: GET
    scopes: [Seller_Api]

tools:
  shipments:
    description: Orders, labels
    actions:
      search:
        operation: POST /sellers/v3/shipments/filter
        everyday: []
        risk: read
        arguments:
          state:
            [
              APPROVED,
              PACKING_IN_PROGRESS,
              FORM_FAILED,
              PACKED,
              READY_TO_DISPATCH,
              PICKUP_COMPLETE,
              SHIPPED,
              DELIVERED,
              CANCELLED,
            ]
          sku?: string
          location_id?:
          ordered_from?:
          ordered_to?:
          dispatch_by?:
          sort?:
          filter?: { type: object, description: "Any other member of Flipkart's filter, such as shipmentTypes." }
        # Flipkart gives either paused shipments or the others, so both are asked for only where some are paused.
        # Should it ignore the filter, the second search would list every shipment twice.
        steps:
          - name: paused
            if: "filter.hold == `null` && !contains(['PICKUP_COMPLETE', 'SHIPPED', 'DELIVERED', 'CANCELLED'], state)"
            operation: POST /sellers/v3/shipments/filter
            risk: read
            send:
              <<: &shipment_filter
                filter: filter
                # Flipkart demands a filter type that suits the state.
                filter.type: >-
                  state == 'CANCELLED' ? 'cancelled'
                  : contains(['PICKUP_COMPLETE', 'SHIPPED', 'DELIVERED'], state) ? 'postDispatch' : 'preDispatch'
                filter.states: "[state]"
                filter.sku: sku && [sku]
                filter.locationId: location_id
                filter.orderDate.from: ordered_from
                filter.orderDate.to: ordered_to
                filter.dispatchByDate.to: dispatch_by
                # Left out, it means NON_FBF alone.
                filter.serviceProfiles: filter.serviceProfiles || ['NON_FBF', 'FBF_LITE', 'FBF']
              filter.hold: true
        # A search for cancelled shipments must say who cancelled, so each party is asked for in turn.
        each: >-
          state == 'CANCELLED' && !(filter.cancellationType)
          ? ['sellerCancellation', 'buyerCancellation', 'marketplaceCancellation'][*].{by: @}
          : paused.shipments && !(paused.shipments[?!hold]) ? [{hold: `false`}, {hold: `true`}] : [`{}`]
        send:
          <<: *shipment_filter
          filter.cancellationType: item.by
          filter.hold: item.hold
        refuse:
          - if: "sort && (paused.shipments && !(paused.shipments[?!hold]) || state == 'CANCELLED' && !(filter.cancellationType))"
            message: >-
              These shipments take several searches, which Flipkart sorts apart. Leave out sort, or give
              {state == 'CANCELLED' ? 'filter.cancellationType' : 'filter.hold'}.
        list: shipments
        paging: { link: nextPageUrl, more: hasMore, base: /sellers, size: pagination.pageSize, max: 20 }
        columns: &shipment_row
          id: shipmentId
          state: orderItems[0].status
          sku: orderItems && join(' ', orderItems[].sku)
          qty: orderItems[].quantity && sum(orderItems[].quantity) || `null`
          # Rounded to paise, since 10.1 + 20.2 is not 30.3 in binary.
          amount: >-
            orderItems[].priceComponents.totalPrice
            && floor(sum(orderItems[].priceComponents.totalPrice) * `100` + `0.5`) / `100` || `null`
          dispatch_by: dispatchByDate[:10]
          payment: orderItems[0].paymentType
          hold: hold || `null`
      search_next:
        operation: GET /sellers/v3/shipments/filter
        list: shipments
        paging: { link: nextPageUrl, more: hasMore, base: /sellers }
        columns: *shipment_row
      inspect:
        description: Show shipments with their order items
        operation: GET /sellers/v3/shipments
        everyday: true
        arguments: { shipment_ids }
        send: { shipmentIds: shipment_ids }
        batch: { shipmentIds: 100 }
        list: shipments
        columns: &shipment_details
          id: shipmentId
          state: orderItems[0].status
          order_id: orderItems[0].orderId
          sku: orderItems[].sku
          title: orderItems[].title
          qty: orderItems[].quantity
          amount: orderItems[].priceComponents.totalPrice
          payment: orderItems[0].paymentType
          dispatch_by: dispatchByDate
          location_id: locationId
          hold: hold
          cancellation_group: orderItems[].cancellationGroupId
      find_order:
        description: Find the shipments of orders or order items
        operation: GET /sellers/v3/shipments
        arguments: { order_ids?, order_item_ids? }
        send: { orderIds: order_ids, orderItemIds: order_item_ids }
        batch: { orderIds: 100 }
        list: shipments
        columns: *shipment_details
      mark_rtd:
        everyday: []
        arguments: { shipment_ids: { type: "string[]" }, location_id?: string }
        steps:
          - name: found
            if: "!location_id"
            operation: GET /sellers/v3/shipments
            send: { shipmentIds: shipment_ids }
            batch: { shipmentIds: 100 }
            refuse:
              - if: "!location_id && shipment_ids[?!contains($.found.shipments[?locationId].shipmentId || `[]`, @)]"
                message: >-
                  Nothing was marked. Flipkart gives no location for
                  {shipment_ids[?!contains($.found.shipments[?locationId].shipmentId || `[]`, @)]}: check the ids, or give location_id.
        operation: POST /sellers/v3/shipments/dispatch
        risk: write
        # One request can name only one location.
        each: "location_id ? [location_id] : keys(group_by(found.shipments[?contains($.shipment_ids, shipmentId)], &locationId))"
        send:
          locationId: item
          shipmentIds: "location_id ? shipment_ids : shipment_ids[?contains($.found.shipments[?locationId == $.item].shipmentId, @)]"
        <<: &shipment_results
          list: shipments
          failed: errorCode || status == 'FAILURE' || processingStatus == 'FAILURE'
          columns: { id: shipmentId, status: status, error: errorMessage || errorCode }
        batch: { shipmentIds: 25 }
      labels:
        operation: GET /sellers/v3/shipments/{shipmentIds}/labels
        everyday: true
        <<: &by_shipment_ids
          arguments: { shipment_ids }
          send: { shipmentIds: shipment_ids }
      invoices: { operation: "GET /sellers/v3/shipments/{shipmentIds}/invoices", <<: *by_shipment_ids }
      addresses:
        operation: GET /sellers/v3/shipments/{shipmentIds}
        <<: *by_shipment_ids
        batch: { shipmentIds: 100 }
        list: shipments
        columns: { id: shipmentId, delivery: deliveryAddress, billing: billingAddress }
      forms: { operation: "POST /sellers/v3/shipments/{shipmentIds}/forms", risk: read, <<: *by_shipment_ids }
      label_pdf: { operation: "POST /sellers/v3/shipments/{shipmentIds}/labelOnly/pdf", risk: read }
      label_raw: { operation: "POST /sellers/v3/shipments/{shipmentIds}/labelOnly", risk: read }
      manifest: { operation: POST /sellers/v3/shipments/manifest, risk: read }
      handover: { operation: GET /sellers/v3/shipments/handover/counts }
      otc: { operation: "GET /sellers/v3/shipments/otc/{locationId}" }
      pack:
        { operation: POST /sellers/v3/shipments/labels, risk: write, batch: { shipments: 25 }, <<: *shipment_results }
      cancel:
        {
          operation: POST /sellers/v3/shipments/cancel,
          risk: destructive,
          batch: { shipments: 25 },
          <<: *shipment_results,
        }
      ack_forms:
        { operation: POST /sellers/v3/shipments/forms/updateAck, batch: { shipments: 25 }, <<: *shipment_results }
      set_tracking: { operation: "POST /sellers/v3/shipments/{shipmentId}/update" }
      self_ship:
        operation: POST /sellers/v3/shipments/selfShip/dispatch
        <<: &self_ship_results
          batch: { shipments: 100 }
          list: shipments
          failed: errorCode || processingStatus == 'FAILURE'
          columns: { id: shipmentId, status: processingStatus, error: errorMessage || errorCode }
      delivered: { operation: POST /sellers/v3/shipments/selfShip/delivery, <<: *self_ship_results }
      attempted: { operation: POST /sellers/v3/shipments/selfShip/deliveryAttempt, <<: *self_ship_results }
      v2_ship: { operation: POST /sellers/v2/shipments/dispatch, <<: *self_ship_results }
      v2_delivered: { operation: POST /sellers/v2/shipments/delivery, <<: *self_ship_results }
      v2_attempt: { operation: POST /sellers/v2/shipments/deliveryAttempt, <<: *self_ship_results }
      service_done:
        operation: POST /sellers/v2/services/complete
        <<: &service_results { list: services, failed: "failureReason || status == 'FAILURE'" }
      service_attempt: { operation: POST /sellers/v2/services/attempt, <<: *service_results }

  inventory:
    description: Listings
    actions:
      search:
        operation: POST /sellers/listings/v3/search
        everyday: []
        risk: read
        arguments: { status? }
        send: { filters.listing_status: status }
        list: listings
        paging: { cursor: page_id, next: next_page_id, more: has_more }
        columns: { sku: sku_id, product_id: product_id }
      get_details:
        operation: GET /sellers/listings/v3/{skuIds}
        everyday: true
        arguments: { skus }
        send: { skuIds: skus }
        batch: { skuIds: 10 }
        # A SKU without a listing gets a row too, so that it cannot go unnoticed.
        list: >-
          [items(available || `{}`)[*].merge(@[1], {sku: @[0]}),
          unavailable[].{sku: @, listing_status: 'unavailable'}, invalid[].{sku: @, listing_status: 'invalid SKU'}][]
        columns:
          sku: sku
          status: listing_status
          # A listing that is read may give its price under either name. An update takes only the first.
          price: not_null(price.selling_price, price.flipkart_selling_price)
          mrp: price.mrp
          stock: locations[].inventory
          location_id: locations[].id
      update_stock:
        description: Set the stock of one SKU
        everyday: []
        arguments: { sku: string, quantity: { type: integer, minimum: 0 }, location_id?: string }
        steps:
          - &listing
            name: listing
            operation: GET /sellers/listings/v3/{skuIds}
            send: { skuIds: "[sku]" }
            refuse:
              - &unknown_sku { if: "!(listing.available)", message: "No listing has the SKU {sku}." }
              - if: "!location_id && length(values(listing.available)[0].locations || `[]`) > `1`"
                message: >-
                  {sku} has several locations. Ask which one, and add location_id to params.
                  Stock by location: {from_items(values(listing.available)[0].locations[*].[id, inventory])}
              - if: "!(values(listing.available)[0].locations[?!($.location_id) || id == $.location_id])"
                message: "{sku} is not stocked there. Its locations: {values(listing.available)[0].locations[].id}"
        operation: POST /sellers/listings/v3/update/inventory
        send:
          body: >-
            from_items([[sku, values(listing.available)[0].{product_id: product_id,
            locations: locations[?!($.location_id) || id == $.location_id].merge(@, {inventory: $.quantity})}]])
        <<: &listing_results
          list: "items(@)[*].merge(@[1], {sku: @[0]})"
          failed: status == 'FAILURE'
          columns: { sku: sku, status: status, error: "[errors, attribute_errors][].description" }
        record: "values(listing.available)[0].locations[?!($.location_id) || id == $.location_id] | [0].{quantity: inventory}"
        undo: restore
      update_price:
        description: Set the selling price of one SKU
        everyday: true
        arguments: { sku: string, price: { type: integer, minimum: 1, description: "The selling price, in rupees." } }
        steps: &find_listing
          - { <<: *listing, refuse: [*unknown_sku] }
        operation: POST /sellers/listings/v3/update/price
        send:
          body: "from_items([[sku, values(listing.available)[0].{product_id: product_id, price: merge(price, {selling_price: $.price, flipkart_selling_price: `null`})}]])"
        <<: *listing_results
        record: "values(listing.available)[0].{price: not_null(price.selling_price, price.flipkart_selling_price)}"
        undo: restore
      update_listing: { operation: POST /sellers/listings/v3/update, batch: { body: 10 }, <<: *listing_results }
      # Flipkart cannot delete a listing, and its update wants the whole listing back.
      deactivate:
        description: Switch a listing off, which is how to remove it from sale
        everyday: true
        risk: destructive
        <<: &switch
          arguments: { sku: string }
          steps: *find_listing
          operation: POST /sellers/listings/v3/update
          <<: *listing_results
          record: "values(listing.available)[0].{status: listing_status}"
        send:
          body: >-
            from_items([[sku, values(listing.available)[0].merge(@, {listing_id: `null`, listing_status: 'INACTIVE',
            price: merge(price, {flipkart_selling_price: `null`,
            selling_price: not_null(price.selling_price, price.flipkart_selling_price)})})]])
        sets: { status: INACTIVE }
        undo: { action: activate, arguments: { sku: sku } }
      activate:
        description: Switch a listing on again
        <<: *switch
        send:
          body: >-
            from_items([[sku, values(listing.available)[0].merge(@, {listing_id: `null`, listing_status: 'ACTIVE',
            price: merge(price, {flipkart_selling_price: `null`,
            selling_price: not_null(price.selling_price, price.flipkart_selling_price)})})]])
        sets: { status: ACTIVE }
        undo: { action: deactivate, arguments: { sku: sku } }
      create_listing: { operation: POST /sellers/listings/v3, batch: { body: 10 }, <<: *listing_results }
      bulk_stock: { operation: POST /sellers/listings/v3/update/inventory, batch: { body: 10 }, <<: *listing_results }
      bulk_price: { operation: POST /sellers/listings/v3/update/price, batch: { body: 10 }, <<: *listing_results }

  returns:
    description: Returns
    actions:
      list:
        operation: GET /sellers/v2/returns
        everyday: []
        batch: { returnIds: 25 }
        list: returnItems
        paging: { link: nextUrl, more: hasMore, base: /sellers/v2 }
        columns:
          {
            id: returnId,
            status: status,
            reason: reason,
            order_id: orderId,
            qty: quantity,
            created: "createdDate[:10]",
          }
      approve:
        operation: POST /sellers/v2/returns/approve
        <<: &return_results
          list: returns
          failed: errorCode || processingStatus == 'FAILURE'
          columns: { id: returnId, status: processingStatus, error: errorMessage || errorCode }
      reject: { operation: POST /sellers/v2/returns/reject, risk: destructive, <<: *return_results }
      cancel: { operation: POST /sellers/v2/returns/cancel, risk: destructive, <<: *return_results }
      complete: { operation: POST /sellers/v2/returns/complete, <<: *return_results }
      pickup: { operation: POST /sellers/v2/returns/pickup, <<: *return_results }
      attempted: { operation: POST /sellers/v2/returns/pickupAttempt, <<: *return_results }

  financials:
    description: Reports
    actions:
      request:
        operation: POST /reports/{reportTypeIdentifier}
        risk: write
        arguments: { type, from_date?, to_date?, warehouse_id?, month?, year? }
        send:
          reportTypeIdentifier: type
          parameters.from_date: from_date
          parameters.to_date: to_date
          parameters.warehouse_id: warehouse_id
          parameters.month: month
          parameters.year: year
      get:
        operation: GET /reports/{reportId}/detail
        everyday: true
        arguments: { report_id }
        send: { reportId: report_id }

  # Flipkart publishes no ads API. These paths are our own, so a live server lists them only with FLIPKART_ADS_BASE_URL.
  ads:
    description: Ads
    base_url_setting: ADS_BASE_URL
    actions:
      list_campaigns:
        operation: GET /ads/campaigns
        everyday: true
        list: campaigns
        columns: { id: campaignId, name: name, status: status, budget: budget, bid: bid }
      get_metrics:
        operation: GET /ads/campaigns/{campaignId}/metrics
        arguments: { id, from_date?, to_date? }
        send: &campaign { campaignId: id }
      update_budget:
        operation: PUT /ads/campaigns/{campaignId}/budget
        arguments: { id, budget }
        send: *campaign
      update_bid:
        operation: PUT /ads/campaigns/{campaignId}/bid
        arguments: { id, bid }
        send: *campaign

mock:
  collections:
    listings:
      like: POST /sellers/listings/v3/search
      defaults:
        listing_status: ACTIVE
        archived_status: NONE
        fulfillment_profile: NON_FBF
        price: { currency: INR, mop: null, nlc: null, dealer_price: null }
        tax:
          {
            hsn: "39241090",
            tax_code: GST_18,
            is_gst_sellable: true,
            goods_services_rate: 18,
            luxury_cess_percentage: 0,
          }
        shipping_fees: { local: 0, zonal: 30, national: 50, currency: INR }
        packages:
          - id: PKG-1
            name: Standard box
            description: Corrugated carton
            dimensions: { length: 28, breadth: 18, height: 10 }
            weight: 0.6
            notional_value: { amount: 100, unit: PERCENTAGE }
            handling: { fragile: false }
      records:
        - { sku_id: BOTTLE-1L, title: Steel Water Bottle 1 L, price: { mrp: 899, selling_price: 549 } }
        - { sku_id: MUG-BLUE, title: Ceramic Coffee Mug 350 ml, price: { mrp: 499, selling_price: 299 } }
        - sku_id: LAMP-DESK
          title: LED Desk Lamp with Dimmer
          price: { mrp: 1999, selling_price: 1249 }
          locations:
            - { id: LOC5b8e27d4c91a4f06b3d7e842a6c0f159, status: ENABLED, inventory: 18, pending_inventory: 0 }
            - { id: LOC9d41c6f07e2b48a5861f3c0b7d5e92a4, status: ENABLED, inventory: 7, pending_inventory: 0 }
        - { sku_id: MAT-YOGA, title: Non-slip Yoga Mat 6 mm, price: { mrp: 1499, selling_price: 799 } }
        - { sku_id: CABLE-C2M, title: Braided USB-C Cable 2 m, price: { mrp: 599, selling_price: 249 } }
        - { sku_id: TIFFIN-3, title: Three-tier Steel Lunch Box, price: { mrp: 999, selling_price: 649 } }
        - { sku_id: TOWEL-SET, title: Cotton Bath Towels Set of 2, price: { mrp: 1299, selling_price: 699 } }
        - { sku_id: PAN-24, title: Cast Iron Frying Pan 24 cm, price: { mrp: 1799, selling_price: 1099 } }
        - { sku_id: BAG-25L, title: Laptop Backpack 25 L, price: { mrp: 2499, selling_price: 1399 } }
        - { sku_id: NOTE-A5, title: Dotted A5 Notebook, price: { mrp: 399, selling_price: 229 } }
        - { sku_id: CLOCK-30, title: Silent Wall Clock 30 cm, price: { mrp: 1199, selling_price: 599 } }
        - { sku_id: JAR-6, title: Glass Spice Jars Set of 6, price: { mrp: 799, selling_price: 449 } }
        - { sku_id: STAND-PH, title: Folding Phone Stand, price: { mrp: 449, selling_price: 199 } }
        - { sku_id: POT-CLAY, title: Terracotta Planter 20 cm, price: { mrp: 699, selling_price: 379 } }
        - { sku_id: KNIFE-8, title: Chef's Knife 8 inch, price: { mrp: 1399, selling_price: 849 } }
        - { sku_id: ROPE-SKIP, title: Adjustable Skipping Rope, price: { mrp: 499, selling_price: 219 } }
        - { sku_id: SHEET-DBL, title: Cotton Double Bedsheet, price: { mrp: 1899, selling_price: 949 } }
        - { sku_id: KETTLE-15, title: Electric Kettle 1.5 L, price: { mrp: 1599, selling_price: 899 } }
        - { sku_id: TRAY-WOOD, title: Mango Wood Serving Tray, price: { mrp: 1099, selling_price: 629 } }
        - { sku_id: HOOK-10, title: Adhesive Wall Hooks Pack of 10, price: { mrp: 349, selling_price: 179 } }
        - { sku_id: SCALE-5K, title: Digital Kitchen Scale 5 kg, price: { mrp: 999, selling_price: 499 } }
        - {
            sku_id: UMBRELLA,
            title: Three-fold Umbrella,
            price: { mrp: 799, selling_price: 399 },
            listing_status: INACTIVE,
          }
        - { sku_id: FAN-USB, title: USB Table Fan, price: { mrp: 899, selling_price: 479 }, listing_status: INACTIVE }
      computed:
        listing_id: "join('', ['LST', product_id, listing_id[-6:]])"
        locations: >-
          locations || [{id: 'LOC5b8e27d4c91a4f06b3d7e842a6c0f159', status: 'ENABLED',
            inventory: `4` + index * `37` % `120`, pending_inventory: `0`}]
    shipments:
      like: GET /sellers/v3/shipments/{shipmentIds}
      from: listings
      count: 56
      defaults:
        state: APPROVED
        shipmentType: NORMAL
        locationId: LOC5b8e27d4c91a4f06b3d7e842a6c0f159
        hold: false
        mps: false
        packagingPolicy: DEFAULT
        forms: []
        orderItems: [{ serviceProfile: NON_FBF, is_replacement: false, courierReturn: false, packageIds: [PKG-1] }]
        deliveryAddress:
          &address {
            firstName: Sample,
            lastName: Buyer,
            addressLine1: 12 Example Road,
            addressLine2: Second floor,
            landmark: Near the park,
            city: Pune,
            state: Maharashtra,
            stateCode: IN-MH,
            pinCode: "411001",
            contactNumber: null,
          }
        billingAddress: *address
        buyerDetails: { firstName: Sample, lastName: Buyer }
      records:
        [
          {},
          {},
          {},
          { state: PACKED },
          {},
          {},
          { state: READY_TO_DISPATCH },
          {},
          { state: SHIPPED },
          {},
          { state: DELIVERED },
          { state: PICKUP_COMPLETE },
          { state: CANCELLED },
          { state: DELIVERED, shipmentType: SELF },
        ]
      computed:
        sku: sku_id
        subShipments: "[{subShipmentId: 'SS-1', packages: packages}]"
        orderItems: >-
          let $price = price.selling_price, $fee = shipping_fees.zonal in
          [merge(orderItems[0], {status: state, sku: sku, title: title, fsn: product_id, listingId: listing_id, hsn: tax.hsn,
            orderItemId: orderItems[0].orderId[2:], cancellationGroupId: join('', ['grp', orderItems[0].orderId[-9:]]),
            priceComponents: {sellingPrice: $price, shippingCharge: $fee, flipkartDiscount: `0`,
              customerPrice: $price, totalPrice: $price * orderItems[0].quantity + $fee}})]
        orderId: orderItems[0].orderId
        orderItemId: orderItems[0].orderItemId
    returns:
      like: GET /sellers/v2/returns
      from: shipments
      count: 40
      defaults:
        {
          source: customer_return,
          status: created,
          type: REFUND,
          quantity: 1,
          serviceProfile: NON_FBF,
          shipmentStatus: in_transit,
          courierName: Ekart,
          services: [],
        }
      records:
        - { reason: DAMAGED_PRODUCT, subReason: BROKEN_IN_TRANSIT, comments: It arrived with a crack. }
        - { reason: MISSHIPMENT, subReason: WRONG_COLOUR, comments: I ordered the blue one., type: REPLACEMENT }
        - {
            reason: QUALITY_ISSUE,
            subReason: NOT_AS_DESCRIBED,
            comments: Smaller than in the picture.,
            status: approved,
          }
        - {
            reason: UNDELIVERED,
            subReason: BUYER_NOT_REACHABLE,
            comments: Three attempts failed.,
            source: courier_return,
          }
    reports:
      records: [{ report_id: rpt-70412 }]
      computed:
        report_id: "join('', ['rpt-', to_string(index + `70412`)])"
        status: "'COMPLETED'"
        location: "join('', ['https://example.com/reports/', report_id, '.xlsx'])"
        metadata: "{expiry: '2026-01-22'}"
    campaigns:
      defaults: { status: ACTIVE, endDate: null }
      records:
        - { campaignId: CMP7K2Q9XA, name: Kitchen bestsellers, budget: 1500, bid: 4.5 }
        - { campaignId: CMP3H8W5RD, name: New year fitness, budget: 800, bid: 3 }
        - { campaignId: CMP9M4T6ZB, name: Work from home, budget: 1200, bid: 6.25, status: PAUSED }
        - {
            campaignId: CMP5F1N8YC,
            name: Festive home decor,
            budget: 2500,
            bid: 5,
            status: COMPLETED,
            endDate: "2026-01-14",
          }
  operations:
    POST /sellers/v3/shipments/filter:
      collection: shipments
      where: >-
        contains(body.filter.states, record.state) && record.hold == (body.filter.hold || `false`)
        && contains(body.filter.serviceProfiles || ['NON_FBF'], record.orderItems[0].serviceProfile)
        && (record.state != 'CANCELLED' || body.filter.cancellationType == 'sellerCancellation')
    GET /sellers/v3/shipments/filter: { collection: shipments }
    GET /sellers/v3/shipments: { collection: shipments }
    GET /sellers/v3/shipments/{shipmentIds}:
      collection: shipments
      each: "split(path.shipmentIds, ',')"
      where: record.shipmentId == trim(item)
    POST /sellers/v3/shipments/labels:
      collection: shipments
      each: body.shipments[].shipmentId
      where: record.shipmentId == item && record.state == 'APPROVED'
      change: "{state: 'PACKED', updatedAt: now}"
      # Version 3 says `status` and self-ship says `processingStatus`; each reply's schema keeps its own.
      reply: &shipment_results >-
        {shipments: results[].{shipmentId: item,
          status: record ? 'SUCCESS' : 'FAILURE', processingStatus: record ? 'SUCCESS' : 'FAILURE',
          errorCode: record ? `null` : 'INVALID_SHIPMENT',
          errorMessage: record ? `null` : 'No such shipment, or its state does not allow this'}}
    POST /sellers/v3/shipments/dispatch:
      collection: shipments
      each: body.shipmentIds
      where: record.shipmentId == item && contains(['APPROVED', 'PACKED', 'READY_TO_DISPATCH'], record.state)
      change: "{state: 'READY_TO_DISPATCH', updatedAt: now}"
      reply: *shipment_results
    POST /sellers/v3/shipments/cancel:
      collection: shipments
      each: body.shipments[].shipmentId
      where: record.shipmentId == item && contains(['APPROVED', 'PACKED', 'READY_TO_DISPATCH'], record.state)
      change: "{state: 'CANCELLED', updatedAt: now}"
      reply: *shipment_results
    POST /sellers/v3/shipments/selfShip/dispatch: &ship
      collection: shipments
      each: body.shipments[].shipmentId
      where: record.shipmentId == item && record.state != 'CANCELLED'
      change: "{state: 'SHIPPED', updatedAt: now}"
      reply: *shipment_results
    POST /sellers/v2/shipments/dispatch: *ship
    POST /sellers/v3/shipments/selfShip/delivery: &deliver
      collection: shipments
      each: body.shipments[].shipmentId
      where: record.shipmentId == item && record.state != 'CANCELLED'
      change: "{state: 'DELIVERED', updatedAt: now}"
      reply: *shipment_results
    POST /sellers/v2/shipments/delivery: *deliver
    POST /sellers/v3/shipments/selfShip/deliveryAttempt: &acknowledge
      collection: shipments
      each: body.shipments[].shipmentId
      where: record.shipmentId == item
      reply: *shipment_results
    POST /sellers/v2/shipments/deliveryAttempt: *acknowledge
    POST /sellers/v3/shipments/forms/updateAck: *acknowledge
    POST /sellers/v3/shipments/{shipmentIds}/forms:
      collection: shipments
      where: contains(path.shipmentIds, record.shipmentId)
    POST /sellers/v3/shipments/{shipmentId}/update:
      collection: shipments
      where: record.shipmentId == path.shipmentId
      reply: "`{}`"
    GET /sellers/v3/shipments/{shipmentIds}/labels: &printable
      collection: shipments
      where: contains(path.shipmentIds, record.shipmentId)
    GET /sellers/v3/shipments/{shipmentIds}/invoices: *printable
    POST /sellers/v3/shipments/{shipmentIds}/labelOnly/pdf: *printable
    POST /sellers/v3/shipments/{shipmentIds}/labelOnly: *printable

    POST /sellers/listings/v3/search: { collection: listings }
    GET /sellers/listings/v3/{skuIds}:
      collection: listings
      each: "split(path.skuIds, ',')"
      where: record.sku_id == trim(item)
      reply: "{available: from_items(records[*].[sku_id, @]), unavailable: `[]`, invalid: results[?!record].item}"
    POST /sellers/listings/v3:
      collection: listings
      each: items(body)
      where: record.sku_id == item[0]
      create: "merge(item[1], {sku_id: item[0]})"
      reply: >-
        from_items(results[*].[item[0], {status: created ? 'SUCCESS' : 'FAILURE',
          errors: created ? `null` : [{severity: 'ERROR', code: `1002`, description: 'This SKU is in use', path: `null`}]}])
    POST /sellers/listings/v3/update: &update_listing
      collection: listings
      each: items(body)
      where: record.sku_id == item[0] && record.product_id == item[1].product_id
      change: item[1]
      reply: &listing_results >-
        from_items(results[*].[item[0], {status: record ? 'SUCCESS' : 'FAILURE',
          errors: record ? `null` : [{severity: 'ERROR', code: `1001`, description: 'No listing has this SKU, product and location', path: `null`}]}])
    POST /sellers/listings/v3/update/price: *update_listing
    POST /sellers/listings/v3/update/inventory:
      collection: listings
      each: items(body)
      where: >-
        record.sku_id == item[0] && record.product_id == item[1].product_id
        && !(item[1].locations[?!contains($.record.locations[].id, id)])
      change: "{locations: map(&(let $id = id in merge(@, ($.item[1].locations[?id == $id] | [0]) || `{}`)), record.locations)}"
      reply: *listing_results

    GET /sellers/v2/returns: { collection: returns }
    POST /sellers/v2/returns/approve:
      collection: returns
      each: body.returns[].returnId
      where: record.returnId == item
      change: "{status: 'approved'}"
      reply: &return_results >-
        {returns: results[].{returnId: item, processingStatus: record ? 'SUCCESS' : 'FAILURE',
          errorCode: record ? `null` : 'INVALID_RETURN', errorMessage: record ? `null` : 'No such return'}}
    POST /sellers/v2/returns/reject:
      {
        collection: returns,
        each: "body.returns[].returnId",
        where: record.returnId == item,
        change: "{status: 'rejected'}",
        reply: *return_results,
      }
    POST /sellers/v2/returns/pickup:
      {
        collection: returns,
        each: "body.returns[].returnId",
        where: record.returnId == item,
        change: "{status: 'picked_up'}",
        reply: *return_results,
      }
    POST /sellers/v2/returns/pickupAttempt:
      { collection: returns, each: "body.returns[].returnId", where: record.returnId == item, reply: *return_results }
    POST /sellers/v2/returns/complete:
      {
        collection: returns,
        each: body.returnIds,
        where: record.returnId == item,
        change: "{status: 'completed'}",
        reply: *return_results,
      }
    POST /sellers/v2/returns/cancel:
      {
        collection: returns,
        each: body.returnIds,
        where: record.returnId == item,
        change: "{status: 'cancelled'}",
        reply: *return_results,
      }

    POST /reports/{reportTypeIdentifier}: { collection: reports, create: "{type: path.reportTypeIdentifier}" }
    GET /reports/{reportId}/detail: { collection: reports, where: record.report_id == path.reportId }

    GET /ads/campaigns: { collection: campaigns }
    GET /ads/campaigns/{campaignId}/metrics:
      collection: campaigns
      where: record.campaignId == path.campaignId
      reply: >-
        let $spend = records[0].budget * `6`, $clicks = floor(records[0].budget * `6` / max([records[0].bid, `1`])) in
        {campaignId: path.campaignId, from_date: query.from_date || '2026-01-08', to_date: query.to_date || '2026-01-14',
          spend: $spend, clicks: $clicks, impressions: $clicks * `38`, orders: floor($clicks / `24`), revenue: $spend * `4`}
    PUT /ads/campaigns/{campaignId}/budget:
      &tune { collection: campaigns, where: record.campaignId == path.campaignId, change: body }
    PUT /ads/campaigns/{campaignId}/bid: *tune
