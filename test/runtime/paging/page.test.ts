import { describe, expect, test } from "vitest";
import { findList } from "../../../templates/model/plan/lists.ts";
import { Refusal } from "../../../templates/model/refusal.ts";
import { readAllPages } from "../../../templates/runtime/paging/all-pages.ts";
import { linkRoot, nextInHeader, resolveLink } from "../../../templates/runtime/paging/links.ts";
import { idsIn, lamps, stage, withoutHandles } from "../results/stage.ts";
import { pagedApi, STYLES } from "./styles.ts";

const numbers = STYLES["page numbers"];
const paged = (count, paging = {}, usual = 30) =>
  stage(pagedApi(numbers, lamps(count), { usual, cap: 1000, obeys: true }), {
    step: { paging: { ...numbers.paging, usual, max: 1000, ...paging } },
  });
const queries = (sent) => sent.map(({ values }) => values.query);

describe("the page size", () => {
  test.each([
    [{}, {}, undefined, 10],
    [{ limit: 20 }, {}, undefined, 20],
    [{ limit: 45 }, {}, { size: 45 }, 45],
    [{ where: { id: ">0" } }, {}, { size: 100 }, 10],
    [{}, { size: 15 }, { size: 15 }, 15],
    [{ limit: 3 }, { size: 15 }, { size: 15 }, 3],
    [{ limit: 45 }, { page: 2 }, { page: 2 }, 45],
  ])("view %j and inputs %j send %j and show %i", async (view, query, sends, shows) => {
    const { call, sent } = paged(200);
    const result = await call(view, Object.keys(query).length > 0 ? { query } : {});
    expect([sent[0].values.query, idsIn(result).length]).toEqual([sends, shows]);
  });

  test("a page is fetched once, and only an empty one ends the list", async () => {
    const { walk, sent } = paged(47);
    expect((await walk()).at(-1).text).toMatch(/\n41-47 of 47\.$/);
    expect(queries(sent)).toEqual([undefined, { page: 2 }, { page: 3 }]);
  });

  test("paging goes on from the caller's own page", async () => {
    expect(idsIn(await paged(12).walk({}, { query: { page: 2, size: 5 } }))).toEqual([6, 7, 8, 9, 10, 11, 12]);
  });
});

test("a Link header offers the next page without fetching it", async () => {
  const headers = { link: '</v1/lamps?at=2>; rel="next"', "x-total-count": "731" };
  const { call, sent } = stage({ json: ["Dawn"], headers });
  expect(withoutHandles((await call()).text)).toBe('value\n-\nDawn\n1 of 731. More: params={"cursor":"C"}');
  expect(sent).toHaveLength(1);
});

test("items that a new one pushed onto the next page are not repeated", async () => {
  const all = lamps(25);
  const answer = ({ values }) => ({
    json: values.query?.page ? all.slice(values.query.page * 10 - 12).slice(0, 10) : all.slice(0, 10),
  });
  expect(idsIn(await stage(answer, { step: { paging: numbers.paging } }).walk())).toEqual(all.map(({ id }) => id));
});

test("an item that an edit moved to the end takes no others with it", async () => {
  const all = lamps(15);
  const answer = ({ values }) => ({ json: values.query?.page ? [...all.slice(10), all[9]] : all.slice(0, 10) });
  expect(idsIn(await stage(answer, { step: { paging: numbers.paging } }).walk())).toEqual(all.map(({ id }) => id));
});

test("a list that runs from high to low goes on before its last id", async () => {
  const all = lamps(25).reverse();
  const paging = { style: "cursor", position: ["query", "after"], before: ["query", "before"], last: ["id"] };
  const answer = ({ values }) => ({ json: all.filter(({ id }) => id < (values.query?.before ?? 99)).slice(0, 10) });
  expect(idsIn(await stage(answer, { step: { paging } }).walk())).toEqual(all.map(({ id }) => id));
});

describe("a next page that fails", () => {
  const failing = (status) =>
    stage(
      ({ values }) => {
        if (values.query?.page) throw new Refusal(`HTTP ${status}`, { status });
        return { json: lamps(3) };
      },
      { step: { paging: numbers.paging } },
    );

  test("ends the list when it lies past the end", async () => {
    expect((await failing(404).call()).text).toBe("id|name\n-|-\n1|lamp-1\n2|lamp-2\n3|lamp-3");
  });

  test("leaves the items at hand, and a cursor that tries again", async () => {
    const { call, follow } = failing(503);
    const result = await call();
    expect(result.text).toContain("3|lamp-3\nThe next page failed: HTTP 503");
    await expect(follow(result.cursor)).rejects.toThrow("HTTP 503");
  });
});

describe("readAllPages", () => {
  test("asks for the largest page", async () => {
    const { step, send, sent } = paged(1003);
    expect(await readAllPages({ step, values: {} }, send)).toHaveLength(1003);
    expect(queries(sent)).toEqual([{ size: 1000 }, { size: 1000, page: 2 }, { size: 1000, page: 3 }]);
  });

  test.each([
    [paged(1001, { max: 1 }), "it has more than 1000 pages"],
    [stage({ json: { items: lamps(2), has_more: true } }), "more than the 2 items that can be reached"],
    [stage({ json: { id: 1 } }), "its reply is no list"],
  ])("refuses to return a part (%#)", async ({ step, send }, cause) => {
    await expect(readAllPages({ step, values: {} }, send)).rejects.toThrow(cause);
  });
});

test.each([
  ["/returns?t=1", "/sellers/v2", "/gate/sellers/v2/returns?t=1"],
  ["/v2/returns?t=1", "/sellers/v2", "/gate/sellers/v2/returns?t=1"],
  ["/sellers/v2/returns?t=1", "/sellers/v2", "/gate/sellers/v2/returns?t=1"],
  ["v2/other/?t=1", "/sellers", "/gate/sellers/v2/other/?t=1"],
  ["/v2/returns/?t=1", undefined, "/gate/sellers/v2/returns/?t=1"],
  ["?t=1", "/sellers", "/gate/sellers/v2/returns?t=1"],
  ["/elsewhere?t=1", undefined, "/elsewhere?t=1"],
])("the link %s under %s leads to %s", (link, base, path) => {
  const from = "http://api.test/gate/sellers/v2/returns?source=a";
  expect(resolveLink(link, from, base && linkRoot(from, "/sellers/v2/returns", base))).toBe(`http://api.test${path}`);
});

test.each([
  ['<a?x=1,2>; rel="prev", <b>; title="x"; rel="last next"', "b"],
  ["<b>; rel=next", "b"],
  ['<a>; rel="prev"', null],
  ['<a>; rel="preload"', undefined],
])("the Link header %s gives %s", (header, want) => expect(nextInHeader(header)).toBe(want));

test.each([
  [{ total_count: 2, items: [{}] }, ["items"]],
  [{ ok: true, members: [{}], errors: [] }, ["members"]],
  [{ data: { orders: [] } }, ["data", "orders"]],
  [{ _embedded: { orders: [{}] }, _links: {}, page: { size: 1 } }, ["_embedded", "orders"]],
  [{ id: 1, title: "Bug", labels: [{}] }, undefined],
  [{ data: { id: 1, lines: [{}] } }, undefined],
  [{ order_id: "a", items: [{}] }, undefined],
  [{ status: "ok", scopes: ["read"] }, undefined],
  [{ users: [{}], teams: [{}] }, undefined],
])("the list of %j is at %j", (json, path) => expect(findList(json, false)).toEqual(path));
