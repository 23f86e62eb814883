// The kinds of paging: each gives the inputs that a document declares, and a server that answers by them.
export const int = { type: "integer" };
export const text = { type: "string" };
export const token = (at) => Buffer.from(`at:${at}`).toString("base64url");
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

export const convention = (inputs, where, reply, more = {}) => ({
  inputs,
  ...more,
  answer: (given, all, url) => {
    const answer = reply(slice(all, where(given, all)), url, given);
    return answer.body || answer.status ? answer : { body: answer };
  },
});
export const pages = (page, size, reply, { first = 1, schema = int, ...sizes } = {}) =>
  convention(
    { [page]: schema, ...(size && { [size]: int }) },
    (given) => ({ index: (given[page] ?? first) - first, size: given[size], ...sizes }),
    reply,
  );
export const offsets = (offset, size, reply, { first = 0, schema = int, ...sizes } = {}) =>
  convention(
    { [offset]: schema, ...(size && { [size]: int }) },
    (given) => ({ start: Math.max(0, (given[offset] ?? first) - first), size: given[size], ...sizes }),
    reply,
  );
export const tokens = (cursor, size, reply, more = {}) =>
  convention(
    { [cursor]: text, ...(size && { [size]: int }) },
    (given) => ({ start: untoken(given[cursor]), size: given[size] }),
    reply,
    more,
  );
export const links = (reply) => ({
  ...tokens("at", undefined, (at, url) => reply(at, at.next && `${url}?at=${at.next}`)),
  inputs: {},
});
export const plain = ({ items }) => items;
export const post = { method: "post" };
