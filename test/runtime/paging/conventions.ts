// Paging as APIs in the wild do it.
import { convention, int, offsets, pages, plain, post, text } from "./kinds.ts";
import { POINTERS } from "./pointers.ts";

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
  ...POINTERS,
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
