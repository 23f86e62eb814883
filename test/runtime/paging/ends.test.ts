import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const numbered = (count) => Array.from({ length: count }, (_, id) => ({ id: id + 1 }));

/** What a program gets for the length of a list that takes these number inputs. */
async function countOf(inputs, answer) {
  const parameters = inputs.map((name) => ({ name, in: "query", schema: { type: "integer" } }));
  const api = await loopback(({ url }) => {
    const query = [...new URL(url, "http://localhost").searchParams];
    return answer(Object.fromEntries(query.map(([name, value]) => [name, Number(value)])));
  });
  const document = documentWith({ "/lamps": { get: { parameters } } });
  const { call } = await serve({ document, env: { TEST_BASE_URL: api.url } });
  return (await call("test_run", { code: '(await api("GET /lamps")).length' })).text;
}

/** Pages of at most 37, and a 404 for any that starts at `refusedFrom` or later. */
const refusing = (count, refusedFrom) => (query) => {
  const size = Math.min(query.limit ?? 37, 37);
  const start = query.offset ?? ((query.page ?? 1) - 1) * size;
  return start >= refusedFrom ? { status: 404 } : { body: numbered(count).slice(start, start + size) };
};

test.each([
  [["page", "limit"], 37, /^37$/],
  [["offset"], 37, /^37$/],
  [["page", "limit"], 90, /has more than the 37/],
  [["offset"], 90, /has more than the 37/],
  [["page"], 90, /may have more than 37 items: it refused the next page/],
])("with %j and %d items, a 404 after the first page is checked", async (inputs, count, want) => {
  expect(await countOf(inputs, refusing(count, 37))).toMatch(want);
});

test.each([
  [90, 20, /has more than the 20/],
  [90, 13, /has more than the 13/],
  [13, 13, /^13$/],
])("%d items, of which a size past the maximum gives %d", async (count, usual, want) => {
  const answer = ({ limit }) => ({ body: numbered(count).slice(0, limit <= 50 ? limit : usual) });
  expect(await countOf(["limit"], answer)).toMatch(want);
});

test("errors beside the data of a later page are no success", async () => {
  const answer = ({ offset = 0 }) => ({
    body: { data: numbered(25).slice(offset, offset + 10), errors: offset === 10 ? [{ message: "Shard down" }] : [] },
  });
  expect(await countOf(["offset"], answer)).toContain("partly failed: Shard down");
});
