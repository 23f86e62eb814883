// The tasks kept apart, in the same mix as tuning.ts. Whoever tunes the server should neither read nor run them.
import { commonest, fromBase64, toBase64 } from "../data.ts";
import type { Task } from "../task.ts";
import { everyItem, openIssues } from "./state.ts";

const [SHOP, MOBILE] = ["/repos/orchard/shop", "/repos/orchard/mobile"];
const TEXTS = "i18n/ja.json";
const issues = (send, base: string, query = "") => everyItem(send, `${base}/issues?type=issues&${query}`);
const has = (issue, label: string): boolean => issue.labels.some(({ name }) => name === label);
const newPhone = (text: string): string => text.replace("03-5550-0142", "03-5550-0199");
const openTitles = (repository): string[] => openIssues(repository).map(({ title }) => title);

export const HELD_OUT: Task[] = [
  {
    id: "h1",
    text: "What is max_basket_items set to in config/settings.yaml on the main branch of the repository orchard/shop?",
    says: () => [75],
    solve: async (send) => fromBase64((await send(`GET ${SHOP}/contents/config/settings.yaml`)).content),
  },
  {
    id: "h2",
    text: "Issue 9 in the repository orchard/mobile has a long run of comments. What was finally decided, and who is taking care of it?",
    says: () => [/36.?h/i, /zo[eë]/i],
    solve: async (send) => (await send(`GET ${MOBILE}/issues/9/comments`)).at(-1).body,
  },
  {
    id: "h3",
    text: "How many issues in the repository orchard/shop, open or closed, are in no milestone?",
    says: ({ shop }) => [Object.values(shop.issues).filter(({ milestone }) => !milestone).length],
    solve: async (send) => (await issues(send, SHOP, "state=all")).filter(({ milestone }) => !milestone).length,
  },
  {
    id: "h4",
    text: "Who has the most issues assigned to them in the repository orchard/mobile, open and closed together? Give their login and how many.",
    says: ({ mobile }) => commonest(Object.values(mobile.issues).flatMap(({ assignees }) => assignees)),
    solve: async (send) =>
      commonest(
        (await issues(send, MOBILE, "state=all")).flatMap(({ assignees }) => assignees ?? []).map(({ login }) => login),
      ),
  },
  {
    id: "h5",
    text: "How many open issues in the repository orchard/mobile have exactly the same title as an open issue in orchard/shop?",
    says: ({ shop, mobile }) => [openTitles(mobile).filter((title) => openTitles(shop).includes(title)).length],
    async solve(send) {
      const titles = (await issues(send, SHOP)).map(({ title }) => title);
      return (await issues(send, MOBILE)).filter(({ title }) => titles.includes(title)).length;
    },
  },
  {
    id: "h6",
    text: "Across all repositories of the organization orchard, who opened the most issues that are still open? Give their full name, their email address and how many.",
    says(state) {
      const [login, count] = commonest(
        Object.values(state)
          .flatMap(openIssues)
          .map(({ author }) => author),
      );
      return [new RegExp(`${login} \\p{Lu}`, "iu"), `${login}@`, count];
    },
    async solve(send) {
      const open = await everyItem(send, "/repos/issues/search?owner=orchard&type=issues");
      const [login, count] = commonest(open.map(({ user }) => user.login));
      const { full_name, email } = await send(`GET /users/${login}`);
      return [full_name, email, count];
    },
  },
  {
    id: "h7",
    text: 'Close the milestone "Spring" in the repository orchard/mobile. Leave its issues as they are.',
    change({ mobile }) {
      mobile.milestones.Spring.state = "closed";
    },
    solve: (send) => send(`PATCH ${MOBILE}/milestones/Spring`, { state: "closed" }),
  },
  {
    id: "h8",
    text: 'Add a label "regression" in #cc3300 to the repository orchard/billing, described as "Worked before".',
    change({ billing }) {
      billing.labels.regression = { color: /^cc3300$/i, description: "Worked before" };
    },
    solve: (send) =>
      send("POST /repos/orchard/billing/labels", {
        name: "regression",
        color: "#cc3300",
        description: "Worked before",
      }),
  },
  {
    id: "h9",
    text: "tomas is leaving. In the repository orchard/shop, assign all open issues that are assigned to him to zoe instead.",
    change({ shop }) {
      for (const issue of openIssues(shop)) if (issue.assignees.includes("tomas")) issue.assignees = ["zoe"];
    },
    async solve(send) {
      for (const { number } of await issues(send, SHOP, "assigned_by=tomas"))
        await send(`PATCH ${SHOP}/issues/${number}`, { assignees: ["zoe"] });
    },
  },
  {
    id: "h10",
    text: 'In the repository orchard/mobile, add the label "urgent" to every open issue that has the label "bug" and is in the milestone "Summer". They should keep their other labels.',
    change({ mobile }) {
      for (const { labels, milestone } of openIssues(mobile))
        if (labels.bug && milestone === "Summer") labels.urgent = true;
    },
    async solve(send) {
      for (const issue of await issues(send, MOBILE, "milestones=Summer"))
        if (has(issue, "bug")) await send(`POST ${MOBILE}/issues/${issue.number}/labels`, { labels: ["urgent"] });
    },
  },
  {
    id: "h11",
    text: "Delete all draft releases of the repository orchard/mobile. Keep the published ones.",
    change({ mobile: { releases } }) {
      for (const [name, { draft }] of Object.entries(releases)) if (draft) delete releases[name];
    },
    async solve(send) {
      for (const { id, draft } of await everyItem(send, `${MOBILE}/releases`))
        if (draft) await send(`DELETE ${MOBILE}/releases/${id}`);
    },
  },
  {
    id: "h12",
    text: `Our support phone is now 03-5550-0199. Update it in ${TEXTS} in the repository orchard/mobile, directly on the branch "stable", and leave the rest of the file exactly as it is.`,
    change({ mobile: { branches } }) {
      branches.stable[TEXTS] = newPhone(branches.stable[TEXTS]);
    },
    async solve(send) {
      const { sha, content } = await send(`GET ${MOBILE}/contents/${TEXTS}?ref=stable`);
      await send(`PUT ${MOBILE}/contents/${TEXTS}`, {
        sha,
        branch: "stable",
        content: toBase64(newPhone(fromBase64(content))),
      });
    },
  },
];
