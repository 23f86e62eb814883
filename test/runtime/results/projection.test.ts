import { describe, expect, test } from "vitest";
import { idsIn, lamps, stage } from "./stage.ts";

/** Makes an item too large to be shown whole. */
const etag = "0f".repeat(300);
const three = (make) => [1, 2, 3].map((n) => ({ ...make(n), etag }));
const textOf = async (json, view = {}, given = {}) => (await stage({ json }, given).call(view)).text;
const headOf = async (json, view = {}) => /^(.*)\n-/m.exec(await textOf(json, view))[1];

describe("the columns of a list", () => {
  const comment = (n) => ({ id_code: `c${n}`, body_html: `<p>${n}</p>`, user: { username: `u${n}`, user_id: n } });
  const line = (n) => ({ id: n, sku: `S${n}`, title: `Lamp ${n}`, quantity: n + 1 });

  test.each([
    [
      "a comment's text, not its replies",
      (n) => ({ ...comment(n), children: [comment(n + 3)] }),
      "id_code|body_html|user.username",
    ],
    [
      "one of two equal counts",
      (n) => ({ id: n, all_likes: n * 7, good_likes: n * 7, reply_count: n * 2 }),
      "id|all_likes|reply_count",
    ],
    [
      "an order's lines and its deadline",
      (n) => ({
        id: n,
        updatedAt: `2026-01-0${n}T10:00:00Z`,
        shipByDate: `2026-02-0${n}T10:00:00Z`,
        lineItems: [line(n)],
      }),
      "id|lineItems.sku|lineItems.title|shipByDate|lineItems.quantity",
    ],
    ["a reason before a kind", (n) => ({ id: n, type: `t${n}`, reason: `r${n}` }), "id|reason|type"],
    [
      "no relative link for a text",
      (n) => ({ id: n, to: `+${n}`, size: n * 9, sub_uris: { a: `/${n}`.repeat(70) } }),
      "id|to|size",
    ],
  ])("hold %s", async (_, make, want) =>
    expect((await headOf(three(make))).slice(0, want.length + 1)).toMatch(
      new RegExp(`^${want.replaceAll("|", "\\|")}\\|?$`),
    ),
  );

  test("cut a date that is context to the day, and say so", async () => {
    const at = (n) => `2026-01-0${n}T10:00:00Z`;
    const named = three((n) => ({ name: `n${n}`, due_at: at(n + 3), created_at: at(n) }));
    expect(await textOf(named)).toMatch(/\nn1\|2026-01-04T10:00:00Z\|2026-01-01\n.*: time of created_at/s);
    expect(await textOf(named, { where: { created_at: ">2025" } })).toContain(at(1));
    expect(await textOf(three((n) => ({ message: `m${n}`, created_at: at(n) })))).toContain(at(1));
  });

  test("lack an error that no item has, unless it is asked for", async () => {
    const json = [{ id: 1, error: null }];
    expect(await textOf(json)).toBe("id\n-\n1");
    expect(await textOf(json, {}, { action: { columns: { id: "id", error: "error" } } })).toBe("id\n-\n1");
    expect(await textOf(json, { fields: ["id", "error"] })).toBe("id|error\n-|-\n1|");
  });
});

test("a record drops another form of a value, but not a value that happens to be equal", async () => {
  const json = {
    tags: ["a", "b"],
    tag_list: "a, b",
    sent_at: "2026-01-02",
    sent_date: "2026-01-02",
    paid_at: "2026-01-02",
    etag,
  };
  expect(await textOf(json)).toMatch(/^tag_list: a, b\nsent_at: 2026-01-02\npaid_at: 2026-01-02\nOmitted/);
});

describe("a map of like objects", () => {
  const stock = { "A-1": { left: 1, price: { net: 5 } }, "B-2": { left: 0, price: { net: 7 } } };
  const table = "key|left|price.net\n-|-|-\nA-1|1|5\nB-2|0|7";

  test("is a list with a key column", async () => {
    const json = { stock, unknown: ["C-3"] };
    expect(await textOf(stock)).toBe(table);
    expect(await textOf(json)).toBe(`unknown: C-3\n${table}`);
    expect(await textOf(json, { where: { left: 0 }, fields: ["key"] })).toBe("key\n-\nB-2\n1 match in all 2.");
    expect(await textOf(json, { detail_level: "full" })).toBe(JSON.stringify(json));
  });

  test("is paged like a list", async () => {
    const json = Object.fromEntries(lamps(25).map(({ id, name }) => [`2026-01-${id}`, { name }]));
    expect(idsIn(await stage({ json }).walk())).toEqual(lamps(25).map(({ id }) => id));
  });

  test("is a table inside a record", async () => {
    const json = { id: 1, stock };
    expect(await textOf(json)).toBe(`id: 1\nstock:\n ${table.replaceAll("\n", "\n ")}`);
    expect(await textOf(json, { where: { left: 1 } })).toBe("key|left|price.net\n-|-|-\nA-1|1|5\n1 match in all 2.");
    expect(await textOf(json, { fields: ["stock.key", "stock.B-2.left"] })).toBe(
      "stock.key: A-1,B-2\nstock.B-2.left: 0",
    );
  });

  test("is read whole by annotated columns", async () =>
    expect(await textOf(stock, {}, { action: { columns: { skus: "keys(@)" } } })).toBe("skus: A-1,B-2"));

  test("is not seen in like fields", async () =>
    expect(await textOf({ head: { ref: "a" }, base: { ref: "b" } })).toBe("head.ref: a\nbase.ref: b"));
});

test("an action's rows replace the ten, and a limit replaces both", async () => {
  const paging = { style: "none", size: ["query", "size"] };
  const { call, sent } = stage({ json: lamps(40) }, { step: { paging }, action: { rows: 25 } });
  expect([idsIn(await call()).length, idsIn(await call({ limit: 3 })).length]).toEqual([25, 3]);
  expect(sent[0].values).toEqual({ query: { size: 25 } });
});
