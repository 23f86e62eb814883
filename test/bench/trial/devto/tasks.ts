import { total } from "../data.ts";
import type { Task } from "../task.ts";
import { ME } from "./api.ts";

const DRAFT = "What a flaky test taught me";
const mine = ({ articles }) => articles.filter(({ author, published }) => author === ME && published);
const tagged = (send, tag: string) =>
  send("GET /api/articles/me/published?per_page=1000").then((all) =>
    all.filter(({ tag_list }) => tag_list.includes(tag)),
  );
const renamed = (tags: string[]): string[] => tags.map((tag) => (tag === "js" ? "javascript" : tag));

export const DEVTO_TASKS: Task[] = [
  {
    id: "my-views",
    text: "How many views and reactions did each of my last five published articles get? Give their titles too.",
    says: (state) =>
      mine(state)
        .slice(0, 5)
        .flatMap(({ title, views, reactions }) => [title, views, reactions]),
    solve: (send) => send("GET /api/articles/me/published?per_page=5"),
  },
  {
    id: "top-of-week",
    text: "What are the top five webdev articles of the last seven days? Give each one's title, author and number of reactions.",
    says: ({ articles }) =>
      articles
        .filter(({ published, age, tags }) => published && age <= 7 && tags.includes("webdev"))
        .sort((a, b) => b.reactions - a.reactions)
        .slice(0, 5)
        .flatMap(({ title, author, reactions }) => [title, author, reactions]),
    solve: (send) => send("GET /api/articles?tag=webdev&top=7&per_page=5"),
  },
  {
    id: "find-and-read",
    text: "Somebody wrote an article on why their Postgres queries got slow. Find it and tell me what the fix was.",
    says: () => ["autovacuum_vacuum_scale_factor", "0.02"],
    solve: async (send) => send(`GET /api/articles/${(await send("GET /api/articles/search?q=postgres"))[0].id}`),
  },
  {
    id: "publish-draft",
    text: `Publish my draft "${DRAFT}" and give me its link.`,
    says: () => ["/asha/what-a-flaky-test-taught-me"],
    change({ articles }) {
      articles.find(({ title }) => title === DRAFT).published = true;
    },
    async solve(send) {
      const { id } = (await send("GET /api/articles/me/unpublished")).find(({ title }) => title === DRAFT);
      return send(`PUT /api/articles/${id}`, { article: { published: true } });
    },
  },
  {
    id: "read-comments",
    text: "Who commented on my latest published article, and what did they say? Quote them.",
    says: (state) => mine(state)[0].comments.flatMap(({ author, text }) => [author, text.slice(0, -1)]),
    solve: async (send) => send(`GET /api/comments?a_id=${(await send("GET /api/articles/me/published"))[0].id}`),
  },
  {
    id: "loop-views",
    text: "How many of my published articles are tagged devops, and how many views do they have in total?",
    says(state) {
      const found = mine(state).filter(({ tags }) => tags.includes("devops"));
      return [found.length, total(found.map(({ views }) => views))];
    },
    solve: (send) =>
      tagged(send, "devops").then((found) => [found.length, total(found.map((each) => each.page_views_count))]),
  },
  {
    id: "loop-retag",
    text: 'On all my published articles that are tagged "js", replace that tag with "javascript". Keep their other tags, in the same order.',
    change(state) {
      for (const article of mine(state)) article.tags = renamed(article.tags);
    },
    async solve(send) {
      for (const { id, tag_list } of await tagged(send, "js"))
        await send(`PUT /api/articles/${id}`, { article: { tags: renamed(tag_list) } });
    },
  },
];
