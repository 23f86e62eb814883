// The tasks to tune on.
import { commonest, fromBase64, toBase64 } from "../data.ts";
import type { Task } from "../task.ts";
import { everyItem, openIssues } from "./state.ts";

const SHOP = "/repos/orchard/shop";
const SETTINGS = "config/settings.yaml";
const issues = (send, query: string) => everyItem(send, `${SHOP}/issues?type=issues&${query}`);
const idOf = async (send, list: string, name: string) =>
  (await everyItem(send, `${SHOP}/${list}`)).find((each) => (each.name ?? each.title) === name).id;
const longerTimeout = (text: string): string => text.replace("timeout_seconds: 30", "timeout_seconds: 45");
const bugsWithTomas = (shop): number[] =>
  openIssues(shop)
    .filter(({ labels, comments }) => labels.bug && comments.some(({ author }) => author === "tomas"))
    .map(({ number }) => number);

export const TUNING: Task[] = [
  {
    id: "lookup-issue",
    text: "What is the title of issue 42 in the repository orchard/shop, and who opened it? Give their login.",
    says: ({ shop }) => [shop.issues[42].title, shop.issues[42].author],
    solve: (send) => send(`GET ${SHOP}/issues/42`).then(({ title, user }) => [title, user.login]),
  },
  {
    id: "lookup-thread",
    text: "What was agreed at the end of the comments on issue 17 in the repository orchard/shop, and who will do it?",
    says: () => [/48\s?MB/i, "priya"],
    solve: async (send) => (await send(`GET ${SHOP}/issues/17/comments`)).at(-1).body,
  },
  {
    id: "count-open",
    text: "How many open issues in the repository orchard/shop have nobody assigned?",
    says: ({ shop }) => [openIssues(shop).filter(({ assignees }) => assignees.length === 0).length],
    solve: async (send) => (await issues(send, "state=open")).filter(({ assignees }) => !assignees).length,
  },
  {
    id: "count-authors",
    text: "Who has opened the most issues in the repository orchard/shop, counting closed ones too? Give their login and how many.",
    says: ({ shop }) => commonest(Object.values(shop.issues).map(({ author }) => author)),
    solve: async (send) => commonest((await issues(send, "state=all")).map(({ user }) => user.login)),
  },
  {
    id: "join-repositories",
    text: 'For each repository of the organization orchard, how many open issues have the label "bug"? Also give the total.',
    says(state) {
      const bugs = Object.values(state).map((each) => openIssues(each).filter(({ labels }) => labels.bug));
      return [...bugs.map(({ length }) => length).filter(Boolean), bugs.flat().length];
    },
    async solve(send) {
      const bugs = [];
      for (const { name } of await everyItem(send, "/orgs/orchard/repos")) {
        const open = await everyItem(send, `/repos/orchard/${name}/issues`);
        bugs.push(open.filter(({ labels }) => labels.some(({ name }) => name === "bug")));
      }
      return [...bugs.map(({ length }) => length), bugs.flat().length];
    },
  },
  {
    id: "join-comments",
    text: 'In the repository orchard/shop, which open issues with the label "bug" have a comment by tomas? Give just their numbers.',
    says: ({ shop }) => bugsWithTomas(shop),
    omits: ({ shop }) =>
      Object.values(shop.issues)
        .map(({ number }) => number)
        .filter((number) => !bugsWithTomas(shop).includes(number)),
    async solve(send) {
      const numbers = [];
      for (const { number } of await issues(send, "labels=bug"))
        if ((await send(`GET ${SHOP}/issues/${number}/comments`)).some(({ user }) => user.login === "tomas"))
          numbers.push(number);
      return numbers;
    },
  },
  {
    id: "write-issue",
    text: 'Open an issue in the repository orchard/shop titled "Coupons vanish after refresh", with the label "bug", assigned to priya.',
    change({ shop }) {
      const [number, title] = [138, "Coupons vanish after refresh"];
      shop.issues[number] = {
        number,
        title,
        body: /^/,
        state: "open",
        author: "gardener",
        due: null,
        labels: { bug: true },
        assignees: ["priya"],
        comments: [],
      };
    },
    solve: async (send) =>
      send(`POST ${SHOP}/issues`, {
        title: "Coupons vanish after refresh",
        labels: [await idOf(send, "labels", "bug")],
        assignees: ["priya"],
      }),
  },
  {
    id: "write-label",
    text: 'In the repository orchard/shop, rename the label "question" to "support".',
    change({ shop }) {
      for (const { labels } of [shop, ...Object.values(shop.issues)])
        [labels.support, labels.question] = [labels.question, undefined];
    },
    solve: async (send) => send(`PATCH ${SHOP}/labels/${await idOf(send, "labels", "question")}`, { name: "support" }),
  },
  {
    id: "bulk-close",
    text: 'Close every open issue with the label "stale" in the repository orchard/shop, and leave this comment on each: "Closed for lack of activity."',
    change({ shop }) {
      for (const issue of openIssues(shop).filter(({ labels }) => labels.stale)) {
        issue.state = "closed";
        issue.comments.push({ author: "gardener", body: /^Closed for lack of activity\.?$/ });
      }
    },
    async solve(send) {
      for (const { number } of await issues(send, "labels=stale")) {
        await send(`POST ${SHOP}/issues/${number}/comments`, { body: "Closed for lack of activity." });
        await send(`PATCH ${SHOP}/issues/${number}`, { state: "closed" });
      }
    },
  },
  {
    id: "bulk-move",
    text: 'In the repository orchard/shop, create a milestone "v1.3" and move all open issues of the milestone "v1.1" to it.',
    change({ shop }) {
      shop.milestones["v1.3"] = { state: "open" };
      for (const issue of openIssues(shop)) if (issue.milestone === "v1.1") issue.milestone = "v1.3";
    },
    async solve(send) {
      const { id } = await send(`POST ${SHOP}/milestones`, { title: "v1.3" });
      for (const { number } of await issues(send, "milestones=v1.1"))
        await send(`PATCH ${SHOP}/issues/${number}`, { milestone: id });
    },
  },
  {
    id: "bulk-delete",
    text: 'Delete all branches of the repository orchard/shop whose names start with "experiment/".',
    change({ shop }) {
      for (const name of Object.keys(shop.branches)) if (name.startsWith("experiment/")) delete shop.branches[name];
    },
    async solve(send) {
      for (const { name } of await everyItem(send, `${SHOP}/branches`))
        if (name.startsWith("experiment/")) await send(`DELETE ${SHOP}/branches/${name}`);
    },
  },
  {
    id: "edit-file",
    text: `In the repository orchard/shop, change timeout_seconds to 45 in ${SETTINGS}, on a new branch "longer-timeout" made from main. Then open a pull request into main titled "Raise the timeout".`,
    change({ shop: { branches, pulls } }) {
      branches["longer-timeout"] = { ...branches.main, [SETTINGS]: longerTimeout(branches.main[SETTINGS]) };
      pulls["Raise the timeout"] = { state: "open", head: "longer-timeout", base: "main" };
    },
    async solve(send) {
      const { sha, content } = await send(`GET ${SHOP}/contents/${SETTINGS}`);
      const edited = toBase64(longerTimeout(fromBase64(content)));
      await send(`PUT ${SHOP}/contents/${SETTINGS}`, {
        sha,
        content: edited,
        branch: "main",
        new_branch: "longer-timeout",
      });
      await send(`POST ${SHOP}/pulls`, { title: "Raise the timeout", head: "longer-timeout", base: "main" });
    },
  },
];
