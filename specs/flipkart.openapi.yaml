openapi: 3.0.3
info:
  title: Flipkart Seller API
  version: 3.0.0
  description: |
    Shipments, listings, returns and reports for sellers on the Flipkart marketplace.
    This is an unofficial description, drawn from Flipkart's documentation and Java SDK.
    It has not been checked against a live server. Flipkart publishes no ads API: the
    four operations under `/ads` are on paths of our own.

    A batch write answers 200 even when some of its items fail, so read each item's status.
servers:
  - { url: "https://api.flipkart.net", description: Production }
  - { url: "https://sandbox-api.flipkart.net", description: Sandbox }
security:
  - oauth: [Seller_Api]
tags:
  - { name: shipments, description: "Find, pack, label, dispatch and cancel orders." }
  - { name: inventory, description: "Listings, their stock and their prices." }
  - { name: returns, description: Goods coming back from a buyer or a courier. }
  - { name: financials, description: "Ledgers and tax reports, produced as files." }
  - { name: ads, description: Ad campaigns. Flipkart publishes no such API. }

paths:
  /sellers/v3/shipments/filter:
    post:
      operationId: searchPreDispatchShipmentPost
      tags: [shipments]
      summary: Search shipments by state, date or SKU
      description: Gives the first page. While `hasMore` is true, GET `nextPageUrl` for the next.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ShipmentSearch" } } }
      responses:
        "200": { $ref: "#/components/responses/ShipmentPage" }
    get:
      operationId: searchPreDispatchShipmentGet
      tags: [shipments]
      summary: Get the next page of a shipment search
      parameters:
        - name: next_token
          in: query
          description: Taken from the `nextPageUrl` of the page before.
          schema: { type: string }
      responses:
        "200": { $ref: "#/components/responses/ShipmentPage" }
  /sellers/v3/shipments:
    get:
      operationId: getShipmentDetailsByInternalId
      tags: [shipments]
      summary: Look up shipments by shipment, order or order item id
      description: Use exactly one of the three parameters.
      parameters:
        - {
            name: shipmentIds,
            in: query,
            explode: false,
            schema: { type: array, maxItems: 100, items: { type: string } },
          }
        - { name: orderIds, in: query, explode: false, schema: { type: array, maxItems: 100, items: { type: string } } }
        - {
            name: orderItemIds,
            in: query,
            explode: false,
            schema: { type: array, maxItems: 100, items: { type: string } },
          }
      responses:
        "200":
          description: The shipments with their order items.
          content: { application/json: { schema: { $ref: "#/components/schemas/ShipmentList" } } }
  /sellers/v3/shipments/{shipmentIds}:
    get:
      operationId: getShipmentDetails
      tags: [shipments]
      summary: Get shipments with their addresses
      parameters:
        - $ref: "#/components/parameters/ShipmentIds"
      responses:
        "200":
          description: The shipments.
          content: { application/json: { schema: { $ref: "#/components/schemas/ShipmentDetailList" } } }
  /sellers/v3/shipments/labels:
    post:
      operationId: pack
      tags: [shipments]
      summary: Pack shipments and start making their labels and invoices
      description: Runs in the background. A shipment moves from APPROVED through PACKING_IN_PROGRESS to PACKED.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PackRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ShipmentResults" }
  /sellers/v3/shipments/dispatch:
    post:
      operationId: markRTD
      tags: [shipments]
      summary: Mark packed shipments ready to dispatch
      description: Download their labels first.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReadyToDispatchRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ShipmentResults" }
  /sellers/v3/shipments/cancel:
    post:
      operationId: cancelByEnforcedGroupIds
      tags: [shipments]
      summary: Cancel order items that are not packed yet
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CancelRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ShipmentResults" }
  /sellers/v3/shipments/{shipmentIds}/labels:
    get:
      operationId: getLabels
      tags: [shipments]
      summary: Download labels with invoices as one PDF
      parameters:
        - $ref: "#/components/parameters/ShipmentIds"
      responses:
        "200": { $ref: "#/components/responses/Pdf" }
  /sellers/v3/shipments/{shipmentIds}/invoices:
    get:
      operationId: getInvoicesPdfFromEsi
      tags: [shipments]
      summary: Download invoices as a PDF
      description: The shipments must have been packed.
      parameters:
        - $ref: "#/components/parameters/ShipmentIds"
      responses:
        "200": { $ref: "#/components/responses/Pdf" }
  /sellers/v3/shipments/{shipmentIds}/labelOnly/pdf:
    post:
      operationId: getLabelsOnlyPDF
      tags: [shipments]
      summary: Download labels alone as a PDF
      parameters:
        - $ref: "#/components/parameters/ShipmentIds"
        - $ref: "#/components/parameters/Reprint"
      responses:
        "200": { $ref: "#/components/responses/Pdf" }
  /sellers/v3/shipments/{shipmentIds}/labelOnly:
    post:
      operationId: getLabelsOnly
      tags: [shipments]
      summary: Download labels alone as raw bytes
      parameters:
        - $ref: "#/components/parameters/ShipmentIds"
        - $ref: "#/components/parameters/Reprint"
      responses:
        "200":
          description: The labels.
          content: { application/octet-stream: { schema: { type: string, format: binary } } }
  /sellers/v3/shipments/manifest:
    post:
      operationId: getManifest
      tags: [shipments]
      summary: Download the pickup manifest for a courier as a PDF
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ManifestRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Pdf" }
  /sellers/v3/shipments/handover/counts:
    get:
      operationId: getVendorGroupDetails
      tags: [shipments]
      summary: Count the shipments waiting for each courier
      parameters:
        - $ref: "#/components/parameters/Location"
      responses:
        "200":
          description: One entry for each courier group.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Handover" } } } }
  /sellers/v3/shipments/otc/{locationId}:
    get:
      operationId: getReverseOtc
      tags: [shipments]
      summary: Get the one-time codes for receiving returns
      parameters:
        - name: locationId
          in: path
          required: true
          description: "One location id, or several joined by commas."
          schema: { type: string }
        - { name: requestType, in: query, schema: { type: string, enum: [RETURN] } }
      responses:
        "200":
          description: The codes.
          content: { application/json: { schema: { $ref: "#/components/schemas/OneTimeCodes" } } }
  /sellers/v3/shipments/{shipmentIds}/forms:
    post:
      operationId: getMandatoryForms
      tags: [shipments]
      summary: List the transport forms that shipments need
      description: Changes nothing, although it is a POST.
      parameters:
        - $ref: "#/components/parameters/ShipmentIds"
      responses:
        "200":
          description: The forms of each shipment.
          content: { application/json: { schema: { $ref: "#/components/schemas/ShipmentForms" } } }
  /sellers/v3/shipments/forms/updateAck:
    post:
      operationId: updateAckNumber
      tags: [shipments]
      summary: Give acknowledgement numbers for shipments in FORM_FAILED
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/FormAckRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ShipmentResults" }
  /sellers/v3/shipments/{shipmentId}/update:
    post:
      operationId: updateTrackingInfo
      tags: [shipments]
      summary: Change the tracking id of a self-ship shipment
      parameters:
        - { name: shipmentId, in: path, required: true, schema: { $ref: "#/components/schemas/ShipmentId" } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TrackingUpdate" } } }
      responses:
        "200":
          description: Accepted. Flipkart does not say what the body holds.
          content: { application/json: { schema: { type: object } } }
  /sellers/v3/shipments/selfShip/dispatch:
    post:
      operationId: submitSelfShiptDispatchRequest
      tags: [shipments]
      summary: Mark self-ship shipments shipped
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SelfShipDispatchRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/SelfShipResults" }
  /sellers/v3/shipments/selfShip/delivery:
    post:
      operationId: submitSelfShipDeliveryRequest
      tags: [shipments]
      summary: Mark self-ship shipments delivered
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DeliveryRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/SelfShipResults" }
  /sellers/v3/shipments/selfShip/deliveryAttempt:
    post:
      operationId: submitSelfShipDeliverAttemptRequest
      tags: [shipments]
      summary: Report failed self-ship deliveries
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DeliveryAttemptRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/SelfShipResults" }
  /sellers/v2/shipments/dispatch:
    post:
      operationId: submitSelfShipmentDispatchRequest
      tags: [shipments]
      summary: Dispatch self-ship order items (version 2)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SelfShipDispatchRequestV2" } } }
      responses:
        "200": { $ref: "#/components/responses/SelfShipResults" }
  /sellers/v2/shipments/delivery:
    post:
      operationId: submitSelfShipDeliverRequest
      tags: [shipments]
      summary: Mark self-ship order items delivered (version 2)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DeliveryRequestV2" } } }
      responses:
        "200": { $ref: "#/components/responses/SelfShipResults" }
  /sellers/v2/shipments/deliveryAttempt:
    post:
      operationId: submitSelfShipDeliverAttemptRequestV2
      tags: [shipments]
      summary: Report failed self-ship deliveries (version 2)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DeliveryRequestV2" } } }
      responses:
        "200": { $ref: "#/components/responses/SelfShipResults" }
  /sellers/v2/services/attempt:
    post:
      operationId: submitServiceAttemptRequest
      tags: [shipments]
      summary: Report failed service visits
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ServiceRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ServiceResults" }
  /sellers/v2/services/complete:
    post:
      operationId: submitServiceCompleteRequest
      tags: [shipments]
      summary: Report finished service visits
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ServiceRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ServiceResults" }

  /sellers/listings/v3/search:
    post:
      operationId: listingSearch
      tags: [inventory]
      summary: List your listings with their SKUs
      description: Pages hold 500 listings, ids only. Fetch by SKU for price and stock.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ListingSearch" } } }
      responses:
        "200":
          description: One page of listings.
          content: { application/json: { schema: { $ref: "#/components/schemas/ListingPage" } } }
  /sellers/listings/v3/{skuIds}:
    get:
      operationId: getListings
      tags: [inventory]
      summary: Get price, stock and settings by SKU
      parameters:
        - { name: skuIds, in: path, required: true, schema: { type: array, minItems: 1, items: { type: string } } }
      responses:
        "200":
          description: The listings found, and the SKUs that gave none.
          content: { application/json: { schema: { $ref: "#/components/schemas/ListingLookup" } } }
  /sellers/listings/v3:
    post:
      operationId: createListings
      tags: [inventory]
      summary: Offer catalogue products for sale
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ListingCreates" } } }
      responses:
        "200": { $ref: "#/components/responses/ListingResults" }
  /sellers/listings/v3/update:
    post:
      operationId: updateListings
      tags: [inventory]
      summary: Replace the settings of listings
      description: A listing cannot be deleted. Set `listing_status` to INACTIVE to take it off sale.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ListingUpdates" } } }
      responses:
        "200": { $ref: "#/components/responses/ListingResults" }
  /sellers/listings/v3/update/inventory:
    post:
      operationId: updateInventory
      tags: [inventory]
      summary: Set stock by SKU and location
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/InventoryUpdates" } } }
      responses:
        "200": { $ref: "#/components/responses/ListingResults" }
  /sellers/listings/v3/update/price:
    post:
      operationId: updatePrice
      tags: [inventory]
      summary: Set prices by SKU
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PriceUpdates" } } }
      responses:
        "200": { $ref: "#/components/responses/ListingResults" }

  /sellers/v2/returns:
    get:
      operationId: getReturns
      tags: [returns]
      summary: List returns by date or id
      description: Pages hold up to 25 returns. While `hasMore` is true, GET `nextUrl` for the next.
      parameters:
        - name: source
          in: query
          required: true
          description: "Sent back by the buyer, or brought back undelivered."
          schema: { type: string, enum: [customer_return, courier_return] }
        - { name: createdAfter, in: query, schema: { type: string, format: date } }
        - { name: createdBefore, in: query, schema: { type: string, format: date } }
        - { name: modifiedAfter, in: query, schema: { type: string, format: date } }
        - { name: modifiedBefore, in: query, schema: { type: string, format: date } }
        - { name: returnIds, in: query, explode: false, schema: { type: array, maxItems: 25, items: { type: string } } }
        - {
            name: trackingIds,
            in: query,
            explode: false,
            schema: { type: array, maxItems: 25, items: { type: string } },
          }
        - $ref: "#/components/parameters/Location"
      responses:
        "200":
          description: One page of returns.
          content: { application/json: { schema: { $ref: "#/components/schemas/ReturnPage" } } }
  /sellers/v2/returns/approve:
    post:
      operationId: approveSelfShipReturns
      tags: [returns]
      summary: Accept requests to return self-ship orders
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReturnApproveRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ReturnResults" }
  /sellers/v2/returns/reject:
    post:
      operationId: rejectSelfShipReturns
      tags: [returns]
      summary: Turn down requests to return self-ship orders
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReturnRejectRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ReturnResults" }
  /sellers/v2/returns/pickup:
    post:
      operationId: pickup
      tags: [returns]
      summary: Record that self-ship returns were collected
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReturnPickupRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ReturnResults" }
  /sellers/v2/returns/pickupAttempt:
    post:
      operationId: pickupAttempt
      tags: [returns]
      summary: Report failed collections of self-ship returns
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReturnPickupAttemptRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ReturnResults" }
  /sellers/v2/returns/complete:
    post:
      operationId: returnComplete
      tags: [returns]
      summary: Close self-ship returns as finished
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReturnIdsRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ReturnResults" }
  /sellers/v2/returns/cancel:
    post:
      operationId: cancelSelfShipReturn
      tags: [returns]
      summary: Call off self-ship returns
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReturnIdsRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/ReturnResults" }

  /reports/{reportTypeIdentifier}:
    post:
      operationId: reportTrigger
      tags: [financials]
      summary: Order a report
      description: The file is made in the background; poll with the id that comes back. Reports are a paid feature and need a partner token.
      parameters:
        - { name: reportTypeIdentifier, in: path, required: true, schema: { $ref: "#/components/schemas/ReportType" } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReportRequest" } } }
      responses:
        "200":
          description: The report was queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/ReportTicket" } } }
  /reports/{reportId}/detail:
    get:
      operationId: reportDetail
      tags: [financials]
      summary: Get a report's status and download link
      parameters:
        - name: reportId
          in: path
          required: true
          description: The `report_id` you got on ordering it.
          schema: { type: string }
      responses:
        "200":
          description: The report.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } }

  /ads/campaigns:
    get:
      operationId: listCampaigns
      tags: [ads]
      summary: List ad campaigns
      description: Flipkart publishes no such API; this path is our own.
      responses:
        "200":
          description: Every campaign.
          content: { application/json: { schema: { $ref: "#/components/schemas/CampaignList" } } }
  /ads/campaigns/{campaignId}/metrics:
    get:
      operationId: getCampaignMetrics
      tags: [ads]
      summary: Get a campaign's spend and results
      description: Flipkart publishes no such API; this path is our own.
      parameters:
        - $ref: "#/components/parameters/CampaignId"
        - { name: from_date, in: query, description: First day., schema: { type: string, format: date } }
        - { name: to_date, in: query, description: Last day., schema: { type: string, format: date } }
      responses:
        "200":
          description: Totals for the period.
          content: { application/json: { schema: { $ref: "#/components/schemas/CampaignMetrics" } } }
  /ads/campaigns/{campaignId}/budget:
    put:
      operationId: updateCampaignBudget
      tags: [ads]
      summary: Set a campaign's daily budget
      description: Flipkart publishes no such API; this path is our own.
      parameters:
        - $ref: "#/components/parameters/CampaignId"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/BudgetUpdate" } } }
      responses:
        "200":
          description: The campaign as saved.
          content: { application/json: { schema: { $ref: "#/components/schemas/Campaign" } } }
  /ads/campaigns/{campaignId}/bid:
    put:
      operationId: updateCampaignBid
      tags: [ads]
      summary: Set a campaign's bid for a click
      description: Flipkart publishes no such API; this path is our own.
      parameters:
        - $ref: "#/components/parameters/CampaignId"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/BidUpdate" } } }
      responses:
        "200":
          description: The campaign as saved.
          content: { application/json: { schema: { $ref: "#/components/schemas/Campaign" } } }

