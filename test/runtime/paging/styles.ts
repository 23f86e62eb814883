const page = { style: "page", position: ["query", "page"], first: 1, size: ["query", "size"] };
const cursor = { style: "cursor", position: ["query", "after"], size: ["query", "size"] };
const link = { style: "link", size: ["query", "size"] };

const numbered = (first) => (query, size) => Math.max(0, (query.page ?? first) - first) * size;
const after = (query) => Number(query.after ?? 0);
const target = ({ end, size }) => `/lamps?after=${end}&size=${size}`;

/** Ways that APIs page: the plan, where a request starts, and the reply. `told` marks one that says where it ends. */
export const STYLES = {
  "page numbers": { paging: page, start: numbered(1), reply: ({ items }) => ({ json: items }) },
  "pages from 0": { paging: { ...page, first: 0 }, start: numbered(0), reply: ({ items }) => ({ json: items }) },
  "pages from 0 that nothing tells of": {
    paging: { ...page, first: undefined },
    start: numbered(0),
    reply: ({ items }) => ({ json: items }),
  },
  "pages from 1, documented from 0": {
    paging: { ...page, first: 0 },
    start: numbered(1),
    reply: ({ items }) => ({ json: items }),
    wasted: 1,
  },
  "pages from 0 that only the reply tells of": {
    paging: { ...page, first: undefined },
    start: numbered(0),
    reply: ({ items, start, size, more }) => ({ json: { content: items, number: start / size, last: !more } }),
    told: true,
  },
  "pages with a count of pages": {
    paging: page,
    start: numbered(1),
    reply: ({ items, total, size }) => ({ json: { data: items, meta: { total_pages: Math.ceil(total / size) } } }),
    told: true,
  },
  "pages with a total in a header": {
    paging: page,
    start: numbered(1),
    reply: ({ items, total }) => ({ json: items, headers: { "x-total-count": `${total}` } }),
    told: true,
  },
  "pages that stay on the last one": {
    repeats: true,
    wasted: 2,
    paging: page,
    start: (query, size, total) => Math.min(numbered(1)(query, size), Math.max(0, Math.ceil(total / size) - 1) * size),
    reply: ({ items }) => ({ json: items }),
  },
  offsets: {
    paging: { ...page, style: "offset", first: 0, position: ["query", "after"] },
    start: after,
    reply: ({ items }) => ({ json: { results: items } }),
  },
  "offsets in a POST body": {
    paging: { style: "offset", position: ["body", "after"], size: ["body", "size"] },
    start: after,
    reply: ({ items, total }) => ({ json: { hits: { total, hits: items } } }),
    told: true,
  },
  cursors: {
    paging: cursor,
    start: after,
    reply: ({ items, end, more }) => ({ json: { lamps: items, meta: { next_cursor: more ? `${end}` : "" } } }),
    told: true,
  },
  "cursors with a flag": {
    paging: { ...cursor, next: ["body", "mark"], more: ["body", "again"] },
    start: after,
    reply: ({ items, end, more }) => ({ json: { items, mark: `${end}`, again: more } }),
    told: true,
  },
  "ids of the last item": {
    paging: { ...cursor, last: ["id"] },
    start: after,
    reply: ({ items }) => ({ json: items }),
  },
  "links in the body": {
    paging: link,
    start: after,
    reply: (at) => ({
      json: { value: at.items, "@odata.nextLink": at.more ? `http://api.test/v1${target(at)}` : null },
    }),
    told: true,
  },
  "relative links": {
    paging: { ...link, base: "/" },
    start: after,
    reply: (at) => ({ json: { lamps: at.items, hasMore: at.more, nextPageUrl: target(at) } }),
    told: true,
  },
  "a Link header and no plan": {
    start: after,
    reply: (at) => ({ json: at.items, headers: at.more ? { link: `</v1${target(at)}>; rel="next"` } : {} }),
    told: true,
  },
  "an ignored page number": {
    paging: page,
    start: () => 0,
    whole: true,
    repeats: true,
    wasted: 2,
    reply: ({ items }) => ({ json: items }),
  },
  "no paging": { start: () => 0, whole: true, reply: ({ items }) => ({ json: items }), told: true },
};

/** An API over `all` whose pages hold `usual` items unless it `obeys` the size, and never more than `cap`. */
export const pagedApi = (style, all, { usual, cap, obeys }) =>
  function answer({ values, link }) {
    if (link && new URL(link).pathname !== "/v1/lamps") throw new Error(`No route ${link}`);
    const query = link ? Object.fromEntries(new URL(link).searchParams) : { ...values.query, ...values.body };
    const size = style.whole ? all.length : Math.min(cap, obeys ? Number(query.size ?? usual) : usual);
    const start = style.start(query, size, all.length);
    const end = Math.min(all.length, start + size);
    return style.reply({ items: all.slice(start, end), start, end, size, total: all.length, more: end < all.length });
  };
