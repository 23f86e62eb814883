// A stand-in for the articles, comments and totals of DEV.to, in the shapes of specs/devto.openapi.yaml.
import { picker, times, total } from "../data.ts";
import { openStandIn, refuse } from "../stand-in.ts";

export const ME = "asha";
const SUBJECTS =
  "CSS grid,Rust lifetimes,Docker layers,React hooks,Git bisect,Web fonts,Type guards,Edge caching,Queue workers,Feature flags,Shell scripts,Code review,Log levels".split(
    ",",
  );
const ANGLES =
  "in ten minutes,for the impatient,the hard way,revisited,at scale,without tears,from scratch,in production,by example".split(
    ",",
  );
const PARAGRAPH =
  "I started with the smallest case that showed the problem, changed one thing at a time, and wrote down what I saw. ";
const REMARKS = [
  "Could you add a diagram?",
  "This saved my afternoon.",
  "The second snippet has a typo.",
  "Does it work on Windows?",
];
const NOW = Date.parse("2027-01-05T09:00:00Z");
const DAY = 86_400_000;

function firstState() {
  const pick = picker(77);
  const articles = times(117, (at) => ({
    id: 2_104_900 - at * 37,
    title: `${SUBJECTS[at % SUBJECTS.length]} ${ANGLES[at % ANGLES.length]}`,
    author: at % 3 === 0 ? pick(["bruno", "chen", "dalia", "emeka"]) : ME,
    published: ![4, 20, 41].includes(at),
    age: at < 30 ? at * 0.3 + 0.1 : at * 3,
    tags: [pick(["webdev", "webdev", "devops", "beginners"]), pick(["tutorial", "js", "career", "testing", "tooling"])],
    views: 300 + ((at * 7919) % 9000),
    reactions: 11 + ((at * 131) % 401),
    body: PARAGRAPH.repeat(8),
    comments: times(at === 1 ? 4 : pick([0, 1, 2, 3]), (nth) => ({
      author: ["chen", "dalia", "bruno", "emeka"][nth],
      text: REMARKS[nth],
    })),
  }));
  articles[20].title = "What a flaky test taught me";
  articles[33].title = "Why our Postgres queries got slow";
  articles[33].body += `\n\n${PARAGRAPH.repeat(6)}\n\nIn the end the fix was to lower autovacuum_vacuum_scale_factor to 0.02.`;
  return { articles };
}

const picture = (name: string, size: number): string =>
  `https://media.example.com/image/width=${size},height=${size}/${name}.png`;
const user = (username: string) => ({
  name: username[0].toUpperCase() + username.slice(1),
  username,
  user_id: username.charCodeAt(0) * 101,
  twitter_username: null,
  github_username: username,
  website_url: null,
  profile_image: picture(username, 640),
  profile_image_90: picture(username, 90),
});

function common({ id, title, author, published, age, reactions, comments }) {
  const slug = title.toLowerCase().replaceAll(" ", "-");
  const [url, date] = [`https://dev.example.com/${author}/${slug}`, new Date(NOW - age * DAY).toISOString()];
  return {
    ...{
      type_of: "article",
      id,
      title,
      description: `${PARAGRAPH.slice(0, 96)}...`,
      slug,
      path: `/${author}/${slug}`,
      url,
    },
    ...{
      canonical_url: url,
      cover_image: picture(slug, 1000),
      comments_count: comments.length,
      reading_time_minutes: 3,
    },
    ...{ public_reactions_count: reactions, positive_reactions_count: reactions, user: user(author) },
    ...{ published_at: published ? date : null, published_timestamp: published ? date : "" },
  };
}
const listed = (each) => ({ ...common(each), tag_list: each.tags, tags: each.tags.join(", ") });
const whole = (each) => ({
  ...common(each),
  tag_list: each.tags.join(", "),
  tags: each.tags,
  body_html: `<p>${each.body}</p>`,
  body_markdown: each.body,
});
const own = (each) => ({
  ...common(each),
  published: each.published,
  page_views_count: each.views,
  tag_list: each.tags,
  body_markdown: each.body,
});

const paged = (items, { page = 1, per_page = 30 }) => items.slice((page - 1) * per_page, page * per_page);
const byId = ({ articles }, id) => articles.find((each) => each.id === Number(id)) ?? refuse(404, "not found");
const mine =
  (keep) =>
  ({ articles }, { query }) =>
    paged(
      articles.filter((each) => each.author === ME && keep(each)),
      query,
    ).map(own);

function feed({ articles }, { query }) {
  const { tag, tags, username, top, q = "" } = query;
  const found = articles
    .filter((each) => each.published && (!username || each.author === username) && (!top || each.age <= top))
    .filter((each) => (tag ?? tags)?.split(/, */).some((name) => each.tags.includes(name)) ?? true)
    .filter((each) =>
      q
        .toLowerCase()
        .split(" ")
        .every((word) => `${each.title} ${each.body}`.toLowerCase().includes(word)),
    );
  return paged(top ? found.toSorted((a, b) => b.reactions - a.reactions) : found, query).map(listed);
}

const ROUTES = {
  "GET /api/articles": feed,
  "GET /api/articles/latest": feed,
  "GET /api/articles/search": feed,
  "GET /api/articles/semantic_search": feed,
  "GET /api/articles/me": mine(({ published }) => published),
  "GET /api/articles/me/published": mine(({ published }) => published),
  "GET /api/articles/me/unpublished": mine(({ published }) => !published),
  "GET /api/articles/me/all": mine(() => true),
  "GET /api/articles/{id}": (state, { path }) => whole(byId(state, path.id)),
  "GET /api/articles/{username}/{slug}": ({ articles }, { path }) =>
    articles.map(whole).find(({ slug }) => slug === path.slug) ?? refuse(404, "not found"),
  "PUT /api/articles/{id}"(state, { path, body }) {
    const article = byId(state, path.id);
    if (article.author !== ME) refuse(401, "unauthorized");
    const { body_markdown = article.body, ...rest } = body?.article ?? refuse(422, "param is missing: article");
    if (rest.tags && !Array.isArray(rest.tags)) refuse(422, "tags must be an array");
    return whole(Object.assign(article, rest, { body: body_markdown }));
  },
  "GET /api/comments"(state, { query }) {
    const comments = byId(state, query.a_id).comments.map(({ author, text }, at) => ({
      ...{
        type_of: "comment",
        id_code: (query.a_id * 10 + at).toString(26),
        created_at: new Date(NOW - at * 1e6).toISOString(),
      },
      ...{ body_html: `<p>${text}</p>`, user: user(author), children: [] },
    }));
    return query.page ? paged(comments, query) : comments;
  },
  "GET /api/users/me": () => ({ type_of: "user", id: user(ME).user_id, ...user(ME) }),
  "GET /api/analytics/totals"(state, { query }) {
    const articles = query.article_id
      ? [byId(state, query.article_id)]
      : state.articles.filter(({ author, published }) => author === ME && published);
    const sum = (count) => ({ total: total(articles.map(count)) });
    return {
      page_views: sum((each) => each.views),
      reactions: sum((each) => each.reactions),
      comments: sum((each) => each.comments.length),
    };
  },
};

export const openDevto = () => openStandIn(firstState(), ROUTES);
