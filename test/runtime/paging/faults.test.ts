import fc from "fast-check";
import { expect, test } from "vitest";
import { planList } from "../../../generator/plan/paging/paging.ts";
import { Refusal } from "../../../templates/model/refusal.ts";
import { readAllPages } from "../../../templates/runtime/paging/all-pages.ts";
import { idsIn, lamps, stage } from "../results/stage.ts";

const text = { type: "string" };
const number = { type: "integer" };
const token = (at) => (at === undefined ? undefined : `t${at}`);
const untoken = (value) => Number(value?.slice(1) ?? 0);

/** The inputs that a document declares, the page that a request names, and the reply. `next` is a page's index. */
const APIS = {
  "pages from 0": [{ page: number }, ({ page = 0 }) => page, (items) => ({ json: items })],
  "a described page number": [
    { p: { ...number, description: "Page number" } },
    ({ p = 1 }) => p - 1,
    (items) => ({ json: { items } }),
  ],
  "a total that counts the page": [
    { page: number },
    ({ page = 1 }) => page - 1,
    (items) => ({ json: { items, total: items.length } }),
  ],
  "a true total": [
    { page: number },
    ({ page = 1 }) => page - 1,
    (items, _, total) => ({ json: items, headers: { "x-total-count": `${total}` } }),
  ],
  "a bookmark": [
    { bookmark: text },
    ({ bookmark }) => untoken(bookmark),
    (items, next) => ({ json: { items, bookmark: token(next) ?? null } }),
    true,
  ],
  "an opaque offset": [
    { offset: text },
    ({ offset }) => untoken(offset),
    (data, next) => ({ json: { data, next_page: next === undefined ? null : { offset: token(next) } } }),
    true,
  ],
  "a key that is an object": [
    { ExclusiveStartKey: { type: "object" } },
    ({ ExclusiveStartKey }) => ExclusiveStartKey?.at ?? 0,
    (Items, at) => ({ json: { Items, ...(at && { LastEvaluatedKey: { at } }) } }),
    true,
  ],
  "a continuation header": [
    { "x-acme-continuation": text },
    (query) => untoken(query["x-acme-continuation"]),
    (items, next) => ({ json: items, headers: next ? { "x-acme-continuation": token(next) } : {} }),
    true,
  ],
  "a cursor that only the reply tells of": [
    { key: text },
    ({ key }) => untoken(key),
    (items, next) => ({ json: { items, next_key: token(next) ?? null } }),
    true,
  ],
};

const FAULTS = {
  400: () => {
    throw new Refusal("HTTP 400", { status: 400 });
  },
  500: () => {
    throw new Refusal("HTTP 500", { status: 500 });
  },
  error: () => ({ json: { error: "try later" } }),
  message: () => ({ json: { message: "try later" } }),
  "not ok": () => ({ json: { ok: false, items: [] } }),
};

function staged(inputs, answer) {
  const parameters = Object.entries(inputs).map(([name, schema]) => ({ name, in: "query", schema }));
  const operation = { method: "GET", path: "/lamps", parameters, security: [], reply: { status: 200 } };
  return stage(({ values }) => answer(values.query ?? {}, values), {
    step: { operation, ...planList(operation, () => undefined) },
  });
}

const situation = fc.record({
  size: fc.constantFrom(10, 20, 50),
  fills: fc.array(fc.constantFrom(1, 1, 0.3, 0), { minLength: 1, maxLength: 6 }),
  sharedIds: fc.boolean(),
  fault: fc.option(fc.tuple(fc.constantFrom(...Object.keys(FAULTS)), fc.integer({ min: 1, max: 4 }))),
});

test.each(Object.entries(APIS))("%s: a part is never called whole", async (_, [inputs, indexOf, reply, points]) => {
  const property = fc.asyncProperty(situation, async ({ size, fills, sharedIds, fault }) => {
    // Only a page that points to the next can be empty in the middle of a list.
    const lengths = [1, ...fills].map((fill) => Math.round(size * fill)).filter((length) => points || length > 0);
    const all = lamps(lengths.reduce((a, b) => a + b)).map((lamp) =>
      sharedIds ? { ...lamp, id: lamp.id % size } : lamp,
    );
    const rest = [...all];
    const pages = lengths.map((length) => rest.splice(0, length));
    const { step, send, walk } = staged(inputs, (query) => {
      const at = indexOf(query);
      if (at === fault?.[1]) return FAULTS[fault[0]]();
      return reply(pages[at] ?? [], at + 1 < pages.length ? at + 1 : undefined, all.length);
    });
    const check = (read, want) =>
      read.then(
        (got) => expect(got).toEqual(want),
        (error) => expect([error instanceof Refusal, fault !== null]).toEqual([true, true]),
      );
    const numbers = all.map((_, at) => at + 1);
    await check(readAllPages({ step, values: {} }, send), all);
    await check(walk().then(idsIn), numbers);
    await check(walk({ where: { name: all.at(-1).name } }).then(idsIn), [all.length]);
  });
  await fc.assert(property, { seed: 11, numRuns: Number(process.env.PAGING_RUNS ?? 20) });
});

