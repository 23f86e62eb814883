import { convention, int, links, offsets, plain, post, text, token, tokens } from "./kinds.ts";

/** The conventions in which a token, an id or a link leads to the next page. */
export const POINTERS = {
  pageToken: tokens("pageToken", "pageSize", ({ items, next }) => ({ lamps: items, nextPageToken: next })),
  response_metadata: tokens("cursor", "limit", ({ items, next }) => ({
    ok: true,
    members: items,
    response_metadata: { next_cursor: next ?? "" },
  })),
  "start_cursor by POST": tokens(
    "start_cursor",
    "page_size",
    ({ items, next, more }) => ({ object: "list", results: items, next_cursor: next ?? null, has_more: more }),
    post,
  ),
  "NextToken by POST": tokens(
    "NextToken",
    "MaxResults",
    ({ items, next }) => ({ Lamps: items, NextToken: next }),
    post,
  ),
  Marker: tokens("Marker", "MaxItems", ({ items, next, more }) => ({ Lamps: items, IsTruncated: more, Marker: next })),
  continue: tokens("continue", "limit", ({ items, next }) => ({
    kind: "List",
    apiVersion: "v1",
    metadata: { continue: next },
    items,
  })),
  "a text offset": tokens("offset", "pageSize", ({ items, next }) => ({ records: items, offset: next })),
  "an offset under next_page": tokens("offset", "limit", ({ items, next }) => ({
    data: items,
    next_page: next ? { offset: next } : null,
  })),
  "a bookmark to the end": tokens("bookmark", "limit", ({ items, end }) => ({ docs: items, bookmark: token(end) })),
  "after_cursor in meta": tokens("page[after]", "page[size]", ({ items, more, end }) => ({
    lamps: items,
    meta: { has_more: more, after_cursor: token(end), before_cursor: "b" },
  })),
  "after_cursor to the end": tokens("cursor", undefined, ({ items, more, end }) => ({
    lamps: items,
    after_cursor: token(end),
    end_of_stream: !more,
  })),
  "after_cursor both ways": tokens("after_cursor", undefined, ({ items, next }) => ({
    data: items,
    after_cursor: next ?? null,
  })),
  "cursors.after": tokens("after", "limit", ({ items, end }) => ({
    data: items,
    paging: { cursors: { before: "b", after: token(end) } },
  })),
  "data.after": tokens("after", "limit", ({ items, next }) => ({
    kind: "Listing",
    data: { after: next ?? null, dist: items.length, children: items },
  })),
  edges: tokens("after", "first", ({ items, more, end }) => ({
    edges: items,
    pageInfo: { hasNextPage: more, endCursor: token(end) },
  })),
  "meta.next_token": tokens("pagination_token", "max_results", ({ items, next }) => ({
    data: items,
    meta: { result_count: items.length, next_token: next },
  })),
  nextCursorMark: tokens("cursorMark", "rows", ({ items, end }) => ({ docs: items, nextCursorMark: token(end) })),
  "a token under its own odd name": tokens("resumptionToken", undefined, ({ items, next }) => ({
    records: items,
    resumptionToken: next,
  })),
  "a token in another language": tokens("siguiente", undefined, ({ items, next }) => ({
    datos: items,
    siguiente: next ?? null,
  })),
  "a token in an unknown object": tokens("cursor", undefined, ({ items, next }) => ({
    data: items,
    additional_data: { next_cursor: next ?? null },
  })),
  "a token under an unknown name": tokens("cursor", "limit", ({ items, next }) => ({ data: items, position: next }), {
    unknown: true,
  }),
  "a continuation header": {
    ...tokens("x-ms-continuation", undefined, ({ items, next }) => ({
      body: { Documents: items, _count: items.length },
      headers: next ? { "x-ms-continuation": next } : {},
    })),
    place: "header",
  },
  LastEvaluatedKey: convention(
    { ExclusiveStartKey: { type: "object" }, Limit: int },
    (given) => ({ start: given.ExclusiveStartKey?.at, size: given.Limit }),
    ({ items, more, end }) => ({
      Items: items,
      Count: items.length,
      ScannedCount: items.length,
      LastEvaluatedKey: more ? { at: end } : undefined,
    }),
    post,
  ),
  starting_after: offsets(
    "starting_after",
    "limit",
    ({ items, more }) => ({ object: "list", data: items, has_more: more }),
    { schema: text },
  ),
  "since an id": { ...offsets("since", "per_page", plain), unknown: true },
  since_id: offsets("since_id", "limit", plain),
  max_id: convention(
    { max_id: int, count: int },
    ({ max_id, count }, all) => ({ start: max_id ? all.length - max_id : 0, size: count }),
    plain,
    { falls: true },
  ),
  "@odata.nextLink": links(({ items }, next) => ({ value: items, "@odata.nextLink": next })),
  "_links.next.href": links(({ items }, next) => ({
    _embedded: { lamps: items },
    _links: { next: next && { href: next } },
  })),
  nextRecordsUrl: links(({ items, total, more }, next) => ({
    totalSize: total,
    done: !more,
    records: items,
    nextRecordsUrl: next?.replace(/^.*?\d\//, "/"),
  })),
  hydra: links(({ items, total }, next) => ({
    "hydra:member": items,
    "hydra:totalItems": total,
    "hydra:view": { "hydra:next": next },
  })),
  "link with relation": links(({ items }, next) => ({
    resourceType: "Bundle",
    type: "searchset",
    link: next ? [{ relation: "next", url: next }] : [],
    entry: items,
  })),
};
