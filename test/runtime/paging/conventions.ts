// Paging as APIs in the wild do it: the inputs that a document declares, and a server that answers by them.
const int = { type: "integer" };
const text = { type: "string" };
const token = (at) => Buffer.from(`at:${at}`).toString("base64url");
const untoken = (value) => (value ? Number(Buffer.from(value, "base64url").toString().slice(3)) : 0);

/** The slice of `all` from `start`, or from a page's index. A page holds 20 items unless asked, and `cap` at most. */
function slice(all, { start = 0, index = undefined, size = undefined, usual = 20, cap = 50 }) {
  const per = Math.min(Number(size ?? usual), cap);
  const from = index === undefined ? Number(start) : Math.max(0, index) * per;
  const items = all.slice(from, from + per);
  const [end, total] = [from + items.length, all.length];
  const next = end < total ? token(end) : undefined;
  return { items, from, end, per, total, more: end < total, next, page: from / per + 1, pages: Math.ceil(total / per) };
}

const convention = (inputs, where, reply, more = {}) => ({
  inputs,
  ...more,
  answer: (given, all, url) => {
    const answer = reply(slice(all, where(given, all)), url, given);
    return answer.body || answer.status ? answer : { body: answer };
  },
});
const pages = (page, size, reply, { first = 1, schema = int, ...sizes } = {}) =>
  convention(
    { [page]: schema, ...(size && { [size]: int }) },
    (given) => ({ index: (given[page] ?? first) - first, size: given[size], ...sizes }),
    reply,
  );
const offsets = (offset, size, reply, { first = 0, schema = int, ...sizes } = {}) =>
  convention(
    { [offset]: schema, ...(size && { [size]: int }) },
    (given) => ({ start: Math.max(0, (given[offset] ?? first) - first), size: given[size], ...sizes }),
    reply,
  );
const tokens = (cursor, size, reply, more = {}) =>
  convention(
    { [cursor]: text, ...(size && { [size]: int }) },
    (given) => ({ start: untoken(given[cursor]), size: given[size] }),
    reply,
    more,
  );
const links = (reply) => ({
  ...tokens("at", undefined, (at, url) => reply(at, at.next && `${url}?at=${at.next}`)),
  inputs: {},
});
const plain = ({ items }) => items;
const post = { method: "post" };