const all = lamps(230);
const from = (at) => all.slice(at, at + 20);

test.each([
  ["prefixed inputs", { sys_offset: number, sys_limit: number }, ({ sys_offset = 0 }) => ({ json: from(sys_offset) })],
  [
    "an inclusive max_id",
    { max_id: number, since_id: number },
    ({ max_id = 230 }) => ({ json: all.slice(0, max_id).reverse().slice(0, 20) }),
  ],
  [
    "Content-Range",
    {},
    (_, { header }) => {
      const at = Number(/\d+/.exec(header?.Range ?? "0"));
      return { json: from(at), headers: { "content-range": `items ${at}-${at + from(at).length - 1}/230` } };
    },
  ],
])("%s: every item is read", async (_, inputs, answer) => {
  const { step, send } = staged(inputs, answer);
  expect(await readAllPages({ step, values: {} }, send)).toHaveLength(230);
});

test("a token that never changes is followed while it brings new items", async () => {
  let at = -20;
  const { step, send } = staged({ cursor: text }, () => {
    at += 20;
    return { json: { items: from(at), next_cursor: "same" } };
  });
  expect(await readAllPages({ step, values: {} }, send)).toEqual(all);
});

test.each([
  ["ignores the page", { page: number }],
  ["caps its only input", { limit: number }],
  ["gives no cursor", { cursor: text }],
])("an API that %s is not taken for whole", async (_, inputs) => {
  const { step, send, walk } = staged(inputs, () => ({ json: lamps(50) }));
  await expect(readAllPages({ step, values: {} }, send)).rejects.toThrow("may have more than 50 items");
  expect((await walk()).at(-1).text).toContain("The API may have more");
});

test("a cart's total is no count", async () => {
  const { call } = stage({ json: { items: [{ sku: "a", quantity: 2, price: 21 }], total: 42 } });
  expect((await call()).text).not.toMatch(/of 42|more/);
});

test("a list inside a record has a cursor, and heeds limit and where", async () => {
  const { call, walk } = stage({ json: { id: 7, name: "Shelf", total: 999, content: lamps(162) } });
  expect(idsIn(await walk())).toEqual(lamps(162).map(({ id }) => id));
  expect(idsIn(await call({ limit: 15 }))).toHaveLength(15);
  expect((await call({ where: { id: 60 } })).text).toMatch(/lamp-60.*1 match in all 162\./s);
});

test("a short list is shown whole, with its count", async () => {
  const { call } = stage({ json: lamps(13) });
  expect((await call()).text).toMatch(/lamp-13\n13 in all\.$/);
  expect(idsIn(await call({ limit: 10 }))).toHaveLength(10);
});

test("each list inside a record has its own cursor, and where finds the one with its field", async () => {
  const shades = lamps(30).map(({ id }) => ({ id, colour: `tone-${id}` }));
  const { call } = stage({ json: { id: 7, name: "Shelf", content: lamps(62), shades } });
  expect((await call()).text).toMatch(/content: More: .*\nshades: More: /);
  expect((await call({ where: { colour: "tone-28" } })).text).toContain("1 match in all 30.");
});

test("a filter that takes a number is not taken for the page", async () => {
  const { step, send } = staged({ shelf: number }, ({ shelf = 1 }) => ({
    json: { items: from(shelf * 20), total: 100 + shelf },
  }));
  await expect(readAllPages({ step, values: {} }, send)).rejects.toThrow("more than the 20 items");
});

test("items without ids come once from an API that gives all of them when no page is named", async () => {
  const names = lamps(60).map(({ name }) => ({ name }));
  const { step, send } = staged({ page: { ...number, default: 1 } }, ({ page }) => ({
    json: page ? names.slice((page - 1) * 50, page * 50) : names,
  }));
  expect(await readAllPages({ step, values: {} }, send)).toEqual(names);
});

test.each([
  [{ code: 500, message: "busy", data: null }, false],
  [{ code: 429, message: "slow down", data: [] }, false],
  [{ code: 0, message: "fine", errcode: 45009, data: [] }, false],
  [{ code: 0, message: "fine", data: null }, true],
  [{ code: 0, message: "No more results", data: [] }, true],
])("a later page of %j ends the list: %s", async (later, ends) => {
  const { step, send } = staged({ page: { ...number, default: 1 } }, ({ page }) => ({
    json: page ? later : { code: 0, message: "fine", data: from(0) },
  }));
  const read = expect(readAllPages({ step, values: {} }, send));
  await (ends ? read.resolves.toHaveLength(20) : read.rejects.toThrow("next page is no list"));
});