components:
  securitySchemes:
    oauth:
      type: oauth2
      description: >-
        The token request is a GET, not the usual POST. It has `grant_type=client_credentials`
        and `scope=Seller_Api` in the query, and the application id and secret as HTTP Basic
        credentials. A token lasts about 60 days, after which calls get a 401.
      flows:
        clientCredentials:
          tokenUrl: https://api.flipkart.net/oauth-service/oauth/token
          scopes: { Seller_Api: Act for your own seller account. }

  parameters:
    ShipmentIds:
      name: shipmentIds
      in: path
      required: true
      schema: { type: array, minItems: 1, maxItems: 100, items: { $ref: "#/components/schemas/ShipmentId" } }
    Reprint:
      name: reprint
      in: query
      description: Set for labels that were printed before.
      schema: { type: boolean, default: false }
    Location: { name: locationId, in: query, schema: { $ref: "#/components/schemas/LocationId" } }
    CampaignId: { name: campaignId, in: path, required: true, schema: { type: string } }

  responses:
    Pdf:
      description: A PDF file.
      content: { application/pdf: { schema: { type: string, format: binary } } }
    ShipmentPage:
      description: One page of shipments.
      content: { application/json: { schema: { $ref: "#/components/schemas/ShipmentPage" } } }
    ShipmentResults:
      description: How each shipment fared. Some may have failed.
      content: { application/json: { schema: { $ref: "#/components/schemas/ShipmentResults" } } }
    SelfShipResults:
      description: How each shipment fared. Some may have failed.
      content: { application/json: { schema: { $ref: "#/components/schemas/SelfShipResults" } } }
    ServiceResults:
      description: How each service fared. Some may have failed.
      content: { application/json: { schema: { $ref: "#/components/schemas/ServiceResults" } } }
    ListingResults:
      description: How each SKU fared. Some may have failed.
      content: { application/json: { schema: { $ref: "#/components/schemas/ListingResults" } } }
    ReturnResults:
      description: How each return fared. Some may have failed.
      content: { application/json: { schema: { $ref: "#/components/schemas/ReturnResults" } } }

  schemas:
    # The example ids are invented, with the length and shape of real ones.
    ShipmentId: { type: string, example: 7c1e94b2-58da-4f63-a0b7-d92e6135c8f4 }
    OrderId: { type: string, example: OD431862075493518100 }
    OrderItemId: { type: string, example: "431862075493518100" }
    LocationId:
      { type: string, description: Id of one of your warehouses., example: LOC5b8e27d4c91a4f06b3d7e842a6c0f159 }
    ProductId:
      { type: string, description: "Flipkart's catalogue number for a product, the FSN.", example: BOTG7KQ4ZHXW2MRD }
    ListingId: { type: string, example: LSTBOTG7KQ4ZHXW2MRDP8VN3C }
    ReturnId: { type: string, example: "10284617395028473615" }
    TrackingId: { type: string, example: FMPC3816492750 }
    Outcome: { type: string, enum: [SUCCESS, FAILURE] }
    DateRange:
      type: object
      properties:
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }

    # Shipments
    ShipmentState:
      type: string
      enum:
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
          RETURN_REQUESTED,
          RETURNED,
          COMPLETED,
        ]
    ServiceProfile:
      type: string
      description: Who stores and ships the goods. FBF is fulfilment by Flipkart.
      enum: [NON_FBF, FBF_LITE, FBF, Seller_Fulfilment, Smart_Fulfilment, Flipkart_Fulfilment]
    Shipment:
      type: object
      required: [shipmentId, orderItems]
      properties:
        shipmentId: { $ref: "#/components/schemas/ShipmentId" }
        shipmentType: { type: string, description: "NORMAL, EXPRESS, or SELF when you deliver it yourself." }
        locationId: { $ref: "#/components/schemas/LocationId" }
        dispatchAfterDate: { type: string, format: date-time, description: Do not process it earlier. }
        dispatchByDate: { type: string, format: date-time, description: Deadline for dispatch. }
        updatedAt: { type: string, format: date-time }
        hold: { type: boolean, description: Flipkart has paused the order. }
        mps: { type: boolean, description: It travels in several parts. }
        packagingPolicy: { type: string }
        orderItems: { type: array, minItems: 1, items: { $ref: "#/components/schemas/OrderItem" } }
        subShipments: { type: array, items: { $ref: "#/components/schemas/SubShipment" } }
        forms: { type: array, items: { $ref: "#/components/schemas/Form" } }
    OrderItem:
      type: object
      required: [orderItemId, orderId, status, quantity, sku]
      properties:
        orderItemId: { $ref: "#/components/schemas/OrderItemId" }
        orderId: { $ref: "#/components/schemas/OrderId" }
        orderDate: { type: string, format: date-time }
        status: { $ref: "#/components/schemas/ShipmentState" }
        quantity: { type: integer, minimum: 1 }
        sku: { type: string }
        title: { type: string }
        fsn: { $ref: "#/components/schemas/ProductId" }
        listingId: { $ref: "#/components/schemas/ListingId" }
        hsn: { type: string, description: Tax classification code of the goods. }
        paymentType: { type: string, enum: [COD, PREPAID] }
        priceComponents: { $ref: "#/components/schemas/PriceComponents" }
        serviceProfile: { $ref: "#/components/schemas/ServiceProfile" }
        packageIds: { type: array, items: { type: string } }
        is_replacement: { type: boolean }
        courierReturn: { type: boolean, description: It came back undelivered. }
        cancellationGroupId: { type: string, description: Items that share it are cancelled together. }
        cancellationDate: { type: string, format: date-time }
        cancellationReason: { type: string }
        cancellationSubReason: { type: string }
    PriceComponents:
      description: Amounts in rupees.
      type: object
      properties:
        sellingPrice: { type: number, minimum: 0 }
        shippingCharge: { type: number, minimum: 0 }
        flipkartDiscount: { type: number, minimum: 0 }
        customerPrice: { type: number, minimum: 0 }
        totalPrice: { type: number, minimum: 0 }
    SubShipment:
      type: object
      properties:
        subShipmentId: { type: string }
        packages: { type: array, items: { $ref: "#/components/schemas/Package" } }
    Package:
      type: object
      required: [name]
      properties:
        id: { type: string }
        name: { type: string }
        description: { type: string }
        dimensions:
          description: In centimetres.
          type: object
          required: [length, breadth, height]
          properties:
            length: { type: number, minimum: 0 }
            breadth: { type: number, minimum: 0 }
            height: { type: number, minimum: 0 }
        weight: { type: number, minimum: 0, description: In kilograms. }
        notional_value:
          description: What this package is worth, in rupees or as a share of the price.
          type: object
          required: [amount, unit]
          properties:
            amount: { type: number, minimum: 0 }
            unit: { type: string, enum: [PERCENTAGE, INR] }
        handling: { type: object, required: [fragile], properties: { fragile: { type: boolean } } }
    Form:
      type: object
      properties:
        name: { type: string }
        link: { type: string, format: uri }
        automated: { type: boolean, description: Flipkart fills it in for you. }
    Address:
      type: object
      properties:
        firstName: { type: string }
        lastName: { type: string }
        addressLine1: { type: string }
        addressLine2: { type: string }
        landmark: { type: string }
        city: { type: string }
        state: { type: string }
        stateCode: { type: string }
        pinCode: { type: string }
        contactNumber: { type: string, description: A buyer's number is given for self-ship only. }
    ShipmentDetail:
      allOf:
        - $ref: "#/components/schemas/Shipment"
        - type: object
          description: Flipkart's document promises addresses but has no fields for them. These names are from its Java SDK.
          properties:
            deliveryAddress: { $ref: "#/components/schemas/Address" }
            billingAddress: { $ref: "#/components/schemas/Address" }
            buyerDetails: { type: object, properties: { firstName: { type: string }, lastName: { type: string } } }
    ShipmentList:
      type: object
      required: [shipments]
      properties:
        shipments: { type: array, items: { $ref: "#/components/schemas/Shipment" } }
    ShipmentDetailList:
      type: object
      required: [shipments]
      properties:
        shipments: { type: array, items: { $ref: "#/components/schemas/ShipmentDetail" } }
    ShipmentPage:
      type: object
      required: [hasMore, shipments]
      properties:
        hasMore: { type: boolean }
        nextPageUrl: { type: string, description: Relative URL that carries `next_token`. }
        shipments: { type: array, items: { $ref: "#/components/schemas/Shipment" } }
    ShipmentSearch:
      type: object
      required: [filter]
      properties:
        filter:
          type: object
          required: [type, states]
          properties:
            type: { type: string, enum: [preDispatch, postDispatch, cancelled] }
            states:
              type: array
              minItems: 1
              description: They must suit `type`. APPROVED to READY_TO_DISPATCH are preDispatch; PICKUP_COMPLETE, SHIPPED and DELIVERED are postDispatch; CANCELLED is cancelled.
              items: { $ref: "#/components/schemas/ShipmentState" }
            locationId: { $ref: "#/components/schemas/LocationId" }
            sku: { type: array, items: { type: string } }
            orderDate: { $ref: "#/components/schemas/DateRange" }
            dispatchAfterDate: { $ref: "#/components/schemas/DateRange" }
            dispatchByDate: { $ref: "#/components/schemas/DateRange" }
            modifiedDate: { $ref: "#/components/schemas/DateRange" }
            cancellationDate: { $ref: "#/components/schemas/DateRange" }
            cancellationType:
              type: string
              description: Mandatory when `type` is cancelled.
              enum: [sellerCancellation, buyerCancellation, marketplaceCancellation]
            hold: { type: boolean, default: false, description: Only for preDispatch. True gives only paused shipments. }
            shipmentTypes: { type: array, items: { type: string, enum: [NORMAL, EXPRESS, SELF] } }
            serviceProfiles:
              type: array
              default: [NON_FBF]
              items: { $ref: "#/components/schemas/FulfillmentProfile" }
            dispatchServiceTiers: { type: array, items: { type: string, enum: [REGULAR, EXPRESS] } }
        pagination: { type: object, properties: { pageSize: { type: integer, minimum: 1 } } }
        sort:
          type: object
          properties:
            field: { type: string, enum: [dispatchByDate, dispatchAfterDate, orderDate, modifiedDate] }
            order: { type: string, enum: [asc, desc] }
        sellerId: { type: string }
    SerialNumbers:
      type: array
      description: One list of serial or IMEI numbers for each unit.
      items: { type: array, items: { type: string } }
    PackRequest:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          maxItems: 25
          items:
            type: object
            required: [shipmentId]
            properties:
              shipmentId: { $ref: "#/components/schemas/ShipmentId" }
              locationId: { $ref: "#/components/schemas/LocationId" }
              invoices:
                type: array
                minItems: 1
                items:
                  type: object
                  required: [orderId, invoiceDate]
                  properties:
                    orderId: { $ref: "#/components/schemas/OrderId" }
                    invoiceDate: { type: string, format: date-time }
                    invoiceNumber: { type: string }
              taxItems:
                type: array
                items:
                  type: object
                  required: [taxRate]
                  properties:
                    orderItemId: { $ref: "#/components/schemas/OrderItemId" }
                    taxRate: { type: number, minimum: 0, description: A percentage. }
                    purchasePrice: { type: number, minimum: 0 }
                    quantity: { type: integer, minimum: 1 }
              serialNumbers:
                type: array
                items:
                  type: object
                  properties:
                    orderItemId: { $ref: "#/components/schemas/OrderItemId" }
                    serialNumbers: { $ref: "#/components/schemas/SerialNumbers" }
              subShipments:
                type: array
                items:
                  type: object
                  required: [subShipmentId, dimensions]
                  properties:
                    subShipmentId: { type: string }
                    dimensions:
                      description: In centimetres and kilograms.
                      type: object
                      properties:
                        length: { type: number, minimum: 0 }
                        breadth: { type: number, minimum: 0 }
                        height: { type: number, minimum: 0 }
                        weight: { type: number, minimum: 0 }
              ignoreWarning: { type: boolean }
    ReadyToDispatchRequest:
      type: object
      required: [shipmentIds]
      properties:
        shipmentIds: { type: array, minItems: 1, maxItems: 25, items: { $ref: "#/components/schemas/ShipmentId" } }
        locationId: { $ref: "#/components/schemas/LocationId" }
    CancelRequest:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          maxItems: 25
          items:
            type: object
            required: [shipmentId]
            properties:
              shipmentId: { $ref: "#/components/schemas/ShipmentId" }
              locationId: { $ref: "#/components/schemas/LocationId" }
              reason: { type: string }
              cancellationGroupIds:
                { type: array, description: The `cancellationGroupId` of each item to cancel., items: { type: string } }
    ManifestRequest:
      type: object
      required: [params]
      properties:
        params:
          type: object
          required: [vendorGroupCode]
          properties:
            vendorGroupCode: { type: string, description: "The courier group, as named in the handover counts." }
            pickupDate: { $ref: "#/components/schemas/DateRange" }
            locationId: { $ref: "#/components/schemas/LocationId" }
            is_mps: { type: boolean, description: For shipments in several parts. }
    Handover:
      type: object
      required: [vendorGroupCode, count]
      properties:
        vendorGroupCode: { type: string, description: The courier group. }
        count: { type: integer, minimum: 0 }
        pickUpDate: { $ref: "#/components/schemas/DateRange" }
        isMps: { type: boolean, description: These shipments travel in several parts. }
        otc:
          description: One-time code for the handover.
          type: object
          properties:
            code: { type: string }
            error_code: { type: string }
    OneTimeCodes:
      type: object
      required: [otcs]
      properties:
        otcs:
          type: array
          items:
            type: object
            properties:
              status: { type: string }
              requestType: { type: string, enum: [RETURN] }
              otc:
                type: array
                items:
                  type: object
                  properties:
                    code: { type: string }
                    type: { type: string }
                    vendor: { type: string, description: The courier. }
    ShipmentForms:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          items:
            type: object
            required: [shipmentId]
            properties:
              shipmentId: { $ref: "#/components/schemas/ShipmentId" }
              forms:
                type: array
                items:
                  allOf:
                    - $ref: "#/components/schemas/Form"
                    - { type: object, properties: { status: { type: string } } }
    FormAckRequest:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          maxItems: 25
          items:
            type: object
            required: [shipmentId, forms]
            properties:
              shipmentId: { $ref: "#/components/schemas/ShipmentId" }
              forms:
                type: array
                items:
                  type: object
                  required: [name, ackNumber]
                  properties:
                    name: { type: string }
                    ackNumber: { type: string }
    TrackingUpdate:
      type: object
      properties:
        shipment_id: { $ref: "#/components/schemas/ShipmentId" }
        tracking_id: { $ref: "#/components/schemas/TrackingId" }
        seller_id: { type: string }
        delivery_partner: { type: string, description: The courier. }
        tentative_delivery_date: { type: string, format: date-time }
    SelfShipDispatch:
      type: object
      required: [shipmentId, dispatchDate, tentativeDeliveryDate]
      properties:
        shipmentId: { $ref: "#/components/schemas/ShipmentId" }
        locationId: { $ref: "#/components/schemas/LocationId" }
        dispatchDate: { type: string, format: date-time }
        tentativeDeliveryDate: { type: string, format: date-time }
        deliveryPartner: { type: string, description: The courier. }
        trackingId: { $ref: "#/components/schemas/TrackingId" }
    SelfShipDispatchRequest:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          maxItems: 100
          items:
            allOf:
              - $ref: "#/components/schemas/SelfShipDispatch"
              - type: object
                required: [invoice]
                properties:
                  invoice:
                    type: object
                    required: [invoiceDate, items]
                    properties:
                      invoiceNumber: { type: string }
                      invoiceDate: { type: string, format: date }
                      items:
                        type: array
                        items:
                          type: object
                          properties:
                            orderItemId: { $ref: "#/components/schemas/OrderItemId" }
                            quantity: { type: integer, minimum: 1 }
                            serialNumbers: { $ref: "#/components/schemas/SerialNumbers" }
                  dispatchLocation:
                    type: object
                    required: [address]
                    properties:
                      locationId: { $ref: "#/components/schemas/LocationId" }
                      address:
                        type: object
                        properties:
                          address1: { type: string }
                          address2: { type: string }
                          landmark: { type: string }
                          city: { type: string }
                          state: { type: string }
                          pincode: { type: string }
    SelfShipDispatchRequestV2:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          items:
            allOf:
              - $ref: "#/components/schemas/SelfShipDispatch"
              - type: object
                required: [orderItems]
                properties:
                  facilityId: { type: string }
                  orderItems:
                    type: array
                    items:
                      type: object
                      required: [invoiceDate, taxRate]
                      properties:
                        orderItemId: { $ref: "#/components/schemas/OrderItemId" }
                        quantity: { type: integer, minimum: 1 }
                        invoiceNumber: { type: string }
                        invoiceDate: { type: string, format: date }
                        taxRate: { type: number, minimum: 0, description: A percentage. }
                        serialNumbers: { $ref: "#/components/schemas/SerialNumbers" }
    Delivery:
      type: object
      required: [shipmentId, deliveryDate]
      properties:
        shipmentId: { $ref: "#/components/schemas/ShipmentId" }
        locationId: { $ref: "#/components/schemas/LocationId" }
        deliveryDate: { type: string, format: date-time }
    DeliveryRequest:
      type: object
      required: [shipments]
      properties:
        shipments: { type: array, minItems: 1, maxItems: 100, items: { $ref: "#/components/schemas/Delivery" } }
    DeliveryRequestV2:
      type: object
      required: [shipments]
      properties:
        shipments: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Delivery" } }
    DeliveryAttemptRequest:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          maxItems: 100
          items:
            allOf:
              - $ref: "#/components/schemas/Delivery"
              - type: object
                properties:
                  failureAttributes:
                    type: object
                    required: [newDeliveryDate]
                    properties:
                      reason: { type: string }
                      subReason: { type: string }
                      newDeliveryDate: { type: string, format: date-time }
    ServiceRequest:
      type: object
      required: [services]
      properties:
        services: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Delivery" } }
    ShipmentResults:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          items:
            type: object
            required: [shipmentId, status]
            properties:
              shipmentId: { $ref: "#/components/schemas/ShipmentId" }
              status: { $ref: "#/components/schemas/Outcome" }
              errorCode: { type: string, nullable: true }
              errorMessage: { type: string, nullable: true }
    SelfShipResults:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          items:
            type: object
            required: [shipmentId, processingStatus]
            properties:
              shipmentId: { $ref: "#/components/schemas/ShipmentId" }
              processingStatus: { $ref: "#/components/schemas/Outcome" }
              errorCode: { type: string, nullable: true }
              errorMessage: { type: string, nullable: true }
    ServiceResults:
      type: object
      required: [services]
      properties:
        services:
          type: array
          items:
            type: object
            required: [status]
            properties:
              serviceFulfilmentId: { type: string }
              status: { $ref: "#/components/schemas/Outcome" }
              failureReason: { type: string, nullable: true }

    # Listings
    ListingStatus: { type: string, enum: [ACTIVE, INACTIVE] }
    ArchivedStatus: { type: string, enum: [NONE, ARCHIVED] }
    FulfillmentProfile: { type: string, description: FBF is fulfilment by Flipkart., enum: [NON_FBF, FBF_LITE, FBF] }
    Currency: { type: string, pattern: "^[A-Z]{3}$", description: "ISO 4217 code, such as INR." }
    Price:
      type: object
      required: [mrp, selling_price, currency]
      properties:
        mrp: { type: integer, minimum: 0, description: Maximum retail price. }
        selling_price: { type: integer, minimum: 0, description: A listing that is read may call it `flipkart_selling_price`. }
        mop: { type: integer, description: Market operating price. }
        nlc: { type: integer, description: Net landing cost. }
        dealer_price: { type: integer }
        currency: { $ref: "#/components/schemas/Currency" }
    Tax:
      type: object
      required: [hsn]
      properties:
        hsn: { type: string, description: Tax classification code of the goods. }
        tax_code: { type: string }
        is_gst_sellable: { type: boolean }
        goods_services_rate: { type: number, minimum: 0, maximum: 28, description: GST as a percentage. }
        luxury_cess_percentage: { type: number, minimum: 0, maximum: 100 }
    ShippingFees:
      description: What the buyer pays for delivery, by distance.
      type: object
      required: [local, zonal, national, currency]
      properties:
        local: { type: integer, minimum: 0 }
        zonal: { type: integer, minimum: 0 }
        national: { type: integer, minimum: 0 }
        currency: { $ref: "#/components/schemas/Currency" }
    LocationStatus: { type: string, enum: [ENABLED, DISABLED] }
    StockLocation:
      type: object
      required: [id, status]
      properties:
        id: { $ref: "#/components/schemas/LocationId" }
        status: { $ref: "#/components/schemas/LocationStatus" }
        inventory: { type: integer, minimum: 0, description: Units in stock. }
        pending_inventory: { type: integer, minimum: 0 }
    ListingBase:
      type: object
      required: [product_id, price, listing_status, fulfillment_profile]
      properties:
        product_id: { $ref: "#/components/schemas/ProductId" }
        listing_status: { $ref: "#/components/schemas/ListingStatus" }
        price: { $ref: "#/components/schemas/Price" }
        tax: { $ref: "#/components/schemas/Tax" }
        shipping_fees: { $ref: "#/components/schemas/ShippingFees" }
        fulfillment_profile: { $ref: "#/components/schemas/FulfillmentProfile" }
        packages: { type: array, items: { $ref: "#/components/schemas/Package" } }
        locations: { type: array, items: { $ref: "#/components/schemas/StockLocation" } }
    Listing:
      allOf:
        - $ref: "#/components/schemas/ListingBase"
        - type: object
          required: [listing_id]
          properties:
            listing_id: { $ref: "#/components/schemas/ListingId" }
            archived_status: { $ref: "#/components/schemas/ArchivedStatus" }
    LabelLines: { type: array, maxItems: 5, items: { type: string } }
    ListingInput:
      allOf:
        - $ref: "#/components/schemas/ListingBase"
        - type: object
          required: [tax, packages, locations]
          properties:
            subsidized_shipping: { type: boolean }
            fulfillment:
              type: object
              required: [dispatch_sla, shipping_provider, procurement_type]
              properties:
                dispatch_sla: { type: integer, minimum: 1, description: Days you need before dispatch. }
                shipping_provider: { type: string, enum: [FLIPKART, SELLER, FLIPKART_SELLER, SELLER_FLIPKART] }
                procurement_type: { type: string, enum: [REGULAR, EXPRESS, DOMESTIC, INTERNATIONAL, MADE_TO_ORDER] }
                region_restriction: { type: string, enum: [none, zonal, national] }
            address_label:
              type: object
              properties:
                manufacturer_details: { $ref: "#/components/schemas/LabelLines" }
                importer_details: { $ref: "#/components/schemas/LabelLines" }
                packer_details: { $ref: "#/components/schemas/LabelLines" }
                countries_of_origin: { $ref: "#/components/schemas/LabelLines" }
            dating_label:
              type: object
              properties:
                mfg_date: { type: integer, minimum: 0, description: "Time of manufacture, as Unix time." }
                expiry_date: { type: integer, description: As Unix time. }
                shelf_life: { type: integer }
    ListingCreates:
      type: object
      description: Keyed by SKU.
      minProperties: 1
      maxProperties: 10
      additionalProperties: { $ref: "#/components/schemas/ListingInput" }
    ListingUpdates:
      type: object
      description: Keyed by SKU.
      minProperties: 1
      maxProperties: 10
      additionalProperties:
        allOf:
          - $ref: "#/components/schemas/ListingInput"
          - { type: object, properties: { archived_status: { $ref: "#/components/schemas/ArchivedStatus" } } }
    InventoryUpdates:
      type: object
      description: Keyed by SKU.
      minProperties: 1
      maxProperties: 10
      additionalProperties:
        type: object
        required: [product_id, locations]
        properties:
          product_id: { $ref: "#/components/schemas/ProductId" }
          locations:
            type: array
            minItems: 1
            items:
              type: object
              required: [id, inventory]
              properties:
                id: { $ref: "#/components/schemas/LocationId" }
                inventory: { type: integer, minimum: 0, description: "The new number of units, not a difference." }
                status: { $ref: "#/components/schemas/LocationStatus" }
                pending_inventory: { type: integer, minimum: 0 }
    PriceUpdates:
      type: object
      description: Keyed by SKU.
      minProperties: 1
      maxProperties: 10
      additionalProperties:
        type: object
        required: [product_id, price]
        properties:
          product_id: { $ref: "#/components/schemas/ProductId" }
          price: { $ref: "#/components/schemas/Price" }
    ListingSearch:
      type: object
      properties:
        filters: { type: object, properties: { listing_status: { $ref: "#/components/schemas/ListingStatus" } } }
        page_id: { type: string, nullable: true, description: The `next_page_id` of the page before; null at first. }
    ListingPage:
      type: object
      required: [has_more, listings]
      properties:
        has_more: { type: boolean }
        next_page_id: { type: string, nullable: true }
        listings:
          type: array
          items:
            type: object
            required: [sku_id, product_id, listing_id]
            properties:
              sku_id: { type: string }
              product_id: { $ref: "#/components/schemas/ProductId" }
              listing_id: { $ref: "#/components/schemas/ListingId" }
    ListingLookup:
      type: object
      required: [available]
      properties:
        available:
          { type: object, description: Keyed by SKU., additionalProperties: { $ref: "#/components/schemas/Listing" } }
        unavailable: { type: array, description: SKUs whose listing could not be fetched., items: { type: string } }
        invalid: { type: array, description: SKUs that were not recognised., items: { type: string } }
    ListingError:
      type: object
      required: [severity, code, description]
      properties:
        severity: { type: string, enum: [ERROR, WARNING] }
        code: { type: integer }
        description: { type: string }
        path: { type: string, description: Where in the request the fault lies. }
    ListingResults:
      type: object
      description: Keyed by SKU.
      additionalProperties:
        type: object
        required: [status]
        properties:
          status: { type: string, enum: [SUCCESS, FAILURE, WARNING] }
          errors: { type: array, items: { $ref: "#/components/schemas/ListingError" } }
          attribute_errors:
            type: array
            items:
              allOf:
                - $ref: "#/components/schemas/ListingError"
                - { type: object, required: [attribute], properties: { attribute: { type: string } } }

    # Returns
    Return:
      type: object
      required: [returnId, orderItemId, status]
      properties:
        returnId: { $ref: "#/components/schemas/ReturnId" }
        status: { type: string }
        type: { type: string }
        reason: { type: string }
        subReason: { type: string }
        comments: { type: string }
        quantity: { type: integer, minimum: 1 }
        orderId: { $ref: "#/components/schemas/OrderId" }
        orderItemId: { $ref: "#/components/schemas/OrderItemId" }
        orderDate: { type: string, format: date-time }
        sellerId: { type: string }
        locationId: { $ref: "#/components/schemas/LocationId" }
        serviceProfile: { $ref: "#/components/schemas/ServiceProfile" }
        shipmentId: { $ref: "#/components/schemas/ShipmentId" }
        shipmentStatus: { type: string }
        courierName: { type: string }
        trackingId: { $ref: "#/components/schemas/TrackingId" }
        createdDate: { type: string, format: date-time }
        updatedDate: { type: string, format: date-time }
        approvedOn: { type: string, format: date-time }
        expectedDate: { type: string, format: date-time, description: When it should reach you. }
        services:
          type: array
          items:
            type: object
            properties:
              serviceFulfilmentId: { type: string }
              description: { type: string }
              serviceByDate: { type: string, format: date-time }
              createdAt: { type: string, format: date-time }
    ReturnPage:
      type: object
      required: [hasMore, returnItems]
      properties:
        hasMore: { type: boolean }
        nextUrl: { type: string, description: Relative URL of the next page. }
        returnItems: { type: array, items: { $ref: "#/components/schemas/Return" } }
    ReturnDecision:
      type: object
      required: [returnId]
      properties:
        returnId: { $ref: "#/components/schemas/ReturnId" }
        serviceFulfilmentId: { type: string, description: From the return's `services`. }
        serviceDate: { type: string, format: date-time }
        comments: { type: string }
    ReturnApproveRequest:
      type: object
      required: [returns]
      properties:
        returns: { type: array, minItems: 1, items: { $ref: "#/components/schemas/ReturnDecision" } }
        locationId: { $ref: "#/components/schemas/LocationId" }
    ReturnRejectRequest:
      type: object
      required: [returns]
      properties:
        returns:
          type: array
          minItems: 1
          items:
            type: object
            required: [returnId, serviceDate]
            properties:
              returnId: { $ref: "#/components/schemas/ReturnId" }
              serviceFulfilmentId: { type: string, description: From the return's `services`. }
              serviceDate: { type: string, format: date-time }
              comments: { type: string }
        locationId: { $ref: "#/components/schemas/LocationId" }
    ReturnPickupRequest:
      type: object
      required: [returns]
      properties:
        returns:
          type: array
          minItems: 1
          items:
            type: object
            required: [returnId, pickupDate]
            properties:
              returnId: { $ref: "#/components/schemas/ReturnId" }
              pickupDate: { type: string, format: date-time }
        locationId: { $ref: "#/components/schemas/LocationId" }
    ReturnPickupAttemptRequest:
      type: object
      required: [returns]
      properties:
        returns:
          type: array
          minItems: 1
          items:
            type: object
            required: [returnId, pickupDate, newPickupDate]
            properties:
              returnId: { $ref: "#/components/schemas/ReturnId" }
              pickupDate: { type: string, format: date-time, description: When you tried. }
              newPickupDate: { type: string, format: date-time, description: When you will try again. }
              reason: { type: string }
        locationId: { $ref: "#/components/schemas/LocationId" }
    ReturnIdsRequest:
      type: object
      required: [returnIds]
      properties:
        returnIds: { type: array, minItems: 1, items: { $ref: "#/components/schemas/ReturnId" } }
        locationId: { $ref: "#/components/schemas/LocationId" }
    ReturnResults:
      type: object
      required: [returns]
      properties:
        returns:
          type: array
          items:
            type: object
            required: [returnId, processingStatus]
            properties:
              returnId: { $ref: "#/components/schemas/ReturnId" }
              processingStatus: { $ref: "#/components/schemas/Outcome" }
              errorCode: { type: string, nullable: true }
              errorMessage: { type: string, nullable: true }

    # Reports
    ReportType:
      type: string
      description: The first four take `from_date` and `to_date`, the others `warehouse_id`.
      enum:
        [
          gst_returns_report,
          sales_ledger,
          settled_transaction_ledger,
          financial_year_ledger,
          mir_ledger,
          stock_ledger,
          stranded_inventory_report,
          inventory_report,
        ]
    ReportRequest:
      type: object
      properties:
        correlation_id: { type: string, format: uuid, description: An id of your choosing for this request. }
        parameters:
          description: Which ones apply depends on the report type.
          type: object
          properties:
            from_date: { type: string, format: date }
            to_date: { type: string, format: date }
            warehouse_id: { type: string }
            month: { type: string, description: Its English name. }
            year: { type: string }
    ReportTicket:
      type: object
      required: [report_id]
      properties:
        report_id: { type: string }
    Report:
      type: object
      required: [report_id, status]
      properties:
        report_id: { type: string }
        status: { type: string, enum: [TRIGGERED, PROCESSING, COMPLETED, EXPIRED, FAILED] }
        location: { type: string, format: uri, description: "Where to download the file, once COMPLETED." }
        metadata:
          type: object
          properties:
            expiry: { type: string, description: The date on which the link stops working. }

    # Ads: our own shapes, not Flipkart's.
    Campaign:
      type: object
      required: [campaignId, name, status, budget, bid]
      properties:
        campaignId: { type: string }
        name: { type: string }
        status: { type: string, enum: [ACTIVE, PAUSED, COMPLETED] }
        budget: { type: number, minimum: 0, description: Rupees a day. }
        bid: { type: number, minimum: 0, description: Rupees a click. }
        startDate: { type: string, format: date }
        endDate: { type: string, format: date, nullable: true }
    CampaignList:
      type: object
      required: [campaigns]
      properties:
        campaigns: { type: array, items: { $ref: "#/components/schemas/Campaign" } }
    CampaignMetrics:
      type: object
      required: [campaignId, impressions, clicks, orders, spend, revenue]
      properties:
        campaignId: { type: string }
        from_date: { type: string, format: date }
        to_date: { type: string, format: date }
        impressions: { type: integer, minimum: 0 }
        clicks: { type: integer, minimum: 0 }
        orders: { type: integer, minimum: 0 }
        spend: { type: number, minimum: 0, description: In rupees. }
        revenue: { type: number, minimum: 0, description: In rupees. }
    BudgetUpdate:
      type: object
      required: [budget]
      properties:
        budget: { type: number, minimum: 0, description: Rupees a day. }
    BidUpdate:
      type: object
      required: [bid]
      properties:
        bid: { type: number, minimum: 0, description: Rupees a click. }