/** `unknown` marks a list whose end cannot be reached, of which it must be said that it may go on. */
export const CONVENTIONS = {
  "page and a Link header": pages("page", "per_page", ({ items, more, page, per }, url) => ({
    body: items,
    headers: more ? { link: `<${url}?page=${page + 1}&per_page=${per}>; rel="next"` } : {},
  })),
  "page and X-Next-Page": pages("page", "per_page", ({ items, more, page }) => ({
    body: items,
    headers: { "x-next-page": more ? `${page + 1}` : "", "x-page": `${page}` },
  })),
  "page, and 400 past the end": pages("page", "per_page", ({ items, total, pages, page }) =>
    page > Math.max(1, pages)
      ? { status: 400, body: { code: "invalid_page_number" } }
      : { body: items, headers: { "x-wp-total": `${total}`, "x-wp-totalpages": `${pages}` } },
  ),
  "count, next and results": pages("page", undefined, ({ items, total, more, page, pages }, url) =>
    page > Math.max(1, pages)
      ? { status: 404, body: { detail: "Invalid page." } }
      : { count: total, next: more ? `${url}?page=${page + 1}` : null, previous: null, results: items },
  ),
  "current and last page": pages("page", undefined, ({ items, page, pages, per }) => ({
    data: items,
    current_page: page,
    last_page: pages,
    per_page: per,
  })),
  "content with number": pages(
    "page",
    "size",
    ({ items, page, pages, total, more, per }) => ({
      content: items,
      number: page - 1,
      size: per,
      totalPages: pages,
      totalElements: total,
      last: !more,
    }),
    { first: 0 },
  ),
  HAL: pages(
    "page",
    "size",
    ({ items, page, pages, total, per }) => ({
      _embedded: { lamps: items },
      _links: {},
      page: { number: page - 1, size: per, totalPages: pages, totalElements: total },
    }),
    { first: 0 },
  ),
  "hits with nbPages": pages(
    "page",
    "hitsPerPage",
    ({ items, page, pages, total }) => ({ hits: items, page: page - 1, nbPages: pages, nbHits: total }),
    { first: 0 },
  ),
  result_info: pages("page", "per_page", ({ items, page, total }) => ({
    success: true,
    errors: [],
    messages: [],
    result: items,
    result_info: { page, count: items.length, total_count: total },
  })),
  "JSON:API": pages("page[number]", "page[size]", ({ items, more, page, per }, url) => ({
    data: items,
    links: { next: more ? `${url}?page[number]=${page + 1}&page[size]=${per}` : null },
  })),
  "bare pages from 0": pages("page", undefined, plain, { first: 0 }),
  "bare pages of 12": pages("page", undefined, plain, { usual: 12 }),
  "a total of the page": pages("page", "limit", ({ items }) => ({ items, total: items.length })),
  "a total of a page of 12": pages("page", undefined, ({ items }) => ({ items, total: items.length }), { usual: 12 }),
  "a total of a page capped at 32": pages("page", "limit", ({ items }) => ({ items, total: items.length }), {
    cap: 32,
  }),
  "a total that stops at 100": pages(
    "page",
    "limit",
    ({ items, total, more, page }, url) => ({
      items,
      total: Math.min(100, total),
      next: more ? `${url}?page=${page + 1}` : null,
    }),
    { cap: 20 },
  ),
  "a described p": pages("p", undefined, plain, { schema: { ...int, description: "Page number" } }),
  "a bare p": pages("p", "ps", ({ items, page, per, total }) => ({
    paging: { pageIndex: page, pageSize: per, total },
    lamps: items,
  })),
  "a bare pagina": pages("pagina", undefined, plain),
  "pagina and its figures": pages("pagina", "por_pagina", ({ items, page, pages }) => ({
    datos: items,
    pagina: page,
    total_paginas: pages,
  })),
  "pagina as text": pages(
    "numeroPagina",
    "tamanhoPagina",
    ({ items, total }) => ({ itens: items, totalRegistros: total }),
    { schema: text },
  ),
  Seite: pages("seite", "anzahl", ({ items, total }) => ({ eintraege: items, gesamt: total })),
  "an unknown word, echoed": pages("ukurasa", undefined, ({ items, page, total }) => ({
    data: items,
    ukurasa: page,
    total,
  })),
  "an unknown word from 1": pages("lapa", "limit", plain, { schema: { ...int, minimum: 1, default: 1 } }),
  "an unknown word from 0": offsets("ab", "limit", ({ items, total }) => ({ items, total }), {
    schema: { ...int, minimum: 0, default: 0 },
  }),
  "current and size": pages("current", "size", ({ items, page, total, pages }) => ({
    code: 0,
    msg: "ok",
    data: { records: items, total, current: page, pages },
  })),
  startAt: offsets("startAt", "maxResults", ({ items, from, per, total }) => ({
    startAt: from,
    maxResults: per,
    total,
    issues: items,
  })),
  "start and isLastPage": offsets("start", "limit", ({ items, more, end }) => ({
    values: items,
    size: items.length,
    isLastPage: !more,
    nextPageStart: more ? end : undefined,
  })),
  SCIM: offsets(
    "startIndex",
    "count",
    ({ items, from, total }) => ({
      schemas: ["list"],
      totalResults: total,
      startIndex: from + 1,
      itemsPerPage: items.length,
      Resources: items,
    }),
    { first: 1 },
  ),
  "an offset from 1, with nothing": offsets("startPosition", "maxResults", plain, { first: 1 }),
  $skip: offsets("$skip", "$top", ({ items }) => ({ value: items, count: items.length })),
  prefixed: offsets("sysparm_offset", "sysparm_limit", ({ items }) => ({ result: items })),
  "a lone prefixed offset": offsets("sysparm_offset", undefined, ({ items }) => ({ result: items })),
  numFound: offsets("start", "rows", ({ items, total, from }) => ({
    responseHeader: { status: 0 },
    response: { numFound: total, start: from, docs: items },
  })),
  exceededTransferLimit: offsets("resultOffset", "resultRecordCount", ({ items, more }) => ({
    features: items,
    exceededTransferLimit: more,
  })),
  "an offset that counts pages": pages("offset", "limit", ({ items, total }) => ({ items, total }), { first: 0 }),
  "from and size by POST": {
    ...offsets("from", "size", ({ items, total }) => ({
      took: 3,
      timed_out: false,
      _shards: { total: 1 },
      hits: { total: { value: total, relation: "eq" }, hits: items },
    })),
    ...post,
  },
  "Content-Range": {
    ...convention(
      {},
      ({ range }) => ({ start: /\d+/.exec(range ?? "0")[0] }),
      ({ items, from, end, total }) => ({ body: items, headers: { "content-range": `${from}-${end - 1}/${total}` } }),
    ),
  },
  "Content-Range with no total": offsets("offset", "limit", ({ items, from, end }) => ({
    body: items,
    headers: { "content-range": `${from}-${end - 1}/*` },
  })),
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
  "a limit alone": convention({ limit: int }, ({ limit }) => ({ size: limit, cap: 1000 }), plain),
  "a limit alone, cut at 32": convention({ limit: int }, ({ limit }) => ({ size: limit, usual: 12, cap: 32 }), plain, {
    unknown: true,
  }),
  "an ignored page": convention({ page: int, limit: int }, () => ({ size: 1000, cap: 1000 }), plain),
  "an ignored page, cut at 32": convention(
    { page: int, limit: int },
    ({ limit }) => ({ size: limit, usual: 12, cap: 32 }),
    plain,
    { unknown: true },
  ),
  "an ignored page and a heeded size": convention(
    { page: int, limit: int },
    ({ limit }) => ({ size: limit, cap: 1000 }),
    plain,
  ),
  "two lists": pages("page", undefined, ({ items, total }) => ({
    found: items,
    owners: [{ id: 0, name: "x" }],
    total,
  })),
  "a map": pages("page", undefined, ({ items }) => Object.fromEntries(items.map((item) => [`k-${item.id}`, item]))),
  "a record's list": offsets("offset", "limit", ({ items, total }) => ({
    id: 0,
    name: "Shelf",
    content: { total_count: total, entries: items },
  })),
};
