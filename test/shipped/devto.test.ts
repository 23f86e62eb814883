import { expect, test } from "vitest";
import { countTokens } from "../../generator/plan/definitions/tokens.ts";
import { handleIn } from "../support/connect.ts";
import { serve } from "../support/server.ts";
import { standIn } from "./stand-in.ts";

const TOPICS = [
  "Counting tokens",
  "Paging, done right",
  "A gentle start with OAuth",
  "Retries that do no harm",
  "Logs as an interface",
];

/** An author with more articles than the largest page holds. The first is a draft. */
async function author() {
  const articles = Array.from({ length: 1203 }, (_, at) => {
    const title = `${TOPICS[at % TOPICS.length]}, part ${at}`;
    const url = `https://example.com/writer/${title.toLowerCase().replace(/\W+/g, "-")}`;
    const counts = { positive_reactions_count: at % 40, comments_count: at % 7, page_views_count: at * 13 };
    return { id: 2_400_000 + at, title, url, published: at > 0, tag_list: ["api"], body_markdown: "Text", ...counts };
  });
  const server = await standIn("devto", (operation, { path, query, json }) => {
    const [page, size] = [Number(query.get("page") ?? 1), Number(query.get("per_page") ?? 30)];
    const paged = (all) => ({ body: all.slice((page - 1) * size, page * size) });
    const article = articles.find(({ id }) => path.endsWith(`/${id}`));
    if (operation === "GET /api/articles/me/all") return paged(articles);
    if (operation === "GET /api/articles/me/published") return paged(articles.filter(({ published }) => published));
    if (operation === "POST /api/articles") return { status: 201, body: { id: 1, ...json().article } };
    if (operation === "GET /api/articles/{id}") return article.published ? { body: article } : { status: 404 };
    if (operation === "GET /api/articles") return paged(articles.slice(1, 3));
    if (operation === "GET /api/users/by_username") return { body: { id: 7, username: query.get("url") } };
    if (operation === "GET /api/users/{id}") return { body: { id: 7, username: "seven" } };
    if (operation === "POST /api/reactions") return { status: 401, body: { error: "unauthorized" } };
    // As Forem does: absent tags are erased, and front matter wins.
    const { tags = [], ...rest } = json().article;
    Object.assign(article, rest, { tag_list: tags });
    const stated = /^---.*\npublished: (\w+).*\n---/s.exec(article.body_markdown)?.[1];
    return { body: Object.assign(article, stated && { published: stated === "true" }) };
  });
  return { ...server, articles };
}

test("list_mine shows seven fields in at most 85% of the tokens of their JSON", async () => {
  const { call, articles } = await author();
  const { text } = await call("devto_manage_articles", { action: "list_mine" });
  const fields = articles.slice(1, 11).map(({ id, title, published, url, ...counts }) => ({
    ...{ id, title, published, url },
    ...{
      reactions: counts.positive_reactions_count,
      comments: counts.comments_count,
      page_views: counts.page_views_count,
    },
  }));
  expect(text).toContain("all: published=true\nid|title|url|reactions|comments|page_views\n");
  expect(text).toContain(`\n2400001|Paging, done right, part 1|${articles[1].url}|1|1|13\n`);
  expect(countTokens(text)).toBeLessThanOrEqual(0.85 * countTokens(JSON.stringify(fields)));
});

test("create refuses a title that even the oldest article has, and sends no default", async () => {
  const { run, articles, bodiesTo } = await author();
  const refused = await run("articles.create", {
    title: ` ${articles.at(-1).title.toUpperCase()}`,
    body_markdown: "x",
  });
  expect(refused).toMatchObject({ isError: true, text: expect.stringContaining("2401202 already has this title") });
  await run("articles.create", { title: "Fresh", body_markdown: "x", tags: ["a", "b"] });
  expect(bodiesTo("/api/articles")).toEqual([{ article: { title: "Fresh", body_markdown: "x", tags: ["a", "b"] } }]);
});

