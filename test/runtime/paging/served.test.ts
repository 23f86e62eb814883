import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";
import { idsIn, lamps } from "../results/stage.ts";

const all = lamps(23);

/** Every result of a walk over `GET /lamps`, whose document names these integer inputs and no reply. */
async function walk(defaults, answer, annotations = undefined) {
  const api = await loopback(({ query }) => ({ body: answer((name, usual = 0) => Number(query.get(name) ?? usual)) }));
  const parameters = Object.entries(defaults).map(([name, usual]) => ({
    name,
    in: "query",
    schema: { type: "integer", default: usual ?? undefined },
  }));
  const document = documentWith({ "/lamps": { get: { parameters } } });
  const { run } = await serve({ document, annotations, env: { TEST_BASE_URL: api.url } });
  const results = [await run("GET /lamps")];
  for (let cursor = handleIn(results[0], "cursor"); cursor; cursor = handleIn(results.at(-1), "cursor"))
    results.push(await run("GET /lamps", { cursor }));
  return { results, requests: api.requests };
}

const from = (start, size = 10) => all.slice(start, start + size);
const page = (sent, size) => from((sent("page", 1) - 1) * size, size);
const numbered = { page: 1, per_page: 30 };
const after = (start) => (start + 10 < all.length ? String(start + 10) : undefined);

test.each([
  ["pages smaller than the document says", numbered, (sent) => page(sent, 7)],
  ["small pages with a total", numbered, (sent) => ({ total: 23, items: page(sent, 4) })],
  ["a list beside another array", numbered, (sent) => ({ users: [{ id: 0 }], lamps: page(sent, 12) })],
  [
    "a total that counts only the page",
    { cursor: null },
    (sent) => ({ total: from(sent("cursor")).length, data: from(sent("cursor")), next: after(sent("cursor")) }),
  ],
  [
    "links with relations",
    {},
    (sent) => ({
      lamps: from(sent("at")),
      links: after(sent("at")) ? [{ rel: "next", href: `/lamps?at=${after(sent("at"))}` }] : [],
    }),
  ],
  ["the last id", { since_id: null }, (sent) => from(sent("since_id"))],
  [
    "a cursor named after",
    { after: null },
    (sent) => ({ results: from(sent("after")), paging: { next: { after: after(sent("after")) } } }),
  ],
])("%s: each item comes once", async (_, defaults, answer) => {
  const { results } = await walk(defaults, answer);
  // The list comes whole where it is known in time to be short.
  expect([[23], [10, 10, 3]]).toContainEqual(results.map((result) => idsIn(result).length));
  expect(idsIn(results)).toEqual(all.map(({ id }) => id));
});

test("a short first page is the last when the annotation file names the size", async () => {
  const list = { operation: "GET /lamps", paging: { size: "per_page" } };
  const { requests } = await walk(numbered, () => lamps(7), { tools: { lamps: { actions: { list } } } });
  expect(requests).toHaveLength(1);
});

test.each([
  [{ limit: 10 }, lamps(10), "The API may have more: it may cut the list here."],
  [{}, { data: lamps(5), next_cursor: "x" }, "5 shown. The API has more, but no known way to page."],
])("a list that cannot be paged does not pass for whole (%#)", async (defaults, reply, footer) => {
  const { results } = await walk(defaults, () => reply);
  expect(results.at(-1).text.split("\n").at(-1)).toBe(footer);
});

test.each([
  [{ start: "2026-01-01", meta: { unit: "kWh" }, data: lamps(1) }, 'start: 2026-01-01\nmeta: {"unit":"kWh"}\nid|name'],
  [{ success: false, data: [] }, "The API reports a failure"],
  [{ total: 4500, currency: "INR", items: lamps(1) }, "total: 4500\ncurrency: INR\nitems:"],
])("what only sounds like paging is shown: %j", async (reply, start) => {
  const { results } = await walk({}, () => reply);
  expect(results[0].text.slice(0, start.length)).toBe(start);
});

test("a page with no one list says how to turn it", async () => {
  const { results } = await walk(numbered, () => ({ posts: all, users: all }));
  expect(results[0].content[0].text).toBe("One page; params.page gives others.");
});
