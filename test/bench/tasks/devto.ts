import type { Task } from "../task.ts";

const five = { count: 5, input: ["query", "per_page"] };
const mine = {
  operation: "GET /api/articles/me/published",
  words: "my published articles",
  first: five,
  annotated: { action: "articles.list_mine", args: {} },
};

export const DEVTO_TASKS: Task[] = [
  {
    title: "Views and reactions of my last five articles",
    run: (take) =>
      take({
        ...mine,
        facts: "[].{title: title, page_views_count: page_views_count, public_reactions_count: public_reactions_count}",
      }),
  },
  {
    title: "The week's top five articles for a tag",
    run: (take) =>
      take({
        operation: "GET /api/articles",
        query: { tag: "webdev", top: 7 },
        words: "top articles by tag",
        first: five,
        facts: '[].{title: title, "user.username": user.username, public_reactions_count: public_reactions_count}',
      }),
  },
  {
    title: "Find an article and read it",
    async run(take) {
      const [{ id }] = await take({
        operation: "GET /api/articles/search",
        query: { q: "postgres" },
        words: "search articles",
        facts: "[].{id: id, title: title}",
      });
      await take({
        operation: "GET /api/articles/{id}",
        path: { id },
        words: "get an article",
        facts: "[{title: title, body_markdown: body_markdown}]",
      });
    },
  },
  {
    title: "Publish a draft, given its title",
    async run(take) {
      const drafts = await take({
        operation: "GET /api/articles/me/unpublished",
        words: "my drafts",
        facts: "[].{id: id, title: title}",
      });
      const { id } = drafts.find(({ title }) => title === "What a flaky test taught me");
      await take({
        operation: "PUT /api/articles/{id}",
        path: { id },
        body: { article: { published: true } },
        writes: true,
        words: "publish an article",
        facts: "[{url: url}]",
        annotated: { action: "articles.update", args: { id, published: true } },
      });
    },
  },
  {
    title: "Read the comments on my latest article",
    async run(take) {
      const [{ id }] = await take({ ...mine, first: { ...five, count: 1 }, facts: "[].{id: id, title: title}" });
      await take({
        operation: "GET /api/comments",
        query: { a_id: String(id) },
        words: "comments on an article",
        facts: `[].{"user.username": user.username, body_html: replace(replace(body_html, '<p>', ''), '</p>', '')}`,
        annotated: { action: "articles.comments", args: { id } },
      });
    },
  },
];
