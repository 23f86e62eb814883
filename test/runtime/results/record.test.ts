import { describe, expect, test } from "vitest";
import { countTokens } from "../../../generator/plan/definitions/tokens.ts";
import { summarize } from "../../../templates/runtime/results/summary.ts";
import { idsIn, lamps, stage, withoutHandles } from "./stage.ts";

const story = "Paging is harder than it looks.\n".repeat(40).trim();
const article = {
  id: 41,
  body_markdown: story,
  body_html: `<p>${story}</p>`,
  title: "Paging",
  published: false,
  cover_image: "https://img.example/a.png",
  edited_at: null,
  user: { username: "ana", name: "Ana", website_url: "https://ana.example" },
  labels: [{ name: "api" }, { name: "web" }],
};

describe("one object", () => {
  test("is shown whole when small", async () => {
    const json = { label: null, size: { w: 1 }, lines: [{ sku: "a", qty: 2 }], note: "one\nid: 2" };
    expect((await stage({ json }).call()).text).toBe(
      "label:\nsize.w: 1\nnote:\n```\none\nid: 2\n```\nlines:\n sku|qty\n -|-\n a|2",
    );
  });

  test("shows its main text last, and names what is left out", async () => {
    expect((await stage({ json: article }).call()).text).toBe(
      [
        "id: 41\ntitle: Paging\npublished: false\nuser.username: ana\nlabels.name: api,web",
        ["body_markdown:", "```", story, "```"].join("\n"),
        "Omitted (params.fields): body_html, user.*, cover_image",
      ].join("\n"),
    );
  });

  test("is found inside a wrapper", async () => {
    expect((await stage({ json: { data: article } }).call()).text).toContain(
      "data.title: Paging\ndata.published: false",
    );
  });

  test("has its long text cut, with a cursor to the rest", async () => {
    const results = await stage({ json: { body: `${story.repeat(12)} The end.`, id: 1 } }).walk();
    expect(results[0].text).toMatch(/^id: 1\nbody:\n```\nPaging/);
    expect(results.at(-1).text).toMatch(/The end.\n```$/);
    for (const { text } of results) expect(countTokens(text)).toBeLessThanOrEqual(1500);
  });

  test.each([[article], [lamps(3)]])("is what the cost guard measures (%#)", async (json) => {
    const { call, presentation } = stage({ json });
    expect(summarize(presentation.action, json, presentation.lookup)).toBe((await call()).text);
  });
});

describe("the result of a write", () => {
  const write = {
    risk: "write",
    operation: { method: "POST", path: "/lamps", parameters: [], reply: { status: 200 } },
  };

  test("does not echo a long text, and keeps the reply for a cursor that sends nothing", async () => {
    const { call, follow, sent } = stage({ json: article }, { step: write });
    const { text, cursor } = await call({}, { body: { body_markdown: story } });
    expect(withoutHandles(text)).toBe(
      'id: 41\ntitle: Paging\npublished: false\nFields omitted. More: params={"cursor":"C"}',
    );
    expect((await follow(cursor)).text).toContain("Omitted (params.fields with the same cursor): body_html");
    expect((await follow(cursor, { detail_level: "full" })).text).toBe(JSON.stringify(article));
    expect(sent).toHaveLength(1);
  });

  test("keeps a long text that is the answer", async () => {
    const { text } = await stage({ json: { id: "r1", text: story } }, { step: write }).call({}, { body: { q: "?" } });
    expect(text).toContain(story);
  });

  test("has every item, and no next page", async () => {
    const { call, sent } = stage({ json: { items: lamps(25), next: "/v1/lamps?at=2" } }, { step: write });
    const result = await call();
    expect([idsIn(result).length, result.cursor, sent.length]).toEqual([25, undefined, 1]);
  });

  test("is no error for a field that it lacks", async () => {
    const result = await stage({ json: { id: 1 } }, { step: write }).call({ fields: ["idd"] });
    expect(result).toMatchObject({ isError: false, text: "Done, but fields: no field idd. Did you mean id?\nid: 1" });
  });

  test("is an error that shows which items went through", async () => {
    const json = {
      shipments: [
        { id: "a", status: "OK" },
        { id: "b", status: "FAILED", error: "Not packed" },
      ],
    };
    expect(await stage({ json }, { step: { ...write, failed: "status != 'OK'" } }).call()).toMatchObject({
      isError: true,
      text: "1 of 2 failed (listed first); the other 1 went through.\nid|status|error\n-|-|-\nb|FAILED|Not packed\na|OK|",
    });
  });

  test.each([
    [{ status: 204 }, "Done: POST /lamps (204)"],
    [{ status: 202, json: {} }, "Accepted, and may not be finished: POST /lamps (202)"],
    [
      { status: 201, headers: { location: "/lamps/7", "set-cookie": "a=b" } },
      "Done: POST /lamps (201)\nlocation: /lamps/7",
    ],
  ])("shows the status of the empty reply %j", async (reply, want) => {
    expect((await stage(reply, { step: write }).call()).text).toBe(want);
  });
});

const many = (make) => Array.from({ length: 8000 }, (_, at) => make(at));

test.each([
  ["a list with another key in each element", { id: 1, parts: many((at) => ({ [`key${at}`]: at })) }],
  ["a list of such elements", many((at) => ({ [`key${at}`]: at }))],
  [
    "thousands of links",
    Object.fromEntries(
      many((at) => [`a${at}_url`, `https://a.example/${at}`]).concat([
        ["id", 1],
        ["name", "a"],
      ]),
    ),
  ],
  ["thousands of pages", Object.fromEntries(many((at) => [`a${at}_html`, `<p>${at}</p>`]))],
  ["a row with thousands of fields", [Object.fromEntries(many((at) => [`a${at}`, `text ${at}`]))]],
])("%s takes no long time", async (_, json) => {
  const start = process.cpuUsage();
  expect((await stage({ json }).call()).text).not.toBe("");
  expect(process.cpuUsage(start).user / 1000).toBeLessThan(1500);
});

test("a write shows the id, name and state, and what came out other than it was sent", async () => {
  const json = { ...article, slug: "paging", rating: 5, pages: 3, body: "Short." };
  const { text } = await stage({ json }, { step: { risk: "write" } }).call({}, { body: { rating: 9, pages: 3 } });
  expect(text).toMatch(/^id: 41\ntitle: Paging\npublished: false\nrating: 5\nFields omitted/);
});
