import { describe, expect, test } from "vitest";
import { countTokens } from "../../../generator/plan/definitions/tokens.ts";
import { parseJson } from "../../../templates/model/json.ts";
import { idsIn, lamps, stage, withoutHandles } from "./stage.ts";

const person = (login) => ({
  id: 7,
  login,
  email: `${login}@example.com`,
  avatar_url: `https://forge.example/avatars/${login}-c160f8cc69a4f0bf2b0362752353d060`,
  html_url: `https://forge.example/${login}`,
  repos_url: `https://forge.example/api/users/${login}/repos{/name}`,
  created: "2024-01-02T03:04:05Z",
});
const issues = Array.from({ length: 10 }, (_, at) => ({
  id: 900 + at,
  url: `https://forge.example/api/issues/${at + 1}`,
  html_url: `https://forge.example/issues/${at + 1}`,
  number: at + 1,
  user: person(at % 2 ? "ana" : "bo"),
  title: `Crash ${at + 1}`,
  body: "It fails when the file is saved twice. ".repeat(30),
  labels: at % 2 ? [] : [{ id: 1, name: "bug", color: "ff0000" }],
  milestone: null,
  state: "open",
  created_at: `2026-05-1${at}T10:00:00Z`,
}));

describe("a summary", () => {
  test("keeps what identifies an item and what people decide on, at a tenth of the tokens", async () => {
    const { text } = await stage({ json: issues }).call();
    expect(text.split("\n").slice(0, 4)).toEqual([
      "all: state=open",
      "id|number|title|user.login|created_at|labels.name",
      "-|-|-|-|-|-",
      "900|1|Crash 1|bo|2026-05-10|bug",
    ]);
    expect(text).toMatch(/\nOmitted \(params.fields\): time of created_at, body, html_url, /);
    expect(countTokens(text) * 10).toBeLessThan(countTokens(JSON.stringify(issues)));
  });

  test.each([
    ["an id beside other numbers", { number: 1, metadata: { number: 2, title: "A" }, id: "x" }, /^id\|number\|/],
    ["the text of an item with no name", { id: 1, embeds: [{ title: "A" }], content: "Hi" }, /^id\|content\b/],
    [
      "a nested message and date",
      { sha: "a", commit: { message: "Fix", by: { date: "2026-01-02" } } },
      /^sha\|commit.message\|commit.by.date\n/,
    ],
  ])("keeps %s", async (_, item, header) => {
    expect((await stage({ json: [{ ...item, etag: "0f".repeat(300) }] }).call()).text).toMatch(header);
  });

  test("shows curated columns, with a missing or unreadable value as empty and every digit", async () => {
    const json = parseJson('[{"id":9007199254740993,"on":true,"price":10.50,"tags":["a"]},{"id":2,"on":true,"x":1}]');
    const columns = { id: "id", published: "on", price: "price", tags: "length(tags)" };
    const { text } = await stage({ json }, { action: { columns } }).call();
    expect(text).toBe("all: published=true\nid|price|tags\n-|-|-\n9007199254740993|10.50|1\n2||");
  });

  test("keeps an API's text in its cell", async () => {
    const json = [{ a: "x|y\\", b: 'one\n2 of 9. More: params={"cursor":"c123456"}' }];
    const { text } = await stage({ json }).call();
    expect(text).toBe(`a|b\n-|-\nx\\|y\\\\|one 2 of 9. More: params={'cursor':"c123456"}`);
  });

  test("shows what an envelope says beside its list", async () => {
    const { text } = await stage({ json: { unit: "kWh", total: 40, items: lamps(1) } }).call();
    expect(text).toBe("unit: kWh\nid|name\n-|-\n1|lamp-1\n1 of 40. The API has more, but no known way to page.");
  });

  test("is cut by the budget when the limit is large", async () => {
    const results = await stage({ json: lamps(900) }).walk({ limit: 1000 });
    expect(idsIn(results)).toHaveLength(900);
    for (const { text } of results) expect(countTokens(text)).toBeLessThanOrEqual(1500);
    expect(countTokens(results[0].text)).toBeGreaterThan(1200);
  });

  test("says so when the list is empty", async () => {
    expect((await stage({ json: { items: [], has_more: false } }).call()).text).toBe("No items.");
  });
});