test("updating a draft shows before and after, and can be undone", async () => {
  const { run, bodiesTo } = await author();
  expect((await run("articles.get", { id: 2_400_000 })).text).toContain("404");
  const updated = await run("articles.update", { id: 2_400_000, title: "Better" });
  expect(updated.text).toContain('title: "Counting tokens, part 0" → "Better"');
  await run("articles.update", { undo: handleIn(updated, "undo") });
  expect(bodiesTo("/api/articles/2400000")).toEqual([
    { article: { title: "Better", tags: ["api"] } },
    { article: { title: "Counting tokens, part 0", tags: ["api"] } },
  ]);
});

test("an update says which fields it could not check", async () => {
  const { text } = await (await author()).run("articles.update", { id: 2_400_001, series: "Paging" });
  expect(text).toMatch(/^Sent, but not checked and not covered by undo: series\n/);
});

test("stats has the real page views, and never a made-up 0", async () => {
  const { run, articles } = await author();
  expect((await run("articles.stats", { id: 2_401_100 })).text).toContain("page_views: 14300");
  articles[5].page_views_count = undefined;
  expect((await run("articles.stats", { id: 2_400_005 })).text).not.toMatch(/page_views: \d/);
  expect((await run("articles.stats", { id: 7 })).text).toBe("None of your articles has the id 7.");
});

test("in mock mode a new draft can be updated, undone and not created twice", async () => {
  const { run } = await serve({ document: "specs/devto.openapi.yaml" });
  const created = await run("articles.create", { title: "Fresh", body_markdown: "Text" });
  expect(created.text).toMatch(/^Mock data\. To go live, set DEVTO_API_KEY\.\n/);
  const [, id] = /^id: (\d+)/m.exec(created.text);
  expect((await run("articles.create", { title: "Fresh", body_markdown: "Text" })).isError).toBe(true);
  const undo = handleIn(await run("articles.update", { id, tags: ["zig"] }), "undo");
  expect((await run("articles.update", { undo })).text).toContain('tags: ["zig"] → []');
});

test("tags can be cleared on purpose, and undo brings them back", async () => {
  const { run, articles } = await author();
  const cleared = await run("articles.update", { id: 2_400_001, tags: [] });
  expect(articles[1].tag_list).toEqual([]);
  await run("articles.update", { undo: handleIn(cleared, "undo") });
  expect(articles[1].tag_list).toEqual(["api"]);
});

test("front matter may not override what was asked for", async () => {
  const { run, articles, requests } = await author();
  const body_markdown = "---\ntitle: Fresh\npublished: true\ntags: a, b\n---\nText";
  const id = 2_400_000;
  for (const [action, params] of [
    ["create", { title: "Fresh" }],
    ["create", { title: "Other", published: true }],
    ["update", { id }],
    ["update", { id, published: true, tags: ["a"] }],
  ])
    expect((await run(`articles.${action}`, { body_markdown, ...params })).text).toContain("front matter");
  expect(requests.filter(({ method }) => method !== "GET")).toEqual([]);
  await run("articles.update", { id, body_markdown, published: true, tags: ["a", "b"] });
  expect(articles[0].published).toBe(true);
  expect((await run("articles.update", { id, published: false })).text).toContain("front matter");
});

test("a user is found by name or by id", async () => {
  const { run } = await author();
  expect((await run("community.get_user", { username: "ana" })).text).toContain("username: ana");
  expect((await run("community.get_user", { username: "7" })).text).toContain("username: seven");
});

test("filters that DEV.to would ignore are refused", async () => {
  const { run } = await author();
  expect((await run("articles.list", { tag: "go", username: "ana" })).text).toContain("would ignore");
  expect((await run("articles.list", { username: "ana", top: 7 })).text).toContain("would ignore");
  expect((await run("articles.list", { tag: "go", top: 7 })).isError).toBe(false);
  expect((await run("articles.list", { username: "ana", state: "all" })).isError).toBe(false);
});

test("a tag can be replaced without consent, since undo restores it", async () => {
  const { run, articles } = await author();
  const updated = await run("articles.update", { id: 2_400_001, tags: ["rest"] });
  expect([articles[1].tag_list, handleIn(updated, "confirm")]).toEqual([["rest"], undefined]);
});
