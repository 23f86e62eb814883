import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";
import { idsIn, lamps } from "./stage.ts";

const integer = (name) => ({ name, in: "query", schema: { type: "integer" } });
const all = lamps(23);

async function walk(run, key, params) {
  const results = [await run(key, params)];
  for (let cursor = handleIn(results[0], "cursor"); cursor; cursor = handleIn(results.at(-1), "cursor"))
    results.push(await run(key, { cursor }));
  return results;
}

test("a client pages through an API that caps its page size", async () => {
  const api = await loopback(({ query }) => {
    const start = (Number(query.get("page") ?? 1) - 1) * 7;
    return { body: all.slice(start, start + 7), headers: { "x-total-count": "23" } };
  });
  const document = documentWith({ "/lamps": { get: { parameters: [integer("page"), integer("per_page")] } } });
  const { run } = await serve({ document, env: { TEST_BASE_URL: api.url } });
  expect(idsIn(await walk(run, "GET /lamps", { limit: 20 }))).toEqual(all.map(({ id }) => id));
  expect(api.requests.map(({ query }) => [query.get("page"), query.get("per_page")])).toEqual(
    [null, "1", "2", "3", "4"].map((page) => [page, "20"]),
  );
});

test("a POST search goes on by GET along a relative link", async () => {
  const api = await loopback(({ query }) => {
    const at = Number(query.get("token"));
    return { body: { lamps: all.slice(at, at + 20), hasMore: at === 0, nextPageUrl: "/v3/lamps/search?token=20" } };
  });
  const document = documentWith({ "/shop/v3/lamps/search": { post: {} } });
  const { run } = await serve({ document, env: { TEST_BASE_URL: `${api.url}/gate` } });
  expect(idsIn(await walk(run, "POST /shop/v3/lamps/search"))).toEqual(all.map(({ id }) => id));
  expect(api.requests.map(({ method, url }) => `${method} ${url}`)).toEqual([
    "POST /gate/shop/v3/lamps/search",
    "GET /gate/shop/v3/lamps/search?token=20",
  ]);
});