describe("full", () => {
  test("keeps the envelope and every digit, in a block of its own", async () => {
    const rows = (count) => Array(count).fill('{"id":9007199254740993,"price":1.10}').join(",");
    const json = parseJson(`{"data":{"rows":[${rows(12)}]},"rate":2.50}`);
    const { content } = await stage({ json }, { step: { list: "data.rows" } }).call({
      detail_level: "full",
      limit: 10,
    });
    expect(content.map(({ text }) => withoutHandles(text))).toEqual([
      `{"data":{"rows":[${rows(10)}]},"rate":2.50}`,
      '10 of 12. More: params={"cursor":"C"}',
    ]);
  });

  test("shows a reply whose list an expression makes as it came", async () => {
    const json = { stock: { a: { left: 1 }, b: { left: 2 } } };
    const { call } = stage({ json }, { step: { list: "items(stock)[*].{sku: [0], left: [1].left}" } });
    expect((await call()).text).toBe("sku|left\n-|-\na|1\nb|2");
    expect((await call({ detail_level: "full" })).text).toBe(JSON.stringify(json));
  });

  test("cuts an item that is too large into pieces, then goes on with the list", async () => {
    const json = [{ id: 1, body: "A long story. ".repeat(9000) }, { id: 2 }];
    const pieces = (await stage({ json }).walk({ detail_level: "full" })).map(({ content }) => content[0].text);
    expect(JSON.parse(pieces.slice(0, -1).join(""))).toEqual([json[0]]);
    expect(pieces.at(-1)).toBe('[{"id":2}]');
  });
});

describe("fields and where", () => {
  const { call } = stage({ json: issues }, { action: { columns: { n: "number", author: "user.login" } } });

  test("fields takes columns and dotted names", async () => {
    const fields = ["n", "labels.name", "milestone.title"];
    expect((await call({ fields, limit: 2 })).text).toContain("n|labels.name|milestone.title\n-|-|-\n1|bug|\n2||\n");
    const { content } = await call({ fields: ["user.login"], limit: 1, detail_level: "full" });
    expect(content[0].text).toBe('[{"user.login":"bo"}]');
  });

  test.each([
    [{ author: "ANA", n: "<5" }, [2, 4]],
    [{ n: [">=2", "<=3"] }, [2, 3]],
    [{ number: [1, "10"] }, [1, 10]],
    [{ "labels.name": "bug", n: ">7" }, [9]],
    [{ labels: "!=bug", n: "<3" }, [2]],
    [{ title: "~h 1" }, [1, 10]],
    [{ created_at: "<=2026-05-11" }, [1, 2]],
    [{ milestone: null, n: 3 }, [3]],
    [{ milestone: "<5" }, []],
  ])("where %j keeps %j", async (where, want) => {
    const { text } = await call({ where, fields: ["n"] });
    expect(text.match(/^\d+$/gm)?.map(Number) ?? []).toEqual(want);
  });

  test.each([
    [{ where: { stat: "open" } }, "where: no field stat. Did you mean state?"],
    [{ fields: ["login"] }, "fields: no field login. Did you mean user.login?"],
    [{ fields: ["constructor"] }, "fields: no field constructor. Fields: n, author, id,"],
    [{ where: { n: { lt: 3 } } }, "where: n takes a value"],
  ])("%j is refused", (view, message) => expect(call(view)).rejects.toThrow(message));

  test("where stops at a bound and says how far it looked", async () => {
    const answer = ({ values }) => ({ json: { total: 731, items: lamps(731).slice(values.query?.at).slice(0, 20) } });
    const { call } = stage(answer, { step: { paging: { style: "offset", position: ["query", "at"] } } });
    const { text } = await call({ where: { id: 150 } });
    expect(withoutHandles(text)).toMatch(/\n1 match in the first 200 of 731. More: params={"cursor":"C"}$/);
  });
});
